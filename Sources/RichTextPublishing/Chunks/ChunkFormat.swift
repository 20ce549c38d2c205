import RichTextModel
import RichTextRender

/// Writes passages for a search index or for retrieval, as a line of JSON each.
///
///     let format = ChunkFormat(RichTextRenderer<MarkdownTarget>(), length: 1_000)
///
/// A passage has the keys of `JSONLinesFormat`, and `chunk` (its number from 0), `headings` (from the outermost down),
/// `anchor` and `url`. For a public index, give the pipeline `source.delivered()`.
/// None reaches across a heading, so an edit changes only those of its own section.
public struct ChunkFormat<Target: RenderTarget>: PageFormat {
    /// The extensions of JSON Lines.
    public let suffixes: [String] = ["jsonl", "ndjson"]
    /// A page for each document.
    public let grouping: PageGrouping = .bare
    private let renderer: RichTextRenderer<Target>
    private let length: Int

    /// Creates the format, for plain text or Markdown. `length` is the most Unicode scalars in a passage.
    public init(_ renderer: RichTextRenderer<Target>, length: Int) {
        self.renderer = renderer
        self.length = max(length, 1)
    }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard let document = page.documents.first else { return }
        var renderer = page.prepared(renderer)
        // Plain text shows an embed by its title alone, but a search must find what it holds.
        if Target.self == PlainTextTarget.self {
            renderer.configuration.append(views: MarkdownFields(), inlines: nil)
        }
        let address = document.entry.flatMap(page.providerContext(renderer.configuration).address)
        var chunker = Chunker(renderer: renderer, source: document, resources: page.resources, length: length)
        var failure: (any Error)?
        var number = 0
        func write(_ passages: [Passage]) throws {
            for passage in passages {
                var line = document.summary
                line["chunk"] = JSONValue(number)
                line["headings"] = JSONValue(passage.headings.map { JSONValue($0.text) })
                let anchor = passage.headings.last?.anchor
                let url = address.map { address in
                    anchor.map { address.prefix { $0 != "#" } + "#" + $0 } ?? address
                }
                for (key, value) in JSONObject(texts: ["anchor": anchor, "url": url, "output": passage.text]) {
                    line[key] = value
                }
                try output.write(JSONValue(line).json + "\n")
                number += 1
            }
        }
        document.part().document.forEachBatch { blocks in
            do { try write(chunker.passages(adding: blocks)) } catch { failure = error }
            return failure == nil
        }
        if let failure { throw failure }
        try write(chunker.lastPassages())
        for finding in chunker.findings.uniqued() where finding.rule != .entryWithoutAddress {
            output.report(finding.located(in: document))
        }
    }
}
