// Two documents are the same if they are equal once empty texts are dropped, neighbouring texts with the same marks
// are joined, and marks are sorted.

extension RichTextDocument {
    /// The form in which two documents that differ only in how their text is split into nodes are equal.
    package var normalized: RichTextDocument { RichTextDocument(content.normalized, data: data) }
}

extension [RichTextNode] {
    package var normalized: [RichTextNode] {
        joiningTexts.map { node in
            guard !Structure.isText(node) else { return node }
            var parent = node
            parent.content = node.content.normalized
            return parent
        }
    }

    /// The normal form of these nodes, but not of their children.
    package var joiningTexts: [RichTextNode] {
        guard !areTextsJoined else { return self }
        var result: [RichTextNode] = []
        result.reserveCapacity(count)
        for node in self where !Structure.isEmptyText(node) {
            guard case .text(var text) = node, text.marks.count > 1 else {
                result.appendJoiningText(node)
                continue
            }
            text.marks = text.marks.uniqued().sorted { $0.name < $1.name }
            result.appendJoiningText(.text(text))
        }
        return result
    }

    /// True for most nodes, which spares copying them.
    private var areTextsJoined: Bool {
        // The marks of the node before, if it is a text.
        var previous: Mark??
        return every { node in
            switch node {
            case .text(let text):
                guard !text.pooled.isEmpty, text.storedMarks?.count ?? 0 <= 1 else { return false }
                let mark = text.storedMarks?[0]
                return exchange(&previous, with: .some(mark)) != .some(mark)
            default:
                previous = nil
                return true
            }
        }
    }
}

extension JSONValue {
    /// A short hash that stays the same on every machine, for any order of keys, and for the same rich text.
    ///
    /// Lossless Markdown stores it, so it must never change.
    package var checksum: String {
        var hash = FNV1a()
        add(to: &hash)
        return String(hash.value >> 24, radix: 32)
    }

    private func add(to hash: inout FNV1a) {
        if let document = storedDocument?.decoded() ?? self.document {
            JSONValue(document.data).add(to: &hash)
            for node in document.content.joiningTexts { node.add(to: &hash) }
        } else if let members = plainObject {
            hash.add("{")
            for (key, value) in members.sorted(by: { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }) {
                hash.add(key)
                value.add(to: &hash)
            }
            hash.add("}")
        } else if let elements = array {
            hash.add("[")
            for element in elements { element.add(to: &hash) }
            hash.add("]")
        } else if case .longInteger(let digits) = storage {
            // Version 1.1 read it as the nearest `Double`.
            hash.add(JSONValue(Double(digits) ?? .nan).json)
        } else {
            hash.add(json)
        }
    }

    fileprivate static func add(_ data: JSONObject, to hash: inout FNV1a) {
        if !data.isEmpty { JSONValue(data).add(to: &hash) }
    }
}

extension RichTextNode {
    fileprivate func add(to hash: inout FNV1a) {
        hash.add(nodeType)
        JSONValue.add(data, to: &hash)
        switch self {
        case .unknown(let node): hash.add(node.text?.value ?? "")
        case .text(let text):
            for mark in text.marks { hash.add(mark.name) }
            text.pooled.withBytes { hash.add(bytes: $0.buffer) }
        case .hyperlink(let link): hash.add(link.uri)
        default: hash.add(target?.description ?? "")
        }
        for child in content.joiningTexts { child.add(to: &hash) }
        hash.add("")
    }
}
