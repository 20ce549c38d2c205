import Foundation
import RichTextModel
import RichTextPublishing
import RichTextRender

private let fragments: [String] = [
    "{{ content }}", "{{ node.url }}", "{{ node.text }}", "{{ node.level }}", "{{ node.anchor }}",
    "{{ node.external }}", "{% if node.external %}", "{% if node.url %}", "{% else %}", "{% endif %}",
    "<a href=\"", "<a href='", "<b title=\"", "<h", "\">", "'>", ">", "</a>", "<script>", "</script>", "<!--",
    "-->", "/", "?", "#", ":", "&", " ", "\n", "a",
]

/// A template for a node writes the same through its shortcut as when it runs.
///
/// The bytes up to the first zero choose the template's fragments, and the rest are the document's words.
func compareShortcut(_ bytes: [UInt8]) {
    let choices = bytes.prefix { $0 != 0 }
    let source = choices.map { fragments[Int($0) % fragments.count] }.joined()
    // A file loses its blank lines at the end, which a tag before them would change.
    guard !source.trimmingCharacters(in: .whitespacesAndNewlines).isEmpty else { return }
    let words = String(decoding: bytes.dropFirst(choices.count + 1), as: UTF8.self)
    let document = RichTextDocument([
        .heading(level: 2, [.text(words)]),
        .paragraph([.link(to: words, [.text(words)]), .link(to: "https://a.test/" + words, ["b"])]),
    ])
    for name in ["heading", "paragraph", "hyperlink"] {
        let short = rendered(document, by: source, for: name)
        // A template that assigns has no shortcut.
        let long = rendered(document, by: "{% assign slow = 1 %}" + source, for: name)
        precondition(short == long, "\(name): \(source)\n\(short ?? "nil")\n\(long ?? "nil")")
    }
}

private func rendered(_ document: RichTextDocument, by source: String, for name: String) -> String? {
    guard let templates = try? Templates(["nodes/\(name).html": source]) else { return nil }
    var configuration = ProjectConfiguration()
    configuration.templates = templates
    var renderer = RichTextRenderer<HTMLTarget>()
    configuration.install(in: &renderer)
    return try? renderer.render(document).get()
}
