import RichTextModel
import RichTextRender
import RichTextSystem

extension SourceDocument {
    /// The document for a renderer. A large one is decoded in batches, with `decodesAhead` on two threads.
    package func part(decodesAhead: Bool = false) -> DocumentPart {
        DocumentPart(
            self, batched: decodesAhead ? value.storedDocument?.decodedAhead : value.storedDocument?.inBatches)
    }
}

extension Page.Part {
    /// `locale` is for blocks that were added.
    func documentPart(locale: String?, decodesAhead: Bool) -> DocumentPart {
        switch self {
        case .added(let blocks): DocumentPart(RichTextDocument(blocks), locale: locale)
        case .document(let source): source.part(decodesAhead: decodesAhead)
        }
    }

    /// The blocks from the start up to the end of a batch, or all of them.
    func firstBlocks(atLeast count: Int) -> [RichTextNode] {
        var blocks: [RichTextNode] = []
        documentPart(locale: nil, decodesAhead: false).document.forEachBatch {
            blocks += $0
            return blocks.count < count
        }
        return blocks
    }
}

extension StoredDocument {
    /// The sections that one thread decodes while the other renders. With fewer, the threads mostly wait.
    private static let sectionsPerTurn: Int = 64

    /// Nil where the document is small enough to be decoded at once.
    fileprivate var decodedAhead: RichTextDocument? {
        guard case let count = sectionCount, count > 1 else { return nil }
        return RichTextDocument(data: data) { [self] receive in
            let step = Self.sectionsPerTurn
            Parallel.inTurns(
                (count + step - 1) / step, threads: 2,
                prepare: { self.blocks(inSections: $0 * step..<min(($0 + 1) * step, count)) }, use: receive)
        }
    }
}
