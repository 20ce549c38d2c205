/// Decodes nodes straight from bytes, in one pass and with keys in any order.
struct NodeReader {
    var parser: JSONParser
    private var pool: TextPool = TextPool()
    private var depth: Int = 0

    init(_ bytes: ByteView, at position: Int, limits: Limits) {
        parser = JSONParser(bytes, at: position, limits: limits)
        parser.readsDotNet = true
    }

    private var scanner: JSONScanner {
        @inline(__always) _read { yield parser.scanner }
        @inline(__always) _modify { yield &parser.scanner }
    }

    /// Reads the next value, and returns it if it is a document.
    mutating func document() throws(JSONFault) -> RichTextDocument? {
        guard scanner.peek() == "{" else {
            _ = try parser.value()
            return nil
        }
        var parts = NodeParts()
        if try scanner.open(until: "}") { try readMembers(from: key(), into: &parts) }
        return parts.document
    }

    /// Reads the elements of a `content` array from here up to `end`.
    mutating func blocks(upTo end: Int) throws(JSONFault) -> [RichTextNode] {
        var nodes: [RichTextNode] = []
        nodes.reserveCapacity((end - scanner.position) / 512 + 1)
        repeat {
            try appendChildren(to: &nodes)
            if scanner.position >= end { break }
        } while try scanner.next(until: "]")
        return nodes
    }

    private mutating func children() throws(JSONFault) -> [RichTextNode] {
        var nodes: [RichTextNode] = []
        guard scanner.peek() == "[" else {
            try appendChildren(to: &nodes)
            return nodes.flatMap(\.unwrapped)
        }
        guard try scanner.open(until: "]") else { return [] }
        // Most nodes have one child, and few of the others have more than eight.
        if scanner.peek() == "{" {
            let first = try node()
            guard try scanner.next(until: "]") else { return [first] }
            nodes.reserveCapacity(8)
            nodes.append(first)
        }
        repeat { try appendChildren(to: &nodes) } while try scanner.next(until: "]")
        return nodes
    }

    @inline(__always)
    private mutating func appendChildren(to nodes: inout [RichTextNode]) throws(JSONFault) {
        if scanner.peek() == "{" { nodes.append(try node()) } else { nodes += try strays() }
    }

    /// Reads a value in `content` that is not an object. A bare string or number is kept as text.
    @inline(never)
    private mutating func strays() throws(JSONFault) -> [RichTextNode] {
        guard depth < parser.limits.nodeDepth else { throw scanner.fault(.nodesTooDeep) }
        guard scanner.peek() == "[" else { return try parser.value().text.map { [.text($0)] } ?? [] }
        depth += 1
        defer { depth -= 1 }
        return try children()
    }

    @inline(__always)
    private mutating func node() throws(JSONFault) -> RichTextNode {
        guard depth < parser.limits.nodeDepth else { throw scanner.fault(.nodesTooDeep) }
        guard let (value, marks) = try scanner.commonText() else { return try otherNode() }
        return .text(TextNode(pooled: value.text(in: &pool), marks: marks.marks))
    }

    /// After texts, paragraphs and items in the Delivery API's order of keys are the commonest nodes by far.
    private mutating func otherNode() throws(JSONFault) -> RichTextNode {
        guard try scanner.open(until: "}") else { return NodeParts().node() }
        depth &+= 1
        defer { depth &-= 1 }
        guard scanner.takeUpToContent() else { return try nodeByMembers(content: []) }
        let content = try children()
        if scanner.closeParagraph() { return .paragraph(ParagraphNode(content)) }
        if scanner.closeListItem() { return .listItem(ListItemNode(content)) }
        return try scanner.next(until: "}")
            ? nodeByMembers(content: content) : NodeParts(content: content).node()
    }

    /// Reads the remaining members of a node. Most are well-formed and have no data, and those need no `NodeParts`.
    @inline(never)
    private mutating func nodeByMembers(content earlier: [RichTextNode]) throws(JSONFault) -> RichTextNode {
        var content = earlier
        var type = JSONString(body: ByteView(""))
        var value: JSONString?
        var marks: [Mark]?
        var reference: JSONScanner.Reference?
        // Set where the loop stops at a member that it can't take. An unknown key is `.some(nil)`.
        var pendingKey: NodeParts.Key??
        members: repeat {
            let key = try key()
            let first = scanner.peek()
            switch key {
            case .nodeType? where first == "\"": type = try scanner.string()
            case .value? where first == "\"": value = try scanner.string()
            case .content?: content = try children()
            case .marks? where first == "[": marks = try self.marks()
            case .data? where reference == nil:
                if scanner.take("{}") { break }
                reference = try scanner.reference()
                if reference == nil { fallthrough }
            default:
                pendingKey = .some(key)
                break members
            }
        } while try scanner.next(until: "}")

        switch (pendingKey == nil, value, reference) {
        case (true, let value?, nil) where content.isEmpty && type.body.equals("text"):
            return .text(TextNode(pooled: value.text(in: &pool), marks: marks))
        case (true, nil, let uri?) where uri.isAddress && type.body.equals("hyperlink"):
            return .hyperlink(HyperlinkNode(uri: uri.text.string, content))
        case (true, nil, let id?) where !id.isAddress && id.text.body.count > 0:
            let node = RichTextNode(linking: type.body, content, data: JSONObject()) { kind in
                kind.map { ResourceLink($0, id: id.text.string) }
            }
            if let node { return node }
        case (true, nil, nil):
            if let node = RichTextNode(container: type.body, content, data: JSONObject()) { return node }
        default: break
        }
        let parts = NodeParts(type: type.string, content: content, value: value?.string, marks: marks ?? [])
        return try finish(parts, dataAt: reference?.start, from: pendingKey)
    }

    /// Builds any other node from what has been read of it, and from the members that remain.
    @inline(never)
    private mutating func finish(_ parts: consuming NodeParts, dataAt start: Int?, from key: NodeParts.Key??)
        throws(JSONFault) -> RichTextNode
    {
        if let start {
            var parser = JSONParser(scanner.bytes, at: start, limits: parser.limits)
            parts.set(.data, to: try parser.value())
        }
        if let key { try readMembers(from: key, into: &parts) }
        return parts.node()
    }

    /// Reads the value of `first`, whose key has been passed, and the rest of the object.
    private mutating func readMembers(from first: NodeParts.Key?, into parts: inout NodeParts) throws(JSONFault)
    {
        var key = first
        while true {
            if key == .content || key == .wrappedContent {
                if key == .wrappedContent { parts.type = NodeParts.wrapperType }
                parts.content = try children()
            } else if case let value = try parser.value(), let key {
                parts.set(key, to: value)
            }
            guard try scanner.next(until: "}") else { return }
            key = try self.key()
        }
    }

    @inline(__always)
    private mutating func key() throws(JSONFault) -> NodeParts.Key? {
        _ = scanner.peek()
        if scanner.take("\"data\":") { return .data }
        if scanner.take("\"content\":") { return .content }
        if scanner.take("\"nodeType\":") { return .nodeType }
        if scanner.take("\"value\":") { return .value }
        if scanner.take("\"marks\":") { return .marks }
        return try rarerKey()
    }

    @inline(never)
    private mutating func rarerKey() throws(JSONFault) -> NodeParts.Key? { NodeParts.Key(try scanner.key()) }

    @inline(never)
    private mutating func marks() throws(JSONFault) -> [Mark]? {
        if let common = scanner.commonMarks() { return common.marks }
        guard try scanner.open(until: "]") else { return nil }
        var marks: [Mark] = []
        repeat {
            if let mark = plainMark() {
                marks.append(mark)
            } else if let mark = Mark(try parser.value()) {
                marks.append(mark)
            }
        } while try scanner.next(until: "]")
        return marks.isEmpty ? nil : marks
    }

    /// Reads a mark that has only a type without building its object, and stays put at anything else.
    private mutating func plainMark() -> Mark? {
        var ahead = scanner
        guard ahead.peek() == "{", (try? ahead.open(until: "}")) == true, ahead.take("\"type\":"),
            ahead.peek() == "\"", let name = try? ahead.string(), (try? ahead.next(until: "}")) == false
        else { return nil }
        scanner = ahead
        return Mark(name: name.string)
    }
}
