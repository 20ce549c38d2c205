import RichTextModel

extension Filter {
    static let lists: Table = [
        "size": Filter(readsAll: false) { .integer($0.input.size ?? 0) },
        "first": Filter(readsAll: false) { $0.input.first },
        "last": Filter(readsAll: false) { $0.input.last },
        "slice": Filter(1...2, apply: slice),
        "reverse": .picking { $0.list.indices.reversed() },
        "join": Filter(0...1, apply: join),
        "concat": Filter(1...1) { call in
            guard let more = call[0].items else { throw TemplateError("the argument has to be a list") }
            return .list(call.list + more)
        },
        "map": Filter(1...1) { call in .list(try call.list.map { try $0.property(call[0]) ?? .nothing }) },
        "compact": .picking(0...1) { call in try call.keyed().filter { !$0.key.isNothing }.map(\.index) },
        "uniq": .picking(0...1) { call in
            var seen: Set<JSONValue> = []
            return try call.keyed().filter { seen.insert($0.key.fingerprint).inserted }.map(\.index)
        },
        "sort": .picking(0...1) { call in
            try call.sorted(by: { $0.isString ? .text($0.text.withoutAccents) : $0 }) { one, two in
                guard let order = try one.order(with: two) ?? (one.equals(two) ? .same : nil) else {
                    throw TemplateError("only strings and numbers can be sorted")
                }
                return order == .before
            }
        },
        "sort_natural": .picking(0...1) { call in
            try call.sorted(by: { .text($0.text.sortKey) }) { $0.text < $1.text }
        },
        "sum": Filter(0...1) { call in
            try call.keyed().reduce(Number.integer(0)) { $0.adding(Number($1.key)) }.value
        },
        "where": .picking(1...2) { try $0.selecting(matches: true) },
        "reject": .picking(1...2) { try $0.selecting(matches: false) },
        "find": Filter(1...2) { call in try call.firstMatch(orElse: .nothing) { _, item in item } },
        "find_index": Filter(1...2) { call in
            try call.firstMatch(orElse: .nothing) { index, _ in .integer(index) }
        },
        "has": Filter(1...2) { call in try call.firstMatch(orElse: .bool(false)) { _, _ in .bool(true) } },
    ]

    private static func slice(_ call: FilterCall) throws -> Value {
        let offset = try call.wholeNumber(call[0])
        let length = call[1].isNothing ? 1 : try call.wholeNumber(call[1])
        func part<Whole: Collection>(of whole: Whole) -> Whole.SubSequence {
            let start = offset < 0 ? offset + whole.count : offset
            return whole.dropFirst(max(start, 0)).prefix(start < 0 ? 0 : max(length, 0))
        }
        if let items = call.input.items { return .list(Array(part(of: items))) }
        return .text(String(part(of: call.input.text.unicodeScalars)))
    }

    private static func join(_ call: FilterCall) throws -> Value {
        let separator = call.argument(0, or: .text(" "))
        // An entry is joined by its title.
        let items = call.list.map { if case .object = $0 { .text($0.text) } else { $0 } as Value }
        try call.budget.check(size: items.count * separator.weight)
        return call.joined(Array(items.flatMap { [separator, $0] }.dropFirst()))
    }
}

extension FilterCall {
    /// The input as one flat list. Anything else than a list or nil is a list of one.
    var list: [Value] {
        func flattened(_ value: Value) -> [Value] { value.items?.flatMap(flattened) ?? [value] }
        return input.isNothing ? [] : flattened(input)
    }

    /// Each item's index, with the property that the argument names, or else with the item itself.
    fileprivate func keyed() throws -> [(index: Int, key: Value)] {
        try list.enumerated().map { ($0, self[0].isNothing ? $1 : try $1.property(self[0]) ?? .nothing) }
    }

    /// Items without the key come last.
    fileprivate func sorted(by sortKey: (Value) -> Value, _ precedes: (Value, Value) throws -> Bool) throws
        -> [Int]
    {
        let items = try keyed()
        let present = items.filter { !$0.key.isNothing }.map { (index: $0.index, key: sortKey($0.key)) }
        let sorted = try present.sorted { try precedes($0.key, $1.key) }
        return (sorted + items.filter(\.key.isNothing)).map(\.index)
    }

    /// Whether an item's property has the wanted value, or any true one. Nil if it can have no properties.
    private func isMatch(_ item: Value) throws -> Bool? {
        try item.property(self[0]).map { self[1].isNothing ? $0.isTruthy : $0.equals(self[1]) }
    }

    fileprivate func selecting(matches wanted: Bool) throws -> [Int]? {
        guard !self[0].isNothing else { return [] }
        var selected: [Int] = []
        for (index, item) in list.enumerated() {
            guard let isMatch = try isMatch(item) else { return nil }
            if isMatch == wanted { selected.append(index) }
        }
        return selected
    }

    fileprivate func firstMatch(orElse fallback: Value, _ result: (Int, Value) -> Value) throws -> Value {
        for (index, item) in list.enumerated() {
            guard let isMatch = try isMatch(item) else { return .nothing }
            if isMatch { return result(index, item) }
        }
        return fallback
    }
}

extension Value {
    /// What filters such as `map` read from an item. It is nil for an item that can have no properties.
    fileprivate func property(_ name: Value) throws -> Value? {
        switch self {
        case .map, .object:
            guard name.isString else { return .nothing }
            // A path such as "sys.id" is followed.
            if let own = ownMember(name.text), !own.isNothing { return own }
            return name.text.pieces(separatedBy: ".").reduce(self) { $0.ownMember($1) ?? .nothing }
        case .text, .encoded, .pieces:
            // Liquid asks a string whether it contains the name.
            return name.isString && text.includes(name.text) ? name : .nothing
        case .integer, .number:
            guard case .integer = name else { throw TemplateError("a number has no property \"\(name.text)\"") }
            return .nothing
        default: return nil
        }
    }

    /// Equal for equal values.
    fileprivate var fingerprint: JSONValue {
        if case .object(let object) = self, let identity = object.identity {
            ["object": JSONValue(identity)]
        } else {
            json
        }
    }
}
