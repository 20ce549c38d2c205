import RichTextModel
import RichTextRender

extension SourceDocument {
    /// What a reader sees of the document. For a page of components, that is its texts and its sections.
    package func partsOfPage(in resources: ResourceSet, rules: PageRules) -> [DocumentPart] {
        guard subject != .text else { return [part()] }
        let page = PlannedPage(self, in: PageContext(resources: resources, rules: rules))
        let content = PageContent(of: page, scope: .fragment)
        return content.parts.map(content.documentPart)
    }

    /// The document for a renderer. A large one is decoded in batches, with `decodesAhead` on two threads.
    func part(decodesAhead: Bool = false) -> DocumentPart {
        DocumentPart(
            self, batched: decodesAhead ? value.storedDocument?.decodedAhead : value.storedDocument?.inBatches)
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
