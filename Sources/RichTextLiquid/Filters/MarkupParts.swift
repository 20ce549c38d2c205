import RichTextImport
import RichTextModel

/// What rendered markup makes a browser act on. A filter that cuts markup may bring about more of it.
///
/// Removing `https://old.example/` from a link can leave `javascript:…`, and removing quotes makes attributes of words.
struct MarkupParts {
    /// The names of elements and attributes.
    private(set) var names: Set<String> = []
    private(set) var addresses: Set<String> = []
    /// Whether Markdown has the start of a link or a tag, which the text after it could complete.
    private(set) var hasLooseSigns: Bool = false

    init(of markup: String, in language: Language) {
        guard language == .markdown else {
            add(html: markup)
            return
        }
        let spans = MarkdownSpan.all(in: markup)
        addresses = Set(spans.filter { $0.kind == .address }.map(\.text))
        hasLooseSigns = spans.contains(where: \.hasLooseSigns)
        add(html: spans.filter { $0.kind == .html }.map(\.text).joined())
    }

    private mutating func add(html: String) {
        html.withBytes { bytes in
            var scanner = HTMLScanner()
            var index = 0
            while index < bytes.count {
                let place = scanner.place(in: bytes[0..<index])
                index = scanner.step(bytes, from: index)
                if let name = scanner.passedName { names.insert(bytes[name].string.lowercased()) }
                if case .address(let start, _) = place, start < index {
                    addresses.insert(HTMLText.decodingEntities(in: bytes[start..<index - 1].string))
                }
            }
        }
    }
}
