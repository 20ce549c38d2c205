import RichTextModel

extension Value {
    /// The value as plain text. Rendered HTML gives its words.
    package var text: String {
        switch self {
        case .nothing, .blank, .empty: ""
        case .bool(let value): String(value)
        case .integer(let value): String(value)
        case .number(let value): String(value)
        case .encoded(let source, .html): HTMLText.words(in: source)
        case .text(let text), .encoded(let text, _): text
        case .pieces(let values), .list(let values): values.map(\.text).joined()
        case .lazyList(let items): items.map(\.text).joined()
        case .range(let first, let last): "\(first)..\(last)"
        case .map: json.json
        case .object(let object): object.words
        }
    }

    /// The parts of a string, with objects rendered.
    var renderedPieces: [Value] {
        switch self {
        case .pieces(let values), .list(let values): values.flatMap(\.renderedPieces)
        case .object(let object): [object.markup]
        case .encoded: [self]
        default: [.text(text)]
        }
    }

    /// The string that plain Liquid would have: with its markup, and with nothing escaped.
    var source: String {
        switch self {
        case .text(let text), .encoded(let text, _): text
        case .pieces, .object: renderedPieces.map(\.source).joined()
        case .list, .lazyList: items?.map(\.source).joined() ?? ""
        default: text
        }
    }

    package var json: JSONValue {
        switch self {
        case .nothing: .null
        case .bool(let value): JSONValue(value)
        case .integer(let value): JSONValue(value)
        case .number(let value): JSONValue(value)
        case .list, .lazyList, .range: JSONValue(items?.map(\.json) ?? [])
        case .map(let members): JSONValue(JSONObject(members.map { ($0.key, $0.value.json) }))
        case .object(let object): object.json
        default: JSONValue(source)
        }
    }

    /// Roughly the bytes that the value's text takes. A list that holds one long text many times counts it each time.
    var weight: Int {
        switch self {
        case .text(let text), .encoded(let text, _): text.utf8.count
        case .pieces(let values), .list(let values): values.reduce(0) { $0 + $1.weight + Budget.bytesPerStep }
        case .map(let members): members.reduce(0) { $0 + $1.value.weight + Budget.bytesPerStep }
        case .lazyList, .range: (items?.count ?? 0) * Budget.bytesPerStep
        default: 0
        }
    }
}
