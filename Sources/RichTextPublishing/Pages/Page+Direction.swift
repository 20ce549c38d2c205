import RichTextRender

extension Page {
    /// The direction of a whole web page: that of its locale, or with none, that of its title.
    func direction(titled title: String?) -> TextDirection {
        guard locale == nil else { return TextDirection(locale: locale) }
        return title.flatMap(TextDirection.of) ?? .leftToRight
    }

    /// The `dir` of its `html` element.
    func dirAttribute(titled title: String?) -> String {
        let direction = direction(titled: title)
        return locale == nil && direction == .leftToRight ? "auto" : direction.attribute
    }
}

extension RichTextRenderer<HTMLTarget> {
    /// The renderer for the inside of a page that has this direction. Only blocks that differ then state theirs.
    func inPage(of direction: TextDirection) -> Self {
        var renderer = self
        renderer.target.pageDirection = direction
        return renderer
    }
}
