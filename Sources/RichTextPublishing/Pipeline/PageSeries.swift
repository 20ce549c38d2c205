import RichTextModel
import RichTextRender

/// The pages of one output. Each is made only when it is written, by the thread that writes it.
final class PageSeries: Sendable {
    private enum Layout {
        case bare
        case titled(DocumentTitles)
        case single(Page)
    }

    private let documents: [SourceDocument]
    private let layout: Layout
    private let shared: Page.Shared
    private let hasSeparators: Bool
    private let followsOthers: Bool
    private let joinsComponents: Bool

    /// `isWhole` is false where the source is one chunk of a longer input.
    init(
        of documents: [SourceDocument], in shared: Page.Shared, as format: any PageFormat, isWhole: Bool,
        followsOthers: Bool
    ) {
        let grouping = format.grouping
        self.documents = documents
        self.shared = shared
        self.followsOthers = followsOthers
        hasSeparators = grouping != .bare
        joinsComponents = format.input.joinsComponents
        if grouping == .bare || (isWhole && documents.count == 1) {
            layout = .bare
        } else if grouping == .titled {
            layout = .titled(DocumentTitles(for: documents))
        } else if grouping == .standalone, let body = Self.body(among: documents, in: shared) {
            layout = .single(Page(shared.context.titled([body])[0], in: shared))
        } else {
            let titles = DocumentTitles(for: documents)
            let items = shared.context.titled(documents).enumerated().flatMap {
                titles.items(for: $1, isFirst: $0 == 0 && !followsOthers, in: shared.context)
            }
            layout = .single(Page(items: items, in: shared))
        }
    }

    /// Nil unless all the documents are of one entry in one locale.
    private static func body(among documents: [SourceDocument], in shared: Page.Shared) -> SourceDocument? {
        guard let first = documents.first, first.record != nil,
            documents.allSatisfy({ $0.entryNumber == first.entryNumber && $0.locale == first.locale })
        else { return nil }
        let key = shared.context.bodyKey(among: documents)
        return documents.first { $0.fieldKey == key } ?? first
    }

    var count: Int { if case .single = layout { 1 } else { documents.count } }

    /// The size of a page's documents as JSON, which tells how much work it is.
    func byteCount(at index: Int) -> Int {
        if case .single(let page) = layout { return page.byteCount }
        return documents.withElement(at: index) { $0.value.byteCount }
    }

    /// Whether a blank line comes before the page.
    func isSeparated(at index: Int) -> Bool { hasSeparators && (index > 0 || followsOthers) }

    func pages(at indices: Range<Int>) -> [Page] {
        if case .single(let page) = layout { return [page] }
        return zip(indices, shared.context.titled(documents[indices])).map { index, document in
            if case .titled(let titles) = layout {
                return Page(
                    items: titles.items(
                        for: document, isFirst: index == 0 && !followsOthers, in: shared.context), in: shared)
            }
            var page = Page(document, in: shared)
            page.showsOwnTexts = joinsComponents
            return page
        }
    }
}
