import RichTextModel

/// A function that follows a `|`.
struct Filter: Sendable {
    typealias Table = [String: Filter]

    static let all: Table = [text, lists, numbers, encodings, web].reduce(["date": date]) {
        $0.merging($1) { $1 }
    }

    let arguments: ClosedRange<Int>
    /// The names of its named arguments.
    let options: [String]
    /// Whether its time grows with its input, which then counts towards the limit on steps.
    let readsAll: Bool
    let apply: @Sendable (FilterCall) throws -> Value

    /// For a filter that only chooses and orders the items of a list: the indices of those that it gives.
    ///
    /// Nil stands for a list whose items have no properties.
    private(set) var pick: (@Sendable (FilterCall) throws -> [Int]?)?

    static func picking(
        _ arguments: ClosedRange<Int> = 0...0, _ pick: @escaping @Sendable (FilterCall) throws -> [Int]?
    )
        -> Filter
    {
        var filter = Filter(arguments) { call in
            let items = call.list
            return try pick(call).map { .list($0.map { items[$0] }) } ?? .nothing
        }
        filter.pick = pick
        return filter
    }

    init(
        _ arguments: ClosedRange<Int> = 0...0, options: [String] = [], readsAll: Bool = true,
        apply: @escaping @Sendable (FilterCall) throws -> Value
    ) {
        self.arguments = arguments
        self.options = options
        self.readsAll = readsAll
        self.apply = apply
    }
}

/// What a filter is given.
struct FilterCall {
    let input: Value
    let language: Language
    let host: any TemplateHost
    let budget: Budget
    var arguments: [Value] = []
    var options: [Value.Member] = []

    /// An argument, which is nil where it is left out.
    subscript(index: Int) -> Value { argument(index, or: .nothing) }

    subscript(option name: String) -> Value { options.last { $0.key == name }?.value ?? .nothing }

    func argument(_ index: Int, or fallback: Value) -> Value {
        index < arguments.count ? arguments[index] : fallback
    }

    func wholeNumber(_ value: Value) throws -> Int {
        guard let number = value.wholeNumber else {
            throw TemplateError("\"\(value.text)\" is no whole number")
        }
        return number
    }
}

extension FilterUse {
    /// Refuses arguments that the filter doesn't take.
    func check(line: Int) throws(TemplateError) {
        if let unknown = options.first(where: { !filter.options.contains($0.name) }) {
            throw TemplateError(unknown: "\(name) option", unknown.name, known: filter.options, line: line)
        }
        guard !filter.arguments.contains(arguments.count) else { return }
        let most = filter.arguments.upperBound
        let least = filter.arguments.count > 1 ? "\(filter.arguments.lowerBound) to " : ""
        let wanted = most == 0 ? "no arguments" : least + counted(most, "argument")
        throw TemplateError("\(name) takes \(wanted), but has \(arguments.count)", line: line)
    }
}
