/// A format whose renderer can get its providers and templates once for many pages, and not again for each.
protocol PreparableFormat: PageFormat {
    mutating func prepare(forPagesLike page: Page)
}

extension PageFormat {
    /// The format for the pages of one run only.
    func prepared(forPagesLike page: Page) -> any PageFormat {
        guard var format = self as? any PreparableFormat else { return self }
        format.prepare(forPagesLike: page)
        return format
    }
}

extension HTMLFormat: PreparableFormat {
    mutating func prepare(forPagesLike page: Page) { renderer = page.prepared(renderer) }
}

extension MarkdownFormat: PreparableFormat {
    mutating func prepare(forPagesLike page: Page) { renderer = page.prepared(renderer) }
}

extension RenderedFormat: PreparableFormat {
    mutating func prepare(forPagesLike page: Page) { renderer = page.prepared(renderer) }
}

extension JSONLinesFormat: PreparableFormat {
    mutating func prepare(forPagesLike page: Page) { format = format.prepared(forPagesLike: page) }
}
