import CGumbo
import RichTextModel

/// A page that gumbo has parsed, as browsers do.
final class HTMLTree {
    /// gumbo's nodes point into this.
    private let source: ByteBuffer
    private let output: UnsafeMutablePointer<GumboOutput>
    /// Whether the input is the inside of a body, as a CMS stores it, and no whole page.
    let isFragment: Bool

    private static var options: GumboOptions {
        var options = kGumboDefaultOptions
        // Each error that is kept copies the stack of open elements.
        options.max_errors = 0
        return options
    }

    init(_ html: String, limits: Limits, keepsEverything: Bool = false) throws(ReadingError) {
        var guardrail = HTMLGuardrail(limits: limits, keepsEverything: keepsEverything)
        let source = try ByteBuffer(html.utf8).withBytes { bytes throws(ReadingError) in
            try guardrail.checked(bytes)
        }
        var options = Self.options
        output = source.withBytes { bytes in
            bytes.buffer.withMemoryRebound(to: CChar.self) {
                gumbo_parse_with_options(&options, $0.baseAddress, $0.count)
            }
        }
        self.source = source
        isFragment = !guardrail.hasBody
    }

    deinit {
        var options = Self.options
        gumbo_destroy_output(&options, output)
    }

    var root: Element { Element(node: output.pointee.root) }

    var body: Element { root.elements.first { $0.name == "body" } ?? root }
}

/// An element, which is valid while its tree lives.
struct Element: Equatable {
    enum Child {
        case element(Element)
        case text(String)
        case comment(String)

        var element: Element? { if case .element(let element) = self { element } else { nil } }
    }

    private let node: UnsafeMutablePointer<GumboNode>
    /// The tag's name in lower case.
    let name: String

    fileprivate init(node: UnsafeMutablePointer<GumboNode>) {
        self.node = node
        let tag = node.pointee.v.element.tag
        name =
            tag == GUMBO_TAG_UNKNOWN
            ? Self.writtenName(of: node).lowercased() : String(cString: gumbo_normalized_tagname(tag))
    }

    private static func writtenName(of node: UnsafeMutablePointer<GumboNode>) -> String {
        let tag = node.pointee.v.element.original_tag
        let text = UnsafeRawBufferPointer(start: tag.data, count: tag.length).dropFirst()
        return String(decoding: text.prefix { $0 > 0x20 && $0 != "/" && $0 != ">" }, as: UTF8.self)
    }

    /// The tag's name with its capitals, which count in SVG. It is empty for an element that the parser has added.
    var writtenName: String { Self.writtenName(of: node) }

    /// The attributes in their order, with their names in lower case and as they were written.
    var attributes: [(name: String, writtenName: String, value: String)] {
        let vector = node.pointee.v.element.attributes
        return (0..<Int(vector.length)).compactMap { index in
            guard let attribute = vector.data[index]?.load(as: GumboAttribute.self) else { return nil }
            let written = attribute.original_name
            return (
                String(cString: attribute.name),
                String(
                    decoding: UnsafeRawBufferPointer(start: written.data, count: written.length), as: UTF8.self),
                String(cString: attribute.value)
            )
        }
    }

    var line: Int { Int(node.pointee.v.element.start_pos.line) }

    var parent: Element? {
        node.pointee.parent.flatMap { $0.pointee.type == GUMBO_NODE_ELEMENT ? Element(node: $0) : nil }
    }

    var ancestors: some Sequence<Element> { sequence(first: self, next: \.parent).dropFirst() }

    /// The elements after this one in its parent.
    var followingElements: some Sequence<Element> {
        let start = Int(node.pointee.index_within_parent) + 1
        return (parent ?? self).children.dropFirst(parent == nil ? .max : start).lazy.compactMap(\.element)
    }

    /// Whether HTML has no such tag.
    var isCustom: Bool { node.pointee.v.element.tag == GUMBO_TAG_UNKNOWN }

    var hasAttributes: Bool { node.pointee.v.element.attributes.length > 0 }

    subscript(attribute: StaticString) -> String? {
        guard hasAttributes else { return nil }
        var attributes = node.pointee.v.element.attributes
        let name = UnsafeRawPointer(attribute.utf8Start).assumingMemoryBound(to: CChar.self)
        return gumbo_get_attribute(&attributes, name).map { String(cString: $0.pointee.value) }
    }

    var classes: [String] {
        self["class"]?.utf8.split(whereSeparator: \.isWhitespace).map { String(decoding: $0, as: UTF8.self) }
            ?? []
    }

    var children: some RandomAccessCollection<Child> {
        let vector = node.pointee.v.element.children
        return (0..<Int(vector.length)).lazy.map { index -> Child in
            guard let child = vector.data[index]?.assumingMemoryBound(to: GumboNode.self) else {
                return .comment("")
            }
            return switch child.pointee.type {
            case GUMBO_NODE_ELEMENT: .element(Element(node: child))
            case GUMBO_NODE_COMMENT: .comment(String(cString: child.pointee.v.text.text))
            case GUMBO_NODE_TEMPLATE, GUMBO_NODE_DOCUMENT: .comment("")
            default: .text(String(cString: child.pointee.v.text.text))
            }
        }
    }

    var elements: [Element] { children.compactMap(\.element) }

    var firstElement: Element? { children.lazy.compactMap(\.element).first }

    /// All the text inside, as it was written.
    var text: String {
        children.reduce(into: "") { text, child in
            if case .text(let value) = child {
                text += value
            } else if case .element(let element) = child {
                text += element.text
            }
        }
    }

    /// The first element, from this one on in document order, that passes `test`.
    func first(where test: (Element) -> Bool) -> Element? {
        if test(self) { return self }
        for case .element(let child) in children {
            if let found = child.first(where: test) { return found }
        }
        return nil
    }
}

extension String {
    /// The text on one line, with single spaces and none at its ends.
    var collapsed: String {
        words.joined(separator: " ")
    }
}
