import RichTextModel

/// Turns tokens into a tree of nodes, and refuses whatever is not standard Liquid.
struct Parser {
    /// The nodes up to a tag that ends or divides a block.
    private struct Block {
        let nodes: [Node]
        let end: Token
    }

    private static let tags: [String] = [
        "assign", "break", "capture", "case", "comment", "continue", "cycle", "decrement", "doc", "echo", "for",
        "if", "ifchanged", "include", "increment", "liquid", "raw", "render", "tablerow", "unless",
    ]
    private static let innerTags: [String] = ["else", "elsif", "when"]

    private var tokens: ArraySlice<Token>
    private let depthLimit: Int
    private var depth: Int = 0
    var names: Template.Names = Template.Names()

    init(tokens: [Token], depthLimit: Int) {
        self.tokens = tokens[...]
        self.depthLimit = depthLimit
    }

    mutating func parseAll() throws(TemplateError) -> [Node] {
        var nodes: [Node] = []
        while let token = tokens.popFirst() { nodes += try parse(token, expecting: []) }
        return nodes
    }

    /// Reads the whole of a token's content with `body`.
    mutating func read<Result>(
        _ token: Token, _ body: (inout ExpressionParser) throws(TemplateError) -> Result
    ) throws(TemplateError) -> Result {
        var expressions = ExpressionParser(token, depthLimit: depthLimit)
        let result = try body(&expressions)
        try expressions.expectEnd()
        names.variables += expressions.variables
        return result
    }

    private mutating func parse(_ token: Token, expecting ends: [String]) throws(TemplateError) -> [Node] {
        func node(_ kind: Node.Kind) -> [Node] { [Node(kind: kind, line: token.line).droppingBlankText] }
        switch token.kind {
        case .text: return node(.literal(token.content))
        case .verbatim: return node(.output(FilterChain(input: .constant(.own(token.content)))))
        case .output, .tag("echo"): return node(try output(token))
        case .tag("assign"): return node(try assignment(token))
        case .tag("capture"): return node(.capture(try newName(token), try block(token, "endcapture").nodes))
        case .tag("if"): return node(.branches(try branches(token, end: "endif")))
        case .tag("unless"): return node(.branches(try branches(token, end: "endunless")))
        case .tag("case"): return node(try selection(token))
        case .tag("for"): return node(.loop(try loop(token)))
        case .tag("tablerow"): return node(.table(try table(token)))
        case .tag("break"): return node(.break)
        case .tag("continue"): return node(.continue)
        case .tag("cycle"): return node(.cycle(try cycle(token)))
        case .tag("increment"): return node(.increment(try newName(token)))
        case .tag("decrement"): return node(.decrement(try newName(token)))
        case .tag("ifchanged"): return node(.ifChanged(try block(token, "endifchanged").nodes))
        case .tag("render"): return node(.partial(try partialCall(token, isIsolated: true)))
        case .tag("include"): return node(.partial(try partialCall(token, isIsolated: false)))
        case .tag("liquid"): return try lines(token)
        case .tag("comment"): try skipComment(token)
        case .tag("#"): try checkInlineComment(token)
        case .tag(let name): throw Self.misplaced(name, line: token.line, expecting: ends)
        }
        return []
    }

    private static func misplaced(_ name: String, line: Int, expecting ends: [String]) -> TemplateError {
        let endsBlock = name.hasPrefix("end") && tags.contains(String(name.dropFirst(3)))
        guard endsBlock || innerTags.contains(name) else {
            return TemplateError(unknown: "tag", name, known: tags + ends, line: line)
        }
        let advice = ends.last.map { "; the open block ends with \($0)" } ?? ""
        return TemplateError("\(name) has no block to belong to\(advice)", line: line)
    }

    // MARK: Blocks

    /// Parses up to one of `ends`. The last of them is the one that closes the block.
    private mutating func block(_ opening: Token, _ ends: String...) throws(TemplateError) -> Block {
        try descend(at: opening)
        defer { depth -= 1 }
        var nodes: [Node] = []
        while let token = tokens.popFirst() {
            if case .tag(let name) = token.kind, ends.contains(name) { return Block(nodes: nodes, end: token) }
            nodes += try parse(token, expecting: ends)
        }
        let end = ends[ends.count - 1]
        throw TemplateError("\(end.dropFirst(3)) has no \(end)", line: opening.line)
    }

    private mutating func descend(at token: Token) throws(TemplateError) {
        depth += 1
        guard depth <= depthLimit else { throw Budget.tooDeep(depthLimit, line: token.line) }
    }

    private mutating func branches(_ opening: Token, end: String) throws(TemplateError) -> [Branch] {
        var branches: [Branch] = []
        var tag = opening
        while tag.kind != .tag(end) {
            var condition: Condition?
            if tag.kind != .tag("else") {
                condition = try read(tag) { tag throws(TemplateError) in try tag.condition() }
            }
            if tag.kind == .tag("unless") { condition = condition.map(Condition.not) }
            let body = try block(opening, "elsif", "else", end)
            branches.append(Branch(condition: condition, body: body.nodes, line: tag.line))
            tag = body.end
        }
        return branches
    }

    private mutating func selection(_ opening: Token) throws(TemplateError) -> Node.Kind {
        let subject = try read(opening) { tag throws(TemplateError) in try tag.expression() }
        var choices: [Choice] = []
        // Liquid ignores what stands before the first `when`.
        var tag = try block(opening, "when", "else", "endcase").end
        while tag.kind != .tag("endcase") {
            let values = tag.kind == .tag("when") ? try alternatives(tag) : []
            let body = try block(opening, "when", "else", "endcase")
            choices.append(Choice(values: values, body: body.nodes))
            tag = body.end
        }
        return .selection(subject, choices)
    }

    private mutating func loop(_ opening: Token) throws(TemplateError) -> Loop {
        var loop = try loopHead(opening)
        let body = try block(opening, "else", "endfor")
        loop.body = body.nodes
        if body.end.kind == .tag("else") { loop.whenEmpty = try block(opening, "endfor").nodes }
        return loop
    }

    private mutating func table(_ opening: Token) throws(TemplateError) -> Loop {
        var loop = try loopHead(opening)
        loop.body = try block(opening, "endtablerow").nodes
        return loop
    }

    /// A block that opens in a `liquid` tag has to end in it, so its lines are parsed apart.
    private mutating func lines(_ token: Token) throws(TemplateError) -> [Node] {
        try descend(at: token)
        let following = exchange(&tokens, with: Lexer.tokens(inLinesOf: token)[...])
        let nodes = try parseAll()
        tokens = following
        depth -= 1
        return nodes
    }

    // MARK: Comments

    private mutating func skipComment(_ opening: Token) throws(TemplateError) {
        var open = 1
        while open > 0 {
            guard let token = tokens.popFirst() else {
                throw TemplateError("comment has no endcomment", line: opening.line)
            }
            if token.kind == .tag("comment") { open += 1 }
            if token.kind == .tag("endcomment") { open -= 1 }
        }
    }

    private func checkInlineComment(_ token: Token) throws(TemplateError) {
        let laterLines = token.content.pieces(separatedBy: "\n").dropFirst().map(\.trimmed)
        guard laterLines.allSatisfy({ $0.isEmpty || $0.utf8.first == UInt8(ascii: "#") }) else {
            throw TemplateError("each line of a # comment has to start with #", line: token.line)
        }
    }
}
