/// One command. The table of them drives parsing, the help, the manual page and the completions.
struct Command: Sendable {
    /// Every command. The first has no name, and runs where no other is named.
    static let all: [Command] = [
        .render, .view, .list, .explain, .validate, .check, .diff, .pull, .importFiles, .templates, .rpc,
    ]

    let name: String
    /// What follows the name in the help, such as `[options] [FILE...]`.
    let synopsis: String
    let help: String
    let options: [Option]
    /// Options that it accepts without using them, because the first release did.
    var ignoredOptions: [Option] = []
    let run: @Sendable (Arguments, Reporter) throws -> Void

    func accepts(_ option: Option) -> Bool {
        (options + ignoredOptions + Program.options).contains { $0.name == option.name }
    }
}
