import RichTextModel
import RichTextRender
import RichTextSystem

extension Page.Part {
    /// A document is decoded a batch at a time while it is rendered, and ahead on another core if it may.
    package func documentPart(locale: String?, decodesAhead: Bool) -> DocumentPart {
        switch self {
        case .added(let blocks):
            return DocumentPart(RichTextDocument(blocks), locale: locale)
        case .document(let source):
            let batched = source.value.storedDocument?.inBatches(decodesAhead: decodesAhead)
            return DocumentPart(batched ?? source.document, locale: source.locale, owner: source.entry)
        }
    }

    /// The blocks from the start up to the end of a batch, or all of them.
    func firstBlocks(atLeast count: Int) -> [RichTextNode] {
        let document = documentPart(locale: nil, decodesAhead: false).document
        guard let batches = document.batches else { return document.content }
        var blocks: [RichTextNode] = []
        batches {
            blocks += $0
            return blocks.count < count
        }
        return blocks
    }
}

extension StoredDocument {
    /// The sections that one thread decodes while the other renders. Taking turns needs such long steps.
    private static let sectionsPerTurn: Int = 64

    /// Nil where the document is small enough to be decoded at once.
    fileprivate func inBatches(decodesAhead: Bool) -> RichTextDocument? {
        guard case let count = sectionCount, count > 1 else { return nil }
        return RichTextDocument { [self] receive in
            guard decodesAhead else {
                // A single section is freed while the allocator still has it at hand.
                for section in 0..<count where !receive(blocks(inSections: section..<section + 1)) { return }
                return
            }
            let step = Self.sectionsPerTurn
            Parallel.inTurns(
                (count + step - 1) / step, threads: 2,
                prepare: { self.blocks(inSections: $0 * step..<min(($0 + 1) * step, count)) }, use: receive)
        }
    }
}
