import RichTextModel

extension Interpreter {
    mutating func evaluate(_ chain: FilterChain) throws(TemplateError) -> Value {
        var value = try evaluate(chain.input)
        for use in chain.filters { value = try apply(use, to: value) }
        return value
    }

    mutating func evaluate(_ expression: Expression) throws(TemplateError) -> Value {
        switch expression {
        case .constant(let value): return value
        case .range(let first, let last):
            return .range(first: Number(try evaluate(first)).index, last: Number(try evaluate(last)).index)
        case .variable(let root, let members):
            var value =
                switch root {
                case .name(let name): variable(name)
                case .computed(let name): variable(try evaluate(name).text)
                }
            for member in members {
                switch member {
                case .name(let name): value = value.member(name)
                case .computed(let key): value = value[try evaluate(key)]
                }
            }
            return value
        }
    }

    mutating func holds(_ condition: Condition) throws(TemplateError) -> Bool {
        switch condition {
        case .truthy(let expression): return try evaluate(expression).isTruthy
        case .not(let condition): return try !holds(condition)
        case .and(let one, let two): return try holds(one) ? holds(two) : false
        case .or(let one, let two): return try holds(one) ? true : holds(two)
        case .comparison(let left, let comparison, let right):
            let one = try evaluate(left)
            let two = try evaluate(right)
            let readsItems = comparison == .contains || two.items != nil
            if readsItems, let items = one.items { try budget.spend(items.count) }
            return try one.holds(comparison, two)
        }
    }

    private func variable(_ name: String) -> Value {
        if let local = variables.locals.last(where: { $0.key == name }) { return local.value }
        if !variables.loops.isEmpty, let position = variables.loops.position(named: name) { return position }
        return variables.assigned[name] ?? host.variable(name) ?? Value(variables.counters[name])
    }

    @inline(never)
    private mutating func apply(_ use: FilterUse, to input: Value) throws(TemplateError) -> Value {
        var call = FilterCall(input: input, language: writer.language, host: host, budget: budget)
        for argument in use.arguments { call.arguments.append(try evaluate(argument)) }
        for option in use.options { call.options.append((option.name, try evaluate(option.value))) }
        do {
            if case .lazyList(let items) = input, let pick = use.filter.pick,
                let result = items.shared?.filtered(by: use.name, call.arguments)
            {
                return try result.items(from: items) {
                    try budget.spend(on: input)
                    return try pick(call)
                }
            }
            if use.filter.readsAll {
                for value in [input] + call.arguments { try budget.spend(on: value) }
            }
            let result = try use.filter.apply(call)
            // An object may have been rendered for the filter, and its weight doesn't tell how much that was.
            if case .object = input { try budget.spend(result.weight / Budget.bytesPerStep) }
            return result
        } catch {
            throw TemplateError("\(use.name): \((error as? TemplateError)?.message ?? "\(error)")")
        }
    }
}
