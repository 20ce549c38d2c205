/// Decodes nodes straight from bytes, in one pass and with keys in any order.
struct NodeReader {
    var parser: JSONParser
    private var depth: Int = 0

    init(_ bytes: ByteView, at position: Int, limits: Limits) {
        parser = JSONParser(bytes, at: position, limits: limits)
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
            return nodes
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

    /// Reads what stands in the place of a node and is none. A bare string or number is kept as text.
    @inline(never)
    private mutating func strays() throws(JSONFault) -> [RichTextNode] {
        guard depth < parser.limits.nodeDepth else { throw scanner.fault(.nodesTooDeep) }
        guard scanner.peek() == "[" else { return try parser.value().text.map { [.text($0)] } ?? [] }
        depth += 1
        defer { depth -= 1 }
        return try children()
    }

    /// Reads one node. Most are texts, paragraphs and items without data, and need no `NodeParts`.
    private mutating func node() throws(JSONFault) -> RichTextNode {
        enum Kind: String {
            case text, paragraph
            case item = "list-item"
        }
        guard depth < parser.limits.nodeDepth else { throw scanner.fault(.nodesTooDeep) }
        guard try scanner.open(until: "}") else { return NodeParts().node() }
        depth &+= 1
        defer { depth &-= 1 }

        var (kind, value, marks, content) = (Kind?.none, String?.none, [Mark]?.none, [RichTextNode]?.none)
        var rarerKey: NodeParts.Key??
        members: repeat {
            let key = try key()
            let first = scanner.peek()
            switch key {
            case .data? where scanner.take("{}"), .marks? where marks == nil && scanner.take("[]"): break
            case .nodeType? where scanner.take("\"text\""): kind = .text
            case .nodeType? where scanner.take("\"paragraph\""): kind = .paragraph
            case .nodeType? where scanner.take("\"list-item\""): kind = .item
            case .value? where first == "\"": value = try scanner.string()
            case .content?: content = try children()
            case .marks? where first == "[": marks = try self.marks()
            default:
                rarerKey = .some(key)
                break members
            }
        } while try scanner.next(until: "}")

        if rarerKey == nil {
            if kind == .text, content == nil, let value { return .text(TextNode(value: value, marks: marks)) }
            if kind == .paragraph, value == nil, let content { return .paragraph(ParagraphNode(content)) }
            if kind == .item, value == nil, let content { return .listItem(ListItemNode(content)) }
        }
        return try finish(
            NodeParts(type: kind?.rawValue ?? "", content: content ?? [], value: value, marks: marks ?? []),
            from: rarerKey)
    }

    @inline(never)
    private mutating func finish(_ parts: consuming NodeParts, from key: NodeParts.Key??) throws(JSONFault)
        -> RichTextNode
    {
        if let key { try readMembers(from: key, into: &parts) }
        return parts.node()
    }

    /// Reads the value of `first`, whose key has been passed, and the rest of the object.
    private mutating func readMembers(from first: NodeParts.Key?, into parts: inout NodeParts) throws(JSONFault)
    {
        var key = first
        while true {
            if key == .content {
                parts.content = try children()
            } else if key == .nodeType, scanner.peek() == "\"" {
                parts.type = try scanner.string()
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
        if scanner.take("\"nodeType\":") { return .nodeType }
        if scanner.take("\"value\":") { return .value }
        if scanner.take("\"marks\":") { return .marks }
        if scanner.take("\"content\":") { return .content }
        return try rarerKey()
    }

    @inline(never)
    private mutating func rarerKey() throws(JSONFault) -> NodeParts.Key? { NodeParts.Key(try scanner.key()) }

    @inline(never)
    private mutating func marks() throws(JSONFault) -> [Mark] {
        var marks: [Mark] = []
        guard try scanner.open(until: "]") else { return marks }
        repeat {
            if let mark = plainMark() {
                if marks.isEmpty { marks = [mark] } else { marks.append(mark) }
            } else if let mark = Mark(try parser.value()) {
                marks.append(mark)
            }
        } while try scanner.next(until: "]")
        return marks
    }

    /// Reads the common marks without building their objects, and stays put at anything else.
    private mutating func plainMark() -> Mark? {
        if scanner.take("{\"type\":\"bold\"}") { return .bold }
        var ahead = scanner
        guard ahead.take("{\"type\":"), ahead.peek() == "\"", let name = try? ahead.string(), ahead.take("}")
        else { return nil }
        scanner = ahead
        return Mark(name: name)
    }
}
