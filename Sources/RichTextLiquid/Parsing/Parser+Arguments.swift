import RichTextModel

// What follows the name of a tag.
extension Parser {
    mutating func output(_ token: Token) throws(TemplateError) -> Node.Kind {
        try read(token) { tag throws(TemplateError) in
            .output(tag.isAtEnd ? FilterChain(input: .constant(.nothing)) : try tag.filterChain())
        }
    }

    mutating func newName(_ token: Token) throws(TemplateError) -> String {
        let name = try read(token) { tag throws(TemplateError) in try tag.newName() }
        names.defined.insert(name)
        return name
    }

    mutating func assignment(_ token: Token) throws(TemplateError) -> Node.Kind {
        let (name, value) = try read(token) { tag throws(TemplateError) in
            let name = try tag.newName()
            try tag.expect("=")
            return (name, try tag.filterChain())
        }
        names.defined.insert(name)
        return .assign(name, value)
    }

    /// The values of a `when`.
    mutating func alternatives(_ token: Token) throws(TemplateError) -> [Expression] {
        try read(token) { tag throws(TemplateError) in
            var values = [try tag.expression()]
            while tag.take(",") || tag.take("or") { values.append(try tag.expression()) }
            return values
        }
    }

    mutating func loopHead(_ token: Token) throws(TemplateError) -> Loop {
        let loop = try read(token) { tag throws(TemplateError) in
            let variable = try tag.identifier(as: "a name for each item")
            try tag.expect("in")
            let collection = try tag.expressionWithSource()
            var loop = Loop(
                variable: variable, collection: collection.expression, name: "\(variable)-\(collection.source)")
            while !tag.isAtEnd {
                if !tag.take(",") { try tag.readOption(of: &loop, line: token.line) }
            }
            return loop
        }
        names.defined.formUnion([loop.variable, "forloop", "tablerowloop"])
        return loop
    }

    mutating func cycle(_ token: Token) throws(TemplateError) -> Cycle {
        try read(token) { tag throws(TemplateError) in
            let first = try tag.expressionWithSource()
            let isNamed = tag.take(":")
            var values = [isNamed ? try tag.expressionWithSource() : first]
            while tag.take(","), !tag.isAtEnd { values.append(try tag.expressionWithSource()) }
            let unnamed = Expression.constant(.text("\0" + values.map(\.source).joined(separator: ",")))
            return Cycle(group: isNamed ? first.expression : unnamed, values: values.map(\.expression))
        }
    }

    mutating func partialCall(_ token: Token, isIsolated: Bool) throws(TemplateError) -> PartialCall {
        let call = try read(token) { tag throws(TemplateError) in
            var call = PartialCall(name: try tag.expression(), isIsolated: isIsolated)
            call.repeats = tag.take(keyword: "for")
            if call.repeats || tag.take(keyword: "with") { call.subject = try tag.expression() }
            if tag.take(keyword: "as") { call.alias = try tag.identifier(as: "a name") }
            while !tag.isAtEnd {
                if tag.take(",") { continue }
                guard let argument = try tag.namedArgument() else {
                    throw tag.unexpected(wanting: "name: value")
                }
                call.arguments.append(argument)
            }
            return call
        }
        if case .constant(let name) = call.name, name.isString {
            names.partials.append(Template.Reference(path: [name.text], line: token.line))
            if call.subject != nil { names.defined.formUnion([call.subjectName(for: name.text), "forloop"]) }
        } else if isIsolated {
            throw TemplateError(
                "render needs a name in quotes; include also takes a variable", line: token.line)
        }
        names.defined.formUnion(call.arguments.map(\.name))
        return call
    }
}

extension ExpressionParser {
    fileprivate mutating func readOption(of loop: inout Loop, line: Int) throws(TemplateError) {
        let option = try identifier(as: "limit, offset or reversed")
        let known = ["reversed", "limit", "offset", "cols"]
        guard known.contains(option) else {
            throw TemplateError(unknown: "option", option, known: known, line: line)
        }
        guard option != "reversed" else {
            loop.isReversed = true
            return
        }
        try expect(":")
        switch option {
        case "limit": loop.limit = try expression()
        case "cols": loop.columns = try expression()
        case _ where take("continue"): loop.continues = true
        default: loop.offset = try expression()
        }
    }
}

extension PartialCall {
    /// The name under which a partial gets what follows `with` or `for`: its own, without folder and suffix.
    func subjectName(for partial: String) -> String {
        alias ?? (partial.suffix(after: "/") ?? partial).pieces(separatedBy: ".")[0]
    }
}
