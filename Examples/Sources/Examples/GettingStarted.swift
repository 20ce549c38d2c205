import RichTextImport
import RichTextModel
import RichTextRender

/// From the bytes of an API response to HTML.
func renderResponse(_ responseBytes: [UInt8]) throws -> [String] {
    let source = try RichTextSource(json: responseBytes)
    let renderer = RichTextRenderer<HTMLTarget>()
    return source.select(field: "body").map { renderer.render($0, resources: source.resources).output }
}

/// A document that is built in code.
func welcome(_ name: String) -> RichTextDocument {
    RichTextDocument([
        .heading(level: 2, ["Welcome"]),
        .paragraph(["Hello, ", .text(name, marks: [.bold]), ". Read ", .link(to: "/start", ["the guide"]), "."]
        ),
        .embed(ResourceLink(.entry, id: "lantern")),
    ])
}

/// A rewritten tree: no embeds, and every heading one level down.
func forNewsletter(_ document: RichTextDocument) -> RichTextDocument {
    document.rewritten { node in
        switch node {
        case .embeddedBlock: []
        case .heading(let heading): [.heading(level: heading.level + 1, heading.content)]
        default: [node]
        }
    }
}

/// One recording, laid out at two widths.
func rowCounts(of document: RichTextDocument) -> [Int] {
    let renderer = RichTextRenderer(target: TerminalTarget(width: 80, colors: .ansi256, theme: .dark))
    let page = renderer.record(document).output
    return [20, 80].map { page.lines(width: $0).count }
}

/// Markdown as JSON for the Management API, with its images as assets that were uploaded before.
func fieldValue(from markdown: String, assetIDs: [String: String]) throws -> String {
    var importer = MarkdownImporter()
    importer.asset = { image in assetIDs[image.url].map { ResourceLink(.asset, id: $0) } }
    return try importer.convert(markdown).document.json
}
