import RichTextModel

/// The HTML elements that have a closing tag somewhere in a Markdown text.
struct ClosedTags {
    /// The elements that are often written without a closing tag.
    private static let mayStayOpen: Set<String> = [
        "br", "hr", "img", "wbr", "col", "p", "li", "tr", "td", "th", "dt", "dd",
    ]

    private var names: Set<String> = []

    init(in markdown: ByteView) {
        var start = markdown.index(of: "</", from: 0)
        while start < markdown.count {
            var end = start + 2
            while markdown[end].isAlphanumeric { end += 1 }
            names.insert(markdown[start + 2..<end].string.lowercased())
            start = markdown.index(of: "</", from: end)
        }
    }

    var hasHeading: Bool { (1...6).contains { names.contains("h\($0)") } }

    /// A tag in a sentence that nothing closes is a word, as in "set <label> to any text".
    func isWord(_ html: String) -> Bool {
        guard let tag = html.withBytes({ HTMLTag(in: $0, at: 0) }), !tag.isComment else { return false }
        let isClosed = names.contains(tag.name) || html.hasSuffix("/>")
        let isInUse = ["source", "input", "a"].contains(tag.name) && !tag.attributes.isEmpty
        return !isClosed && !isInUse && !Self.mayStayOpen.contains(tag.name)
    }
}
