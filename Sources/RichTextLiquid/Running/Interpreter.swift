import RichTextModel

/// Runs a template by walking its nodes.
struct Interpreter {
    /// How the run goes on after a node.
    enum Flow { case next, `break`, `continue` }

    /// What a template has set. A partial that is rendered starts with none of it.
    struct Variables {
        /// The variables of loops and of `include`, innermost last.
        var locals: [Value.Member] = []
        var assigned: [String: Value] = [:]
        var counters: [String: Int] = [:]
        var loops: [LoopPosition] = []
        /// Where each loop stopped, for `offset: continue`.
        var loopEnds: [String: Int] = [:]
        var cycles: [String: Int] = [:]
        /// What the last `ifchanged` wrote.
        var lastChange: String?
    }

    let host: any TemplateHost
    /// The template or partial that is running.
    var template: Template
    var writer: EscapingWriter
    var budget: Budget
    var variables: Variables = Variables()
    /// Inside `capture`, the output so far.
    private var captured: [Value]?
    /// The line of the node that is running.
    private var line: Int = 0

    init(host: any TemplateHost, template: Template, writer: EscapingWriter) {
        self.host = host
        self.template = template
        self.writer = writer
        budget = host.budget
    }

    mutating func runToEnd() throws(TemplateError) {
        _ = try run(template.nodes)
        do {
            try writer.finish()
            try budget.check(size: writer.count)
        } catch {
            throw error.located(in: template.file, line: template.nodes.last?.line)
        }
    }

    mutating func run(_ nodes: [Node]) throws(TemplateError) -> Flow {
        try budget.descend()
        defer { budget.ascend() }
        for index in nodes.indices {
            do {
                try budget.spend()
                line = nodes[index].line
                let flow = try run(nodes[index].kind)
                if flow != .next { return flow }
            } catch {
                throw error.located(in: template.file, line: nodes[index].line)
            }
        }
        return .next
    }

    @inline(__always)
    private mutating func run(_ node: Node.Kind) throws(TemplateError) -> Flow {
        switch node {
        case .literal(let text): try write(literal: text)
        case .output(let chain): try write(try evaluate(chain))
        case .branches(let branches): return try run(branches)
        default: return try runRarer(node)
        }
        return .next
    }

    @inline(never)
    private mutating func runRarer(_ node: Node.Kind) throws(TemplateError) -> Flow {
        switch node {
        case .literal, .output, .branches: break
        case .assign(let name, let chain): variables.assigned[name] = try evaluate(chain)
        case .capture(let name, let body):
            let (value, flow) = try capture(body)
            variables.assigned[name] = value
            return flow
        case .selection(let subject, let choices): return try run(choices, for: try evaluate(subject))
        case .loop(let loop): return try run(loop)
        case .table(let loop): try run(table: loop)
        case .break: return .break
        case .continue: return .continue
        case .cycle(let cycle): try run(cycle)
        case .increment(let name):
            try write(.integer(variables.counters[name, default: 0]))
            variables.counters[name, default: 0] += 1
        case .decrement(let name):
            variables.counters[name, default: 0] -= 1
            try write(.integer(variables.counters[name, default: 0]))
        case .ifChanged(let body):
            let (value, flow) = try capture(body)
            let source = value.source
            if exchange(&variables.lastChange, with: source) != source { try write(value) }
            return flow
        case .partial(let call): return try run(call)
        }
        return .next
    }

    private mutating func run(_ branches: [Branch]) throws(TemplateError) -> Flow {
        for branch in branches {
            do {
                if let condition = branch.condition, try !holds(condition) { continue }
            } catch {
                throw error.located(in: template.file, line: branch.line)
            }
            return try run(branch.body)
        }
        return .next
    }

    /// Liquid runs every `when` that matches, and each `else` that no match has come before.
    private mutating func run(_ choices: [Choice], for subject: Value) throws(TemplateError) -> Flow {
        var hasMatched = false
        for choice in choices {
            var times = choice.values.isEmpty && !hasMatched ? 1 : 0
            for value in choice.values where subject.equals(try evaluate(value)) {
                times += 1
                hasMatched = true
            }
            for _ in 0..<times {
                let flow = try run(choice.body)
                if flow != .next { return flow }
            }
        }
        return .next
    }

    private mutating func run(_ cycle: Cycle) throws(TemplateError) {
        let group = try evaluate(cycle.group).text
        let turn = variables.cycles[group, default: 0]
        if turn < cycle.values.count { try write(try evaluate(cycle.values[turn])) }
        variables.cycles[group] = turn + 1 < cycle.values.count ? turn + 1 : 0
    }

    // MARK: Output

    @inline(__always)
    mutating func write(literal text: String) throws(TemplateError) {
        guard captured == nil else { return try keep(.own(text)) }
        writer.write(literal: text)
        try budget.check(size: writer.count)
    }

    mutating func write(_ value: Value) throws(TemplateError) {
        guard captured == nil else { return try keep(value) }
        switch value {
        case .list, .lazyList, .pieces, .object: try budget.spend(on: value)
        default: break
        }
        let start = writer.count
        try writer.write(value, file: template.file, line: line)
        try budget.spend(max(writer.count - start, 0) / Budget.bytesPerStep)
        try budget.check(size: writer.count)
    }

    private mutating func keep(_ value: Value) throws(TemplateError) {
        try budget.spend(on: value)
        if case .pieces(let pieces) = value { captured? += pieces } else { captured?.append(value) }
    }

    private mutating func capture(_ body: [Node]) throws(TemplateError) -> (Value, Flow) {
        let outer = exchange(&captured, with: [])
        let flow = try run(body)
        let value = Value.pieces(exchange(&captured, with: outer) ?? [])
        try budget.check(size: value.weight)
        return (writer.language == .plain ? .text(value.source) : value, flow)
    }
}
