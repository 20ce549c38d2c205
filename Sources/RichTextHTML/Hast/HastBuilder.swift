import RichTextModel

/// Turns HTML into hast, the syntax tree of the unified tools, by parsing it as a browser would.
///
/// Templates and raw views can write any HTML, so only a parser gives the very tree that the markup means.
package struct HastBuilder {
    /// Gives the node that a comment stands for, or nil for an ordinary comment.
    private let replacement: (_ comment: String) -> JSONValue?

    /// Rendered content can nest deeper, and be longer, than HTML that is read as input may be.
    private static var limits: Limits {
        var limits = Limits()
        limits.htmlDepth *= 4
        limits.htmlElements *= 10
        return limits
    }

    package init(replacingComments replacement: @escaping (String) -> JSONValue? = { _ in nil }) {
        self.replacement = replacement
    }

    /// The tree of a whole page, or of a fragment.
    package func root(of html: String) throws(ReadingError) -> JSONValue {
        let start = html.drop(while: \.isWhitespace).prefix(9).lowercased()
        guard start == "<!doctype" || start.hasPrefix("<html") else {
            return ["type": "root", "children": try nodes(of: html, inside: "body")]
        }
        let tree = try HTMLTree(html, limits: Self.limits, keepsEverything: true)
        defer { extendLifetime(tree) }
        let doctype: [JSONValue] = start == "<!doctype" ? [["type": "doctype"]] : []
        return ["type": "root", "children": JSONValue(doctype + [node(for: tree.root, isInSVG: false)])]
    }

    /// The nodes of a fragment that stands in a `body`, a `tbody` or a `tr`.
    package func nodes(of html: String, inside parent: String) throws(ReadingError) -> JSONValue {
        let opening = ["tbody": "<table><tbody>", "tr": "<table><tbody><tr>"][parent] ?? ""
        let tree = try HTMLTree(
            "<!DOCTYPE html><body>" + opening + html, limits: Self.limits, keepsEverything: true)
        defer { extendLifetime(tree) }
        return children(of: tree.body.first { $0.name == parent } ?? tree.body, isInSVG: false)
    }

    private func children(of element: Element, isInSVG: Bool) -> JSONValue {
        let nodes = element.children.map { child -> JSONValue in
            switch child {
            case .element(let element): node(for: element, isInSVG: isInSVG)
            case .text(let text): ["type": "text", "value": JSONValue(text)]
            case .comment(let text): replacement(text) ?? ["type": "comment", "value": JSONValue(text)]
            }
        }
        return JSONValue(nodes)
    }

    private func node(for element: Element, isInSVG: Bool) -> JSONValue {
        let prefix = HTMLGuardrail.renamingPrefix
        let name = element.name.hasPrefix(prefix) ? String(element.name.dropFirst(prefix.count)) : element.name
        let isSVG = isInSVG || name == "svg"
        let properties = element.attributes.map {
            HastProperty(attribute: isSVG ? $0.writtenName : $0.name, value: $0.value, isInSVG: isSVG)
        }
        var node: JSONObject = [
            "type": "element",
            "tagName": JSONValue(isInSVG && element.isCustom && name != "svg" ? element.writtenName : name),
            "properties": JSONValue(JSONObject(properties.map { ($0.name, $0.value) })),
        ]
        let children = children(of: element, isInSVG: isSVG && name != "foreignobject")
        node["children"] = name == "template" ? [] : children
        if name == "template" { node["content"] = ["type": "root", "children": children] }
        return JSONValue(node)
    }
}
