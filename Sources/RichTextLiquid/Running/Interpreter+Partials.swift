import RichTextModel

extension Interpreter {
    /// Runs a `render` or an `include`.
    mutating func run(_ call: PartialCall) throws(TemplateError) -> Flow {
        let name = try evaluate(call.name).text
        let partial = try host.partial(named: name)
        var arguments: [Value.Member] = []
        for argument in call.arguments { arguments.append((argument.name, try evaluate(argument.value))) }
        guard let expression = call.subject else {
            return try run(partial, for: call, arguments, position: nil)
        }

        let subject = try evaluate(expression)
        let subjectName = call.subjectName(for: name)
        // `include` loops over a list after `with` too.
        guard let items = subject.items, call.repeats || !call.isIsolated else {
            if call.repeats, call.isIsolated, subject.isNothing { return .next }
            return try run(partial, for: call, arguments + [(subjectName, subject)], position: nil)
        }
        for index in items.indices {
            try budget.spend()
            let position = LoopPosition(name: name, count: items.count, index: index)
            let flow = try run(
                partial, for: call, arguments + [(subjectName, items[index])], position: position)
            if flow != .next { return flow }
        }
        return .next
    }

    private mutating func run(
        _ partial: Template, for call: PartialCall, _ arguments: [Value.Member], position: LoopPosition?
    ) throws(TemplateError) -> Flow {
        let caller = exchange(&template, with: partial)
        defer { template = caller }
        guard call.isIsolated else {
            variables.locals += arguments
            defer { variables.locals.removeLast(arguments.count) }
            return try run(partial.nodes)
        }
        var own = Variables(assigned: Dictionary(arguments) { $1 })
        if let position { own.assigned["forloop"] = [position].position(named: "forloop") }
        let outer = exchange(&variables, with: own)
        defer { variables = outer }
        _ = try run(partial.nodes)
        return .next
    }
}
