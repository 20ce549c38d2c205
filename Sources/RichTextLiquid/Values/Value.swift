import RichTextModel

/// What an expression gives.
package enum Value: Sendable {
    /// A key of a map with its value.
    package typealias Member = (key: String, value: Value)

    /// What a string holds, where that is more than plain text. It decides how the string is escaped.
    package enum Encoding: Sendable {
        /// The template's own text, which is written as it is: a string literal, or the result of `raw`.
        case own
        /// Rendered content.
        case html, markdown
        /// An address or a part of one, whose `%` and `?` keep their meaning.
        case address
        case json
    }

    case nothing
    case bool(Bool)
    case integer(Int)
    case number(Double)
    case text(String)
    case encoded(String, Encoding)
    /// A string that was joined from parts, as by `capture`. Each part is escaped once it is known where it lands.
    case pieces([Value])
    case list([Value])
    /// A long list whose items are made when they are asked for.
    indirect case lazyList(Items)
    case range(first: Int, last: Int)
    case map([Member])
    case object(any LiquidObject)
    /// The keywords that values are compared with.
    case blank, empty

    package static func own(_ text: String) -> Value { .encoded(text, .own) }

    package init(_ text: String?) { self = text.map(Value.text) ?? .nothing }

    package init(_ number: Int?) { self = number.map(Value.integer) ?? .nothing }

    package init(address: String?) { self = address.map { .encoded($0, .address) } ?? .nothing }

    package init(members: KeyValuePairs<String, Value>) { self = .map(members.map { ($0.key, $0.value) }) }

    package init(_ json: JSONValue) {
        switch json.storage {
        case .null: self = .nothing
        case .bool(let value): self = .bool(value)
        case .integer(let value): self = .integer(value)
        case .number(let value): self = .number(value)
        case .string(let text), .longInteger(let text): self = .text(text)
        case .array(let values): self = .list(values.map(Value.init))
        case .object, .document: self = .map((json.object ?? [:]).map { ($0.key, Value($0.value)) })
        }
    }

    /// Only nil and false are false.
    var isTruthy: Bool {
        switch self {
        case .nothing: false
        case .bool(let value): value
        default: true
        }
    }

    package var isNothing: Bool { if case .nothing = self { true } else { false } }

    var isString: Bool {
        switch self {
        case .text, .encoded, .pieces: true
        default: false
        }
    }

    /// The items of a list or a range.
    var items: Items? {
        switch self {
        case .list(let values): Items(count: values.count) { values[$0] }
        case .lazyList(let items): items
        case .range(let first, let last): Items(count: max(last - first + 1, 0)) { .integer(first + $0) }
        default: nil
        }
    }

    /// What a `for` loops over. A map gives pairs of key and value, and a string or an object gives itself.
    var loopItems: Items {
        if let items { return items }
        if case .map(let members) = self {
            return Items(count: members.count) { .list([.text(members[$0].key), members[$0].value]) }
        }
        if case .object = self { return Items(count: 1) { _ in self } }
        return Items(count: isString && !isEmpty ? 1 : 0) { _ in self }
    }

    /// The value after a dot. `size`, `first` and `last` serve where there is no member of that name.
    func member(_ name: String) -> Value {
        if let own = ownMember(name) { return own }
        switch name {
        case "size": return Value(size)
        case "first": return first
        case "last": return last
        default: return .nothing
        }
    }

    /// The value for a key in square brackets. A negative index counts from the end.
    subscript(key: Value) -> Value {
        guard case .integer(let index) = key, let items else {
            return key.isString ? ownMember(key.text) ?? .nothing : .nothing
        }
        let position = index < 0 ? index + items.count : index
        return items.indices.contains(position) ? items[position] : .nothing
    }

    package func ownMember(_ name: String) -> Value? {
        switch self {
        case .object(let object): object.member(name)
        case .map(let members): members.last { $0.key == name }?.value
        default: nil
        }
    }

    var size: Int? {
        switch self {
        case .map(let members): members.count
        case .text, .encoded, .pieces, .object: text.unicodeScalars.count
        default: items?.count
        }
    }

    var first: Value {
        if case .map = self { return loopItems.first ?? .nothing }
        return isString ? .text(String(text.unicodeScalars.prefix(1))) : items?.first ?? .nothing
    }

    var last: Value { isString ? .text(String(text.unicodeScalars.suffix(1))) : items?.last ?? .nothing }
}

/// The items of any kind of list, by their index.
package struct Items: Sendable, RandomAccessCollection {
    package let endIndex: Int
    /// Set where every page has the same list, so that what filters make of it needn't be worked out again.
    let shared: SharedList?
    private let item: @Sendable (Int) -> Value

    package init(count: Int, shared: SharedList? = nil, item: @escaping @Sendable (Int) -> Value) {
        endIndex = count
        self.shared = shared
        self.item = item
    }

    package var startIndex: Int { 0 }

    package subscript(index: Int) -> Value { item(index) }
}
