/// The validations of a rich text field.
package struct RichTextRules: Sendable {
    /// Nil allows all.
    package let marks: Set<String>?
    private let nodeTypes: Set<String>?
    /// For each type of node, the content types that it may lead to. An empty list allows all.
    private let linkedTypes: [String: [String]]

    package init(_ field: ContentType.Field) {
        func names(_ key: String) -> Set<String>? {
            field.validations(key).compactMap(\.array).first.map { Set($0.compactMap(\.string)) }
        }
        marks = names("enabledMarks")
        nodeTypes = names("enabledNodeTypes")
        let rules = field.validations("nodes").flatMap { $0.object ?? [:] }.map { type, list in
            (type, (list.array ?? []).flatMap { $0["linkContentType"]?.array ?? [] }.compactMap(\.string))
        }
        linkedTypes = Dictionary(rules, uniquingKeysWith: +)
    }

    package func allowsEmbed(of contentType: String) -> Bool {
        allows(.embed(ResourceLink(.entry, id: "")), toEntryOf: contentType)
    }

    package func allows(_ node: RichTextNode, toEntryOf contentType: String?) -> Bool {
        let types = linkedTypes[node.nodeType] ?? []
        return allows(node) && (types.isEmpty || types.contains(contentType ?? ""))
    }

    /// Text, paragraphs and the parts of lists and tables are never listed, and always allowed.
    package func allows(_ node: RichTextNode) -> Bool {
        node.isPart || Structure.isText(node) || Structure.isParagraph(node)
            || nodeTypes?.contains(node.nodeType) != false
    }
}

extension EntryValidator {
    mutating func checkRules(of field: ContentType.Field, in value: JSONValue) {
        guard field.definition["validations"]?.array?.isEmpty == false, let document = value.document else {
            return
        }
        let rules = RichTextRules(field)
        let nodeRules = field.validations("nodes").flatMap { $0.object ?? [:] }
        var characters = 0
        var counts: [String: Int] = [:]
        document.walkWithPaths { node, path in
            if case .text(let text) = node {
                characters += text.pooled.withBytes { $0.buffer.count { $0 & 0xC0 != 0x80 } }
                for mark in text.marks where rules.marks?.contains(mark.name) == false {
                    place.path = path
                    report(.fieldRule, "the mark \(mark.name) is turned off in this field")
                }
                return
            }
            place.path = path
            if !rules.allows(node) { report(.fieldRule, "\(node.nodeType) is turned off in this field") }
            guard let target = node.target else { return }
            counts[node.nodeType, default: 0] += 1
            for (type, list) in nodeRules where type == node.nodeType {
                checkType(of: target, among: (list.array ?? []).compactMap { $0["linkContentType"] })
            }
        }
        place.path = nil
        check(Double(characters), within: field.validations("size"), counting: "the number of characters")
        for (type, list) in nodeRules {
            let sizes = (list.array ?? list["validations"]?.array ?? []).compactMap { $0["size"] }
            check(Double(counts[type] ?? 0), within: sizes, counting: "the number of \(type) nodes")
        }
    }
}
