import RichTextModel

/// How far a loop has come: what `forloop` and `tablerowloop` tell.
struct LoopPosition {
    let name: String
    let count: Int
    /// Set for a `tablerow`.
    var columns: Int?
    var index: Int = 0

    fileprivate var members: [Value.Member] {
        let shared: [Value.Member] = [
            ("index", .integer(index + 1)), ("index0", .integer(index)), ("first", .bool(index == 0)),
            ("last", .bool(index == count - 1)), ("length", .integer(count)),
            ("rindex", .integer(count - index)), ("rindex0", .integer(count - index - 1)),
        ]
        guard let columns else { return shared + [("name", .text(name))] }
        let column = index % columns
        return shared + [
            ("row", .integer(index / columns + 1)), ("col", .integer(column + 1)), ("col0", .integer(column)),
            ("col_first", .bool(column == 0)), ("col_last", .bool(column == columns - 1)),
        ]
    }
}

extension [LoopPosition] {
    /// The value of `forloop` or `tablerowloop`. It is made only when a template asks for it.
    func position(named name: String) -> Value? {
        if name == "tablerowloop" { return last { $0.columns != nil }.map { .map($0.members) } }
        guard name == "forloop" else { return nil }
        return filter { $0.columns == nil }.reduce(nil) { parent, loop in
            .map(loop.members + [("parentloop", parent ?? .nothing)])
        }
    }
}

extension Interpreter {
    mutating func run(_ loop: Loop) throws(TemplateError) -> Flow {
        let items = try items(of: loop)
        guard !items.isEmpty else { return try run(loop.whenEmpty) }
        let position = LoopPosition(name: loop.name, count: items.count)
        try repeating(items, as: loop.variable, from: position) { interpreter, _ throws(TemplateError) in
            try interpreter.run(loop.body)
        }
        return .next
    }

    mutating func run(table loop: Loop) throws(TemplateError) {
        let items = try items(of: loop)
        let wanted = try wholeNumber(loop.columns, for: "cols") ?? 0
        let columns = wanted > 0 ? wanted : max(items.count, 1)
        let position = LoopPosition(name: loop.name, count: items.count, columns: columns)
        try write(literal: "<tr class=\"row1\">\n")
        try repeating(items, as: loop.variable, from: position) { interpreter, index throws(TemplateError) in
            if index > 0, index.isMultiple(of: columns) {
                try interpreter.write(literal: "</tr>\n<tr class=\"row\(index / columns + 1)\">")
            }
            try interpreter.write(literal: "<td class=\"col\(index % columns + 1)\">")
            let flow = try interpreter.run(loop.body)
            try interpreter.write(literal: "</td>")
            return flow
        }
        try write(literal: "</tr>\n")
    }

    private mutating func repeating(
        _ items: Items, as name: String, from position: LoopPosition,
        _ body: (inout Interpreter, _ index: Int) throws(TemplateError) -> Flow
    ) throws(TemplateError) {
        variables.locals.append((name, .nothing))
        variables.loops.append(position)
        for index in items.indices {
            try budget.spend()
            variables.locals[variables.locals.count - 1].value = items[index]
            variables.loops[variables.loops.count - 1].index = index
            if try body(&self, index) == .break { break }
        }
        variables.locals.removeLast()
        variables.loops.removeLast()
    }

    /// The part of the collection that `offset` and `limit` leave, in the loop's order.
    private mutating func items(of loop: Loop) throws(TemplateError) -> Items {
        let all = try evaluate(loop.collection).loopItems
        let offset =
            loop.continues ? variables.loopEnds[loop.name] : try wholeNumber(loop.offset, for: "offset")
        let limit = try wholeNumber(loop.limit, for: "limit") ?? all.count
        let start = min(max(offset ?? 0, 0), all.count)
        let end = min(start + max(limit, 0), all.count)
        variables.loopEnds[loop.name] = end
        let isReversed = loop.isReversed
        return Items(count: end - start) { all[isReversed ? end - 1 - $0 : start + $0] }
    }

    private mutating func wholeNumber(_ expression: Expression?, for option: String) throws(TemplateError)
        -> Int?
    {
        guard let expression, case let value = try evaluate(expression), !value.isNothing else { return nil }
        guard let number = Number(exactly: value)?.index ?? value.wholeNumber else {
            throw TemplateError("\(option) needs a number")
        }
        return number
    }
}

extension Value {
    /// A whole number, or a string that is one.
    var wholeNumber: Int? {
        if case .integer = self { return Number(self).index }
        return isString ? Int(text.trimmed).map { Number.integer($0).index } : nil
    }
}
