/// Tells from its bytes that a document is valid, as nearly all are, without building any value.
///
/// It gives up at anything unusual, and never says what is wrong. That is left to `Validator`.
struct QuickValidator {
    /// A node's rule, with its type and those of its children as bits.
    private struct Rule {
        let bit: UInt32
        let children: UInt32
        let needsChildren: Bool
        let data: NodeRule.Data
    }

    private enum Data {
        case empty, address
        case link(isEntry: Bool)
        case other(JSONValue)
    }

    private static let textBit: UInt32 = 1

    /// By the hash of the type, which spares making a string of it.
    private static let rules: [UInt64: (type: ByteBuffer, rule: Rule)] = {
        let types = ["text"] + NodeRule.all.keys
        func bit(_ type: String) -> UInt32 { 1 << (types.firstIndex(of: type) ?? 0) }
        return Dictionary(
            uniqueKeysWithValues: NodeRule.all.map { type, rule in
                let children = rule.children.reduce(0) { $0 | bit($1) }
                return (
                    FNV1a.of(type),
                    (
                        ByteBuffer(type.utf8),
                        Rule(
                            bit: bit(type), children: children, needsChildren: rule.needsChildren,
                            data: rule.data)
                    )
                )
            })
    }()

    private var parser: JSONParser
    /// At least the number of characters in the text.
    private var textBytes: Int = 0

    static func accepts(_ bytes: ByteView, limits: Limits) -> Bool {
        var validator = QuickValidator(parser: JSONParser(bytes, limits: limits))
        return bytes.count <= FieldLimits.richTextBytes / 2 && (try? validator.node()) != nil
            && validator.textBytes <= FieldLimits.richTextCharacters
    }

    /// Passes a node, and returns the bit of its type if it is valid.
    private mutating func node() throws(JSONFault) -> UInt32? {
        if let (text, _) = try parser.scanner.commonText() {
            textBytes += text.body.count
            return Self.textBit
        }
        guard parser.scanner.peek() == "{", try parser.scanner.open(until: "}") else { return nil }
        var type: ByteView?
        var data: Data?
        var children: UInt32?
        var hasValue = false
        var hasMarks = false
        repeat {
            _ = parser.scanner.peek()
            if parser.scanner.take(#""data":"#) {
                data = try self.data()
            } else if parser.scanner.take(#""content":"#) {
                guard let bits = try self.children() else { return nil }
                children = bits
            } else if parser.scanner.take(#""nodeType":"#) {
                guard parser.scanner.peek() == "\"" else { return nil }
                type = try parser.scanner.string().body
            } else if parser.scanner.take(#""value":"#) {
                guard parser.scanner.peek() == "\"" else { return nil }
                textBytes += try parser.scanner.string().body.count
                hasValue = true
            } else {
                guard parser.scanner.take(#""marks":"#), try marks() else { return nil }
                hasMarks = true
            }
        } while try parser.scanner.next(until: "}")

        guard let type, let data else { return nil }
        if type.equals("text") {
            return hasValue && hasMarks && children == nil && Self.allows(data, .any) ? Self.textBit : nil
        }
        guard !hasValue, !hasMarks, let children, let (name, rule) = Self.rules[FNV1a.of(type.buffer)],
            name.withBytes(type.hasSameBytes),
            children & ~rule.children == 0, children != 0 || !rule.needsChildren, Self.allows(data, rule.data)
        else { return nil }
        return rule.bit
    }

    private mutating func children() throws(JSONFault) -> UInt32? {
        guard parser.scanner.peek() == "[" else { return nil }
        guard try parser.scanner.open(until: "]") else { return 0 }
        var bits: UInt32 = 0
        repeat {
            guard let bit = try node() else { return nil }
            bits |= bit
        } while try parser.scanner.next(until: "]")
        return bits
    }

    private mutating func marks() throws(JSONFault) -> Bool {
        _ = parser.scanner.peek()
        if parser.scanner.commonMarks() != nil { return true }
        return Validator.areMarks(try parser.value())
    }

    private mutating func data() throws(JSONFault) -> Data {
        _ = parser.scanner.peek()
        if parser.scanner.take("{}") { return .empty }
        guard let reference = try parser.scanner.reference() else { return .other(try parser.value()) }
        return reference.isAddress
            ? .address
            : .link(
                isEntry: parser.scanner.bytes.has(
                    "Entry", at: parser.scanner.position - #"Entry"}}}"#.utf8.count))
    }

    private static func allows(_ data: Data, _ rule: NodeRule.Data) -> Bool {
        switch (data, rule) {
        case (.other(let value), _): Validator.allows(data: value, rule)
        case (_, .any), (.empty, .spans), (.address, .uri): true
        case (.link(let isEntry), .link(let linkType)): isEntry == (linkType == "Entry")
        default: false
        }
    }
}
