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
        try read(&parts)
        return parts.document
    }

    /// Reads the document that comes next, handing over its blocks whenever `size` bytes have passed.
    mutating func readBatches(size: Int, _ receive: ([RichTextNode]) -> Bool) throws(JSONFault) {
        guard try scanner.open(until: "}") else { return }
        repeat {
            guard try key() == .content else {
                _ = try parser.value()
                continue
            }
            var batch: [RichTextNode] = []
            if scanner.peek() != "[" {
                try appendChildren(to: &batch)
            } else if try scanner.open(until: "]") {
                var start = scanner.position
                repeat {
                    try appendChildren(to: &batch)
                    guard scanner.position - start >= size else { continue }
                    guard receive(batch) else { return }
                    (batch, start) = ([], scanner.position)
                } while try scanner.next(until: "]")
            }
            _ = receive(batch)
            return
        } while try scanner.next(until: "}")
    }

    @inline(__always)
    private mutating func read(_ parts: inout NodeParts) throws(JSONFault) {
        guard try scanner.open(until: "}") else { return }
        repeat {
            let key = try key()
            let first = scanner.peek()
            switch key {
            case .data? where scanner.take("{}"), .marks? where scanner.take("[]"): break
            case .nodeType? where scanner.take("\"text\""): parts.type = "text"
            case .nodeType? where scanner.take("\"paragraph\""): parts.type = "paragraph"
            case .nodeType? where first == "\"": parts.type = try scanner.string()
            case .value? where first == "\"": parts.value = try scanner.string()
            case .content?: parts.content = try children()
            case .marks? where first == "[": parts.marks = try marks()
            default: try readValue(of: key, into: &parts)
            }
        } while try scanner.next(until: "}")
    }

    @inline(never)
    private mutating func readValue(of key: NodeParts.Key?, into parts: inout NodeParts) throws(JSONFault) {
        let value = try parser.value()
        if let key { parts.set(key, to: value) }
    }

    @inline(__always)
    private mutating func key() throws(JSONFault) -> NodeParts.Key? {
        _ = scanner.peek()
        if scanner.take("\"data\":") { return .data }
        if scanner.take("\"nodeType\":") { return .nodeType }
        if scanner.take("\"value\":") { return .value }
        if scanner.take("\"marks\":") { return .marks }
        if scanner.take("\"content\":") { return .content }
        return NodeParts.Key(try scanner.key())
    }

    private mutating func marks() throws(JSONFault) -> [Mark] {
        var marks: [Mark] = []
        guard try scanner.open(until: "]") else { return marks }
        repeat {
            if let mark = plainMark() {
                marks.append(mark)
            } else if let mark = Mark(try parser.value()) {
                marks.append(mark)
            }
        } while try scanner.next(until: "]")
        return marks
    }

    /// Reads `{"type":"name"}` without building the object, and stays put at anything else.
    private mutating func plainMark() -> Mark? {
        var ahead = scanner
        guard ahead.take("{\"type\":"), ahead.peek() == "\"", let name = try? ahead.string(), ahead.take("}")
        else { return nil }
        scanner = ahead
        return Mark(name: name)
    }

    private mutating func children() throws(JSONFault) -> [RichTextNode] {
        var nodes: [RichTextNode] = []
        guard scanner.peek() == "[" else {
            try appendChildren(to: &nodes)
            return nodes
        }
        guard try scanner.open(until: "]") else { return nodes }
        repeat {
            // Most nodes have one child, and few of the others have more than eight.
            if nodes.count == 1 { nodes.reserveCapacity(8) }
            try appendChildren(to: &nodes)
        } while try scanner.next(until: "]")
        return nodes
    }

    /// Reads what stands in the place of a node. A bare string or number is kept as text.
    private mutating func appendChildren(to nodes: inout [RichTextNode]) throws(JSONFault) {
        let first = scanner.peek()
        guard depth < parser.limits.nodeDepth else { throw scanner.fault(.nodesTooDeep) }
        depth &+= 1
        if first == "{" {
            var parts = NodeParts()
            try read(&parts)
            nodes.append(parts.node())
        } else if first == "[" {
            nodes += try children()
        } else if let text = try parser.value().text {
            nodes.append(.text(text))
        }
        depth &-= 1
    }
}
