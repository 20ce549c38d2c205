import RichTextModel
import RichTextRender

/// Writes passages for a search index or for retrieval, as a line of JSON each.
///
///     let format = ChunkFormat(RichTextRenderer<MarkdownTarget>(), length: 1_000)
///
/// A passage has the keys of `JSONLinesFormat`, and `file`, `chunk` (its number from 0), `headings` (from the outermost
/// down), `anchor` and `url`. None reaches across a heading, so an edit changes only those of its own section.
public struct ChunkFormat<Target: RenderTarget>: PageFormat {
    /// The extensions of JSON Lines.
    public let suffixes: [String] = ["jsonl", "ndjson"]
    /// A page for each document.
    public let grouping: PageGrouping = .bare
    /// All that a site would have.
    public let input: PageInput = .allPages
    private let renderer: RichTextRenderer<Target>
    private let length: Int

    /// Creates the format, for plain text or Markdown. `length` is the most Unicode scalars in a passage.
    public init(_ renderer: RichTextRenderer<Target>, length: Int) {
        self.renderer = renderer
        self.length = max(length, 1)
    }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard let document = page.body else { return }
        var renderer = page.prepared(renderer)
        renderer.configuration.append(views: WholeEntries())
        let address = document.entry.flatMap(page.providerContext(renderer.configuration).address)
        var chunker = Chunker(page: page, renderer: renderer, length: length)
        var number = 0
        func write(_ passages: [Passage]) throws {
            for passage in passages {
                try output.write(Self.line(for: passage, number: number, of: document, at: address))
                number += 1
            }
        }

        // What comes before the document on its page takes its anchors first.
        let content = PageContent(
            of: PlannedPage(containing: document, in: page.shared.context), scope: .standalone)
        let isWholePage = document.subject == .entry
        var isWritten = false
        for part in content.parts where !isWritten {
            let piece = page.piece(for: part, of: content)
            if isWholePage ? piece.isTitle : piece.source == nil || piece.source?.field != document.field {
                chunker.pass(piece)
                continue
            }
            try chunker.add(isWholePage ? piece : page.pieces[0], write: write)
            isWritten = !isWholePage
        }
        // A page leaves out some documents, such as those inside a field of JSON.
        if !isWritten, !isWholePage { try chunker.add(page.pieces[0], write: write) }
        try write(chunker.lastPassages())
        output.result.append(chunker.result)
    }

    private static func line(
        for passage: Passage, number: Int, of document: SourceDocument, at address: String?
    ) -> String {
        let anchor = passage.headings.last?.anchor
        let url = address.map { address in anchor.map { address.prefix { $0 != "#" } + "#" + $0 } ?? address }
        var line = document.markedSummary
        line["file"] = document.entryID == nil ? document.place.file.map { JSONValue($0) } ?? .null : .null
        line["chunk"] = JSONValue(number)
        line["headings"] = JSONValue(passage.headings.map { JSONValue($0.text) })
        line.members += JSONObject(texts: ["anchor": anchor, "url": url, "output": passage.text]).members
        return JSONValue(line).json + "\n"
    }
}

/// Plain text shows an embedded entry by its title alone, but a search must find what it holds.
private struct WholeEntries: ViewProvider {
    func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
        resource.kind == .entry ? ResourceView(resource, in: context) : nil
    }
}
