import RichTextModel

/// Turns HTML into a tree in JSON: hast, the syntax tree of the unified tools, or a compact form for React.
///
/// Templates and raw views can write any HTML, so it takes a browser's parser to tell the tree that markup means.
/// What our own renderers write is `RegularHTML`, which is read without one, about ten times as fast.
package struct HastBuilder: Sendable {
    /// Gives the number of the hole that a comment stands for, or nil for an ordinary comment.
    package typealias Holes = @Sendable (_ comment: ByteView) -> Int?

    private let isCompact: Bool
    private let holes: Holes

    /// Rendered content can nest deeper, and be longer, than HTML that is read as input may be.
    private static var limits: Limits {
        var limits = Limits()
        limits.htmlDepth *= 4
        limits.htmlElements *= 10
        return limits
    }

    package init(isCompact: Bool = false, holes: @escaping Holes = { _ in nil }) {
        self.isCompact = isCompact
        self.holes = holes
    }

    /// Appends the tree of a whole page, or of a fragment.
    package func appendRoot(of html: ByteView, to json: inout ByteBuffer) throws(ReadingError) {
        json.append(literal: #"{"type":"root","children":"#)
        try appendNodes(of: html, inside: "body", to: &json)
        json.append(literal: "}")
    }

    /// Appends the list of nodes of markup that stands in a `body`, a `tbody` or a `tr`.
    package func appendNodes(of html: ByteView, inside parent: String, to json: inout ByteBuffer)
        throws(ReadingError)
    {
        let start = json.count
        var writer = HastWriter(after: exchange(&json, with: ByteBuffer()), isCompact: isCompact, holes: holes)
        defer { json = writer.finished() }
        if RegularHTML.write(html, inside: parent, to: &writer) { return }
        writer.startAgain(at: start)
        try parse(html.string, inside: parent, to: &writer)
    }

    func parse(_ html: String, inside parent: String, to writer: inout HastWriter) throws(ReadingError) {
        let start = html.drop(while: \.isWhitespace).prefix(9).lowercased()
        let isPage = start == "<!doctype" || start.hasPrefix("<html")
        let opening = ["tbody": "<table><tbody>", "tr": "<table><tbody><tr>"][parent] ?? ""
        let source = isPage ? html : "<!DOCTYPE html><body>" + opening + html
        let tree = try HTMLTree(source, limits: Self.limits, keepsEverything: true)
        defer { extendLifetime(tree) }
        guard isPage else {
            return writeChildren(
                of: tree.body.first { $0.name == parent } ?? tree.body, isInSVG: false, to: &writer)
        }
        if start == "<!doctype" { writer.doctype() }
        write(tree.root, isInSVG: false, to: &writer)
    }

    private func writeChildren(of element: Element, isInSVG: Bool, to writer: inout HastWriter) {
        for child in element.children {
            switch child {
            case .element(let element): write(element, isInSVG: isInSVG, to: &writer)
            case .text(let text): text.withBytes { writer.text($0) }
            case .comment(let text): text.withBytes { writer.comment($0) }
            }
        }
    }

    private func write(_ element: Element, isInSVG: Bool, to writer: inout HastWriter) {
        let prefix = HTMLGuardrail.renamingPrefix
        let name = element.name.hasPrefix(prefix) ? String(element.name.dropFirst(prefix.count)) : element.name
        let isSVG = isInSVG || name == "svg"
        let tag = isInSVG && element.isCustom && name != "svg" ? element.writtenName : name
        let attributes = element.attributes.map { (isSVG ? $0.writtenName : $0.name, $0.value) }
        tag.withBytes { writer.open($0, attributes: attributes, isSVG: isSVG) }
        writeChildren(of: element, isInSVG: isSVG && name != "foreignobject", to: &writer)
        writer.close(isTemplate: name == "template")
    }
}
