import RichTextBase
import RichTextHTML
import RichTextImport
import RichTextModel
import RichTextPublishing
import RichTextRender

private func rendered<Target: RenderTarget>(
    _ files: [String: String], value: String, to target: Target
) -> String? {
    var configuration = ProjectConfiguration()
    guard let templates = try? Templates(files) else { return nil }
    configuration.templates = templates
    var renderer = RichTextRenderer(target: target)
    renderer.configuration.limits.templateSteps = 20_000
    renderer.configuration.limits.templateBytes = 1 << 20
    configuration.install(in: &renderer)
    let fields: JSONObject = [
        "v": JSONValue(value), "n": 3, "list": [2, "a", ["k": 1.5]], "date": "2025-03-09T14:05:00Z",
        "body": JSONValue(RichTextDocument([.paragraph([.text(value)])])),
    ]
    let entry = Resource(.entry, id: "e", contentType: "t", fields: fields)
    return try? renderer.render(RichTextDocument([.embed(ResourceLink(entry))])).get()
}

/// Any template is refused or runs to an end, in each language.
func runTemplate(_ bytes: [UInt8]) {
    let source = String(decoding: bytes, as: UTF8.self)
    let partials = ["partials/p.html": "<i>{{ p }}</i>", "partials/p.md": "*{{ p }}*"]
    func files(_ suffix: String) -> [String: String] {
        partials.merging(["entries/t." + suffix: source]) { $1 }
    }
    _ = rendered(files("html"), value: "a <b>", to: HTMLTarget())
    _ = rendered(files("md"), value: "a *b*", to: MarkdownTarget())
    _ = rendered(files("md"), value: "a *b*", to: PlainTextTarget())
}

private let placesInHTML: [String] = [
    "<p>{{ entry.v }}</p>", "<p title=\"{{ entry.v }}\">a</p>", "<p title='a{{ entry.v | upcase }}'>a</p>",
    "<a href=\"{{ entry.v }}\">a</a>", "<a href=\"{{ entry.v }}{{ entry.v }}\">a</a>",
    "<a href=\"/a?b={{ entry.v }}\">a</a>",
    "<img srcset=\"{{ entry.v }} 1x, {{ entry.v }} 2x\">", "<script>a = {{ entry.v | json }}</script><p>a</p>",
    "<textarea>{{ entry.v }}</textarea><p>a</p>", "<!-- {{ entry.v }} --><p>a</p>",
    "{% capture c %}<i>{{ entry.v }}</i>{% endcapture %}<p>{{ c | replace: 'a', entry.v | truncate: 99 }}</p>",
    "<p>{{ entry.v | escape | append: entry.v | url_decode }}</p>", "<p style=\"color: {{ entry.v }}\">a</p>",
]

private let placesInMarkdown: [String] = [
    "a{{ entry.v }}b", "{{ entry.v }}b", "# a{{ entry.v }}b", "- {{ entry.v }}b", "> {{ entry.v }}b",
    "**a{{ entry.v }}b**",
    "[a{{ entry.v }}b](/c)", "[a](/{{ entry.v }})", "| h |\n|---|\n| a{{ entry.v }}b |", "`a{{ entry.v }}b`",
    "```\na\n{{ entry.v }}\nb\n```\n\nc",
]

/// Whatever a value holds, the output has the elements that it has for a harmless one.
func escapeValue(_ bytes: [UInt8]) {
    let value = String(decoding: bytes.dropFirst(), as: UTF8.self)
    let choice = Int(bytes.first ?? 0) % (placesInHTML.count + placesInMarkdown.count)
    if choice < placesInHTML.count {
        let files = ["entries/t.html": placesInHTML[choice]]
        guard let html = rendered(files, value: value, to: HTMLTarget()) else { return }
        let harmless = rendered(files, value: "x", to: HTMLTarget()) ?? ""
        precondition(elements(ofHTML: html) == elements(ofHTML: harmless), html)
    } else {
        let files = ["entries/t.md": placesInMarkdown[choice - placesInHTML.count]]
        guard let markdown = rendered(files, value: value, to: MarkdownTarget()) else { return }
        let harmless = rendered(files, value: "x", to: MarkdownTarget()) ?? ""
        // GFM links a bare address in any text.
        let added = nodeTypes(ofMarkdown: markdown).subtracting(nodeTypes(ofMarkdown: harmless))
        precondition(added.subtracting(["hyperlink"]).isEmpty, markdown)
    }
}

/// Each element's name with those of its attributes. It traps at an address that would run a script.
private func elements(ofHTML html: String) -> [String] {
    func elements(in node: JSONValue) -> [String] {
        let properties = node["properties"]?.object ?? [:]
        let address = properties["href"]?.string?.lowercased().filter { !$0.isWhitespace } ?? ""
        precondition(!address.hasPrefix("javascript:"), html)
        let own = node["tagName"]?.string.map { [$0] + properties.map(\.key) } ?? []
        return (own == ["br"] ? [] : own) + (node["children"]?.array ?? []).flatMap(elements)
    }
    var json = ByteBuffer()
    try? ByteBuffer(html.utf8).withBytes { try HastBuilder().appendRoot(of: $0, to: &json) }
    return (try? JSONValue(json: json.array)).map(elements) ?? []
}

private func nodeTypes(ofMarkdown markdown: String) -> Set<String> {
    func types(in node: RichTextNode) -> [String] {
        guard case .text(let text) = node else { return [node.nodeType] + node.content.flatMap(types) }
        return text.marks.map(\.name)
    }
    let documents = source(Array(markdown.utf8), as: MarkdownReader()).documents
    return Set(documents.flatMap(\.document.content).flatMap(types))
}
