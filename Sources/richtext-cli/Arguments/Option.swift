import RichTextModel

/// One option. It is declared beside the code that reads it, and each command lists those that it takes.
struct Option: Sendable {
    /// The headings of the help, in their order.
    enum Section: String, CaseIterable {
        case input = "Input"
        case output = "Output"
        case terminal = "Terminal"
        case markup = "HTML and Markdown"
        case pulling = "Pull"
        case importing = "Import"
        case general = "General"
    }
    /// What an option takes.
    enum Value: Sendable {
        case choice([String])
        case number(ClosedRange<Int>)
        case file, folder
        /// Any text, with the word that stands for it and some values to suggest.
        case text(String, suggestions: [String] = [])

        var placeholder: String {
            switch self {
            case .choice(let choices): choices.count > 6 ? "NAME" : choices.joined(separator: "|")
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
            case .number(let range):
                if let number = Int(value), range.contains(number) { return value }
                let bounds = "from \(range.lowerBound) to \(range.upperBound)"
                throw UsageError("--\(name) takes a number \(bounds), and not \"\(value)\"")
            default: return value
            }
        }
    }

    let section: Section
    let name: String
    let short: Character?
    let value: Value?
    let help: String

    init(_ section: Section, _ name: String, short: Character? = nil, value: Value? = nil, _ help: String) {
        self.section = section
        self.name = name
        self.short = short
        self.value = value
        self.help = help
    }

    /// The options of all commands, each once.
    static let all: [Option] = {
        var names: Set<String> = []
        return (Command.all.flatMap(\.options) + Program.options).filter { names.insert($0.name).inserted }
    }()

    static var sections: [(title: String, options: [Option])] {
        Section.allCases.map { section in (section.rawValue, all.filter { $0.section == section }) }
    }

    /// The option as the help shows it, such as `-w, --width N`.
    var synopsis: String {
        (short.map { "-\($0), " } ?? "") + "--\(name)" + (value.map { " " + $0.placeholder } ?? "")
    }

    static func named(_ name: String) throws(UsageError) -> Option {
        guard let option = all.first(where: { $0.name == name }) else { throw unknown("--" + name) }
        return option
    }

    static func unknown(_ argument: String) -> UsageError {
        let nearest = all.map(\.name).nearest(to: String(argument.drop { $0 == "-" }))
        let advice = nearest.map { "; did you mean --\($0)?" } ?? " (see richtext --help)"
        return UsageError("there is no option \(argument)\(advice)")
    }
}
