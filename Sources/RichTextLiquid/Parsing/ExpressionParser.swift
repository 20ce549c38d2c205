import RichTextModel

/// Reads the expressions in one tag or output.
struct ExpressionParser {
    private static let constants: [String: Value] = [
        "nil": .nothing, "null": .nothing, "true": .bool(true), "false": .bool(false), "blank": .blank,
        "empty": .empty,
    ]

    private let source: [UInt8]
    private let firstLine: Int
    private let depthLimit: Int
    private var index: Int = 0
    private var depth: Int = 0
    /// The line at `countedUpTo`, so that each byte is counted once.
    private var countedLine: Int
    private var countedUpTo: Int = 0
    private(set) var variables: [Template.Reference] = []

    init(_ token: Token, depthLimit: Int) {
        source = Array(token.content.utf8)
        firstLine = token.line
        countedLine = token.line
        self.depthLimit = depthLimit
        skipSpace()
    }

    var isAtEnd: Bool { index >= source.count }

    // MARK: Expressions

    mutating func filterChain() throws(TemplateError) -> FilterChain {
        var chain = FilterChain(input: try expression())
        while take("|") { chain.filters.append(try filterUse()) }
        return chain
    }

    private mutating func filterUse() throws(TemplateError) -> FilterUse {
        let line = currentLine()
        let name = try identifier(as: "a filter's name")
        guard let filter = Filter.all[name] else {
            throw TemplateError(unknown: "filter", name, known: Array(Filter.all.keys), line: line)
        }
        var use = FilterUse(name: name, filter: filter)
        var hasMore = take(":")
        while hasMore {
            if let option = try namedArgument() {
                use.options.append(option)
            } else {
                use.arguments.append(try expression())
            }
            hasMore = take(",") && !isAtEnd && peek() != "|"
        }
        try use.check(line: line)
        return use
    }

    /// `and` and `or` bind alike, from the right.
    mutating func condition() throws(TemplateError) -> Condition {
        try descend()
        defer { depth -= 1 }
        let left = try expression()
        var condition = Condition.truthy(left)
        if let comparison = Comparison.allCases.first(where: { take($0.rawValue) }) {
            condition = .comparison(left, comparison, try expression())
        }
        if take("and") { return .and(condition, try self.condition()) }
        if take("or") { return .or(condition, try self.condition()) }
        return condition
    }

    mutating func expression() throws(TemplateError) -> Expression {
        try descend()
        defer { depth -= 1 }
        if peek() == "\"" || peek() == "'" { return .constant(.own(try string())) }
        if peek().isDigit || (peek() == "-" && peek(1).isDigit) { return .constant(number()) }
        guard take("(") else { return try variable() }
        let first = try expression()
        try expect("..")
        let last = try expression()
        try expect(")")
        return .range(first, last)
    }

    /// An expression, and its text as it was written.
    mutating func expressionWithSource() throws(TemplateError) -> (expression: Expression, source: String) {
        let start = index
        let expression = try expression()
        return (expression, text(from: start).trimmed)
    }

    /// A name, a colon and a value, if that is what comes next.
    mutating func namedArgument() throws(TemplateError) -> NamedArgument? {
        let start = index
        guard let name = takeIdentifier(), take(":") else {
            index = start
            return nil
        }
        return NamedArgument(name: name, value: try expression())
    }

    private mutating func variable() throws(TemplateError) -> Expression {
        let line = currentLine()
        let root = peek() == "[" ? try bracketedKey() : .name(try identifier(as: "a value"))
        var members: [Key] = []
        while let key = peek() == "[" ? try bracketedKey() : try dottedKey() { members.append(key) }
        if case .name(let name) = root, members.isEmpty, let constant = Self.constants[name] {
            return .constant(constant)
        }
        var path: [String] = []
        for key in [root] + members {
            guard case .name(let name) = key else { break }
            path.append(name)
        }
        if !path.isEmpty { variables.append(Template.Reference(path: path, line: line)) }
        return .variable(root, members: members)
    }

    private mutating func bracketedKey() throws(TemplateError) -> Key {
        try expect("[")
        let key = try expression()
        try expect("]")
        return .computed(key)
    }

    private mutating func dottedKey() throws(TemplateError) -> Key? {
        // Two dots belong to a range.
        guard peek(1) != ".", take(".") else { return nil }
        return .name(try identifier(as: "a name after the dot"))
    }

    // MARK: Words

    mutating func identifier(as expected: String) throws(TemplateError) -> String {
        guard let name = takeIdentifier() else { throw unexpected(wanting: expected) }
        return name
    }

    /// The name that `assign` and its like set. Liquid lets it start with a digit.
    mutating func newName() throws(TemplateError) -> String {
        if peek() == "\"" || peek() == "'" { return try string() }
        guard peek() != "-", let name = takeName(), !name.isEmpty else { throw unexpected(wanting: "a name") }
        skipSpace()
        return name
    }

    private mutating func takeIdentifier() -> String? {
        guard !peek().isDigit, peek() != "-", var name = takeName() else { return nil }
        if peek() == "?" {
            name += "?"
            index += 1
        }
        skipSpace()
        return name
    }

    private mutating func takeName() -> String? {
        let start = index
        while Self.isInName(peek()), !startsPunctuation { index += 1 }
        return index > start ? text(from: start) : nil
    }

    private static func isInName(_ byte: UInt8) -> Bool {
        byte.isAlphanumeric || byte == "_" || byte == "-" || byte >= 0x80
    }

    /// A no-break space or a curly quote, as word processors write them, is no part of a name.
    private var startsPunctuation: Bool {
        (peek() == 0xC2 && peek(1) == 0xA0) || (peek() == 0xE2 && peek(1) == 0x80)
    }

    private mutating func string() throws(TemplateError) -> String {
        guard let end = source[(index + 1)...].firstIndex(of: source[index]) else {
            throw TemplateError("a string has no closing quote", line: currentLine())
        }
        let value = String(decoding: source[(index + 1)..<end], as: UTF8.self)
        index = end + 1
        skipSpace()
        return value
    }

    private mutating func number() -> Value {
        let start = index
        repeat { index += 1 } while peek().isDigit
        if peek() == ".", peek(1).isDigit {
            repeat { index += 1 } while peek().isDigit
        }
        let value = Number(reading: text(from: start)).value
        skipSpace()
        return value
    }

    // MARK: Moving on

    /// Passes a word or a sign, if it comes next.
    mutating func take(_ expected: String) -> Bool {
        guard source[index...].starts(with: expected.utf8) else { return false }
        let isWord = expected.utf8.first?.isLetter ?? false
        guard !(isWord && Self.isInName(peek(expected.utf8.count))) else { return false }
        index += expected.utf8.count
        skipSpace()
        return true
    }

    /// Passes a word that is not the name of an argument.
    mutating func take(keyword: String) -> Bool {
        let start = index
        guard take(keyword), peek() != ":" else {
            index = start
            return false
        }
        return true
    }

    mutating func expect(_ expected: String) throws(TemplateError) {
        guard take(expected) else { throw unexpected(wanting: "\"\(expected)\"") }
    }

    mutating func expectEnd() throws(TemplateError) {
        guard isAtEnd else { throw unexpected(wanting: "the end of the tag") }
    }

    mutating func unexpected(wanting expected: String) -> TemplateError {
        let rest = String(decoding: source[index...].prefix(80), as: UTF8.self).trimmed
        let found = rest.isEmpty ? "nothing" : "\"\(rest.prefix(20))\""
        let isCurly = rest.unicodeScalars.first.map("“”„‘’".unicodeScalars.contains) ?? false
        let advice = isCurly ? "; a string needs straight quotes" : ""
        return TemplateError("expected \(expected), but found \(found)\(advice)", line: currentLine())
    }

    private mutating func descend() throws(TemplateError) {
        depth += 1
        guard depth <= depthLimit else { throw Budget.tooDeep(depthLimit, line: firstLine) }
    }

    private mutating func currentLine() -> Int {
        guard index > countedUpTo else { return countedLine }
        countedLine += source[countedUpTo..<index].count { $0 == "\n" }
        countedUpTo = index
        return countedLine
    }

    private func peek(_ distance: Int = 0) -> UInt8 {
        index + distance < source.count ? source[index + distance] : 0
    }

    private func text(from start: Int) -> String { String(decoding: source[start..<index], as: UTF8.self) }

    private mutating func skipSpace() {
        while peek().isWhitespace || (peek() == 0xC2 && peek(1) == 0xA0) { index += peek() == 0xC2 ? 2 : 1 }
    }
}
