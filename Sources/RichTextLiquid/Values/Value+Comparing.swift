import RichTextModel

extension Value {
    var isEmpty: Bool {
        switch self {
        case .empty: true
        case .text(let text), .encoded(let text, _): text.isEmpty
        case .pieces(let values): values.allSatisfy { $0.isEmpty || $0.isNothing }
        case .map(let members): members.isEmpty
        case .object(let object): object.isEmpty
        default: items?.isEmpty ?? false
        }
    }

    var isBlank: Bool {
        switch self {
        case .text(let text), .encoded(let text, _): text.trimmed.isEmpty
        case .pieces(let values): values.allSatisfy(\.isBlank)
        default: !isTruthy || isEmpty
        }
    }

    func holds(_ comparison: Comparison, _ other: Value) throws(TemplateError) -> Bool {
        switch comparison {
        case .equal: equals(other)
        case .notEqual, .different: !equals(other)
        case .contains: contains(other)
        case .less: try order(with: other) == .before
        case .greater: try order(with: other) == .after
        case .lessOrEqual: [.before, .same].contains(try order(with: other))
        case .greaterOrEqual: [.after, .same].contains(try order(with: other))
        }
    }

    func equals(_ other: Value) -> Bool {
        switch (self, other) {
        case (.blank, .blank), (.blank, .empty), (.empty, .blank), (.empty, .empty): return false
        case (.blank, let value), (let value, .blank): return value.isBlank
        case (.empty, let value), (let value, .empty): return value.isEmpty
        case (.nothing, .nothing): return true
        case (.bool(let one), .bool(let two)): return one == two
        case (.object(let one), .object(let two)):
            return one === two || (one.identity != nil && one.identity == two.identity)
        case (.object(let object), let string), (let string, .object(let object)):
            return string.isString && (string.isEmpty ? object.isEmpty : object.words == string.text)
        case (.map(let one), .map(let two)):
            return one.count == two.count
                && one.allSatisfy { other.ownMember($0.key)?.equals($0.value) ?? false }
        default: break
        }
        if let one = Number(exactly: self), let two = Number(exactly: other) { return one == two }
        if let one = items, let two = other.items {
            return one.count == two.count && one.elementsEqual(two) { $0.equals($1) }
        }
        return isString && other.isString && source == other.source
    }

    private func contains(_ other: Value) -> Bool {
        guard other.isTruthy else { return false }
        switch self {
        case .map: return other.isString && ownMember(other.text) != nil
        case .range(let first, let last):
            return Number(exactly: other).map { $0 >= .integer(first) && $0 <= .integer(last) } ?? false
        case .list, .lazyList: return items?.contains { $0.equals(other) } ?? false
        case .text(let text): return text.includes(other.text)
        case .encoded, .pieces, .object: return text.includes(other.text) || source.includes(other.text)
        default: return false
        }
    }

    enum Order { case before, same, after }

    /// Nil where the values have no order, as with nil. A string beside a number is a mistake.
    func order(with other: Value) throws(TemplateError) -> Order? {
        let one = Number(exactly: self)
        let two = Number(exactly: other)
        if let one, let two { return one < two ? .before : one == two ? .same : .after }
        if isString, other.isString { return text.order(with: other.text) }
        guard (isString || one != nil) && (other.isString || two != nil) else { return nil }
        throw TemplateError("a string can't be compared with a number; \"plus: 0\" makes a number of it")
    }
}

extension String {
    func order(with other: String) -> Value.Order {
        self == other ? .same : self < other ? .before : .after
    }

}
