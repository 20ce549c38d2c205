import RichTextModel

/// One option. The table of them drives parsing, the help, the manual page and the completions.
struct Option: Sendable {
    /// What an option takes.
    enum Value: Sendable {
        case choice([String])
        case number(ClosedRange<Int>)
        case file, folder
        /// Any text, with the word that stands for it and some values to suggest.
        case text(String, suggestions: [String] = [])

        var placeholder: String {
            switch self {
            case .choice(let choices): choices.joined(separator: "|")
            case .number: "N"
            case .file: "FILE"
            case .folder: "DIR"
            case .text(let word, _): word
            }
        }

        var suggestions: [String] {
            switch self {
            case .choice(let values), .text(_, let values): values
            default: []
            }
        }

        func checked(_ value: String, for name: String) throws(UsageError) -> String {
            switch self {
            case .choice(let choices):
                let full = ["md": "markdown", "txt": "text"][value] ?? value.lowercased()
                guard choices.contains(full) else {
                    throw UsageError("--\(name) takes \(choices.joined(separator: ", ")), and not \"\(value)\"")
                }
                return full
            case .number(let range) where Int(value).map(range.contains) != true:
                let bounds = "from \(range.lowerBound) to \(range.upperBound)"
                throw UsageError("--\(name) takes a number \(bounds), and not \"\(value)\"")
            default: return value
            }
        }
    }

    let name: String
    let short: Character?
    let value: Value?
    let help: String
    let apply: @Sendable (inout Invocation, String) throws(UsageError) -> Void

    init(
        _ name: String, short: Character? = nil, value: Value? = nil, _ help: String,
        apply: @escaping @Sendable (inout Invocation, String) throws(UsageError) -> Void
    ) {
        self.name = name
        self.short = short
        self.value = value
        self.help = help
        self.apply = apply
    }

    /// An option without a value, which turns something on.
    static func flag(
        _ name: String, short: Character? = nil, _ property: any WritableKeyPath<Invocation, Bool> & Sendable,
        _ help: String
    ) -> Option {
        Option(name, short: short, help) { call, _ in call[keyPath: property] = true }
    }

    /// An option whose value is kept as it was typed.
    static func setting(
        _ name: String, short: Character? = nil, _ value: Value,
        _ property: any WritableKeyPath<Invocation, String?> & Sendable, _ help: String
    ) -> Option {
        Option(name, short: short, value: value, help) { $0[keyPath: property] = $1 }
    }

    /// An option that chooses documents. Given twice, it would seem to choose more, so that is refused.
    static func filter(
        _ name: String, _ placeholder: String,
        _ property: any WritableKeyPath<DocumentSelection, String?> & Sendable,
        _ help: String
    ) -> Option {
        Option(name, value: .text(placeholder), help) { call, value throws(UsageError) in
            guard call.selection[keyPath: property] == nil else {
                throw UsageError("--\(name) can be given only once")
            }
            call.selection[keyPath: property] = value
        }
    }

    /// An option that prints something in place of doing any work.
    static func information(
        _ name: String, short: Character? = nil, _ help: String, text: @escaping @Sendable () -> String
    ) -> Option {
        Option(name, short: short, help) { call, _ in call.information = text() }
    }

    static var all: [Option] { sections.flatMap(\.options) }

    /// The option as the help shows it, such as `-w, --width N`.
    var synopsis: String {
        (short.map { "-\($0), " } ?? "") + "--\(name)" + (value.map { " " + $0.placeholder } ?? "")
    }

    static func named(_ name: String) throws(UsageError) -> Option {
        guard let option = all.first(where: { $0.name == name }) else { throw unknown("--" + name) }
        return option
    }

    static func unknown(_ argument: String) -> UsageError {
        let typed = String(argument.drop { $0 == "-" })
        func rank(_ name: String) -> (edits: Int, lengthApart: Int) {
            (
                typed.count > 2 && name.hasPrefix(typed) ? 1 : distance(typed, name),
                abs(name.count - typed.count)
            )
        }
        let nearest = all.map(\.name).filter { rank($0).edits <= min(2, typed.count / 2) }.min {
            rank($0) < rank($1)
        }
        let advice = nearest.map { "; did you mean --\($0)?" } ?? " (see richtext --help)"
        return UsageError("there is no option \(argument)\(advice)")
    }

    /// The letters that must be added, removed or changed to turn one word into the other.
    private static func distance(_ one: String, _ other: String) -> Int {
        var row = Array(0...other.count)
        for letter in one {
            row = zip(other, row.indices).reduce(into: [row[0] + 1]) { next, pair in
                next.append(
                    min(next[pair.1] + 1, row[pair.1 + 1] + 1, row[pair.1] + (letter == pair.0 ? 0 : 1)))
            }
        }
        return row[other.count]
    }
}
