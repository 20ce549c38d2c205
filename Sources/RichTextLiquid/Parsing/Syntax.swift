import RichTextModel

/// A piece of a parsed template.
struct Node: Sendable {
    indirect enum Kind {
        case literal(String)
        case output(FilterChain)
        case assign(String, FilterChain)
        case capture(String, [Node])
        /// `if` and `unless`. The first branch whose condition holds is run.
        case branches([Branch])
        case selection(Expression, [Choice])
        case loop(Loop)
        case table(Loop)
        case `break`, `continue`
        case cycle(Cycle)
        case increment(String)
        case decrement(String)
        case ifChanged([Node])
        case partial(PartialCall)
    }

    let kind: Kind
    let line: Int
}

struct Branch: Sendable {
    /// Nil for `else`.
    let condition: Condition?
    let body: [Node]
    let line: Int
}

/// A `when` of a `case`, or its `else`, which has no values.
struct Choice: Sendable {
    let values: [Expression]
    let body: [Node]
}

/// A `for` or a `tablerow`.
struct Loop: Sendable {
    let variable: String
    let collection: Expression
    /// The variable and the collection as they were written. `offset: continue` finds an earlier loop by it.
    let name: String
    var limit: Expression?
    var offset: Expression?
    var continues: Bool = false
    var columns: Expression?
    var isReversed: Bool = false
    var body: [Node] = []
    var whenEmpty: [Node] = []
}

struct Cycle: Sendable {
    /// Cycles with the same group take turns together. Without a name, the group is the values as written.
    let group: Expression
    let values: [Expression]
}

/// A `render` or an `include`.
struct PartialCall: Sendable {
    let name: Expression
    /// `render` hides the caller's variables, and `include` shares them.
    let isIsolated: Bool
    /// What follows `with` or `for`.
    var subject: Expression?
    var repeats: Bool = false
    var alias: String?
    var arguments: [NamedArgument] = []
}

struct NamedArgument: Sendable {
    let name: String
    let value: Expression
}

indirect enum Expression: Sendable {
    case constant(Value)
    case range(Expression, Expression)
    case variable(Key, members: [Key])
}

/// One step of a path: `.name`, or an expression in square brackets.
enum Key: Sendable {
    case name(String)
    case computed(Expression)
}

/// A value and the filters that it passes.
struct FilterChain: Sendable {
    let input: Expression
    var filters: [FilterUse] = []
}

struct FilterUse: Sendable {
    let name: String
    let filter: Filter
    var arguments: [Expression] = []
    var options: [NamedArgument] = []
}

indirect enum Condition: Sendable {
    case truthy(Expression)
    case comparison(Expression, Comparison, Expression)
    case not(Condition)
    case and(Condition, Condition)
    case or(Condition, Condition)
}

enum Comparison: String, CaseIterable {
    case equal = "=="
    case notEqual = "!="
    case different = "<>"
    case lessOrEqual = "<="
    case greaterOrEqual = ">="
    case less = "<"
    case greater = ">"
    case contains
}

extension Node {
    /// Whether the node can write nothing but white space.
    fileprivate var isBlank: Bool {
        switch kind {
        case .literal(let text): text.trimmed.isEmpty
        case .assign, .capture: true
        case .branches(let branches): branches.allSatisfy(\.body.isBlank)
        case .selection(_, let choices): choices.allSatisfy(\.body.isBlank)
        case .loop(let loop): loop.body.isBlank && loop.whenEmpty.isBlank
        default: false
        }
    }

    /// In Liquid, a block that holds only logic doesn't write the white space between its tags.
    var droppingBlankText: Node {
        guard isBlank else { return self }
        switch kind {
        case .branches(let branches):
            let silent = branches.map {
                Branch(condition: $0.condition, body: $0.body.withoutText, line: $0.line)
            }
            return Node(kind: .branches(silent), line: line)
        case .selection(let subject, let choices):
            let silent = choices.map { Choice(values: $0.values, body: $0.body.withoutText) }
            return Node(kind: .selection(subject, silent), line: line)
        case .loop(var loop):
            loop.body = loop.body.withoutText
            loop.whenEmpty = loop.whenEmpty.withoutText
            return Node(kind: .loop(loop), line: line)
        default: return self
        }
    }
}

extension [Node] {
    fileprivate var isBlank: Bool { allSatisfy(\.isBlank) }

    fileprivate var withoutText: [Node] { filter { if case .literal = $0.kind { false } else { true } } }
}
