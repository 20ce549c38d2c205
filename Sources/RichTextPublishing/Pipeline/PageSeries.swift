import RichTextModel

/// The pages of one output. Each is made only when it is written, by the thread that writes it.
final class PageSeries: Sendable {
    private enum Layout {
        case bare
        case titled(Page.Titles)
        case single(Page)
    }

    private let documents: [SourceDocument]
    private let layout: Layout
    private let shared: Page.Shared
    private let hasSeparators: Bool
    private let followsOthers: Bool

    /// `isWhole` is false where the source is one chunk of a longer input.
    init(
        of documents: [SourceDocument], in source: RichTextSource, _ pipeline: Pipeline, isWhole: Bool,
        followsOthers: Bool
    ) {
        let grouping = pipeline.format.grouping
        let configuration = pipeline.configuration
        self.documents = documents
        self.followsOthers = followsOthers
        hasSeparators = grouping != .bare
        shared = Page.Shared(resources: source.resources, configuration: configuration)
        if grouping == .bare || (isWhole && documents.count == 1) {
            layout = .bare
        } else if grouping == .titled {
            layout = .titled(Page.Titles(for: documents))
        } else if grouping == .standalone, let body = Self.body(among: documents, in: source, configuration) {
            layout = .single(Page(configuration.settingTitle(of: body), in: shared))
        } else {
            let titles = Page.Titles(for: documents)
            let parts = configuration.settingTitles(of: documents).enumerated().flatMap {
                titles.parts(for: $1, isFirst: $0 == 0 && !followsOthers)
            }
            layout = .single(Page(parts: parts, in: shared))
        }
    }

    /// Nil unless all the documents are of one entry in one locale.
    private static func body(
        among documents: [SourceDocument], in source: RichTextSource, _ configuration: ProjectConfiguration
    ) -> SourceDocument? {
        guard let first = documents.first,
            documents.allSatisfy({
                $0.record != nil && $0.entryNumber == first.entryNumber && $0.locale == first.locale
            })
        else { return nil }
        let all = source.documents.filter { $0.entryNumber == first.entryNumber }
        let key = Page.bodyKey(among: all, defaultLocale: source.resources.locales.defaultLocale, configuration)
        return documents.first { $0.fieldKey == key } ?? first
    }

    var count: Int { if case .single = layout { 1 } else { documents.count } }

    /// The size of a page's documents as JSON, which tells how much work it is.
    func byteCount(at index: Int) -> Int {
        if case .single(let page) = layout {
            page.byteCount
        } else {
            documents.withElement(at: index) { $0.value.byteCount }
        }
    }

    /// Whether a blank line comes before the page.
    func isSeparated(at index: Int) -> Bool { hasSeparators && (index > 0 || followsOthers) }

    func pages(at indices: Range<Int>) -> [Page] {
        if case .single(let page) = layout { return [page] }
        return zip(indices, shared.configuration.settingTitles(of: documents[indices])).map {
            index, document in
            guard case .titled(let titles) = layout else { return Page(document, in: shared) }
            return Page(parts: titles.parts(for: document, isFirst: index == 0 && !followsOthers), in: shared)
        }
    }
}
