import RichTextModel
import RichTextSystem

/// Runs one call of the program, and turns what happens into an exit status.
enum Program {
    static let version: String = "2.0.0"

    /// The options that every command takes.
    static let options: [Option] = [.strict, .quiet, .jobs, .completions, .man, .version, .help]

    /// Text to print in place of doing any work, such as the help.
    static func information(for arguments: Arguments) -> String? {
        if arguments.has(.help) { return Manual.help }
        if arguments.has(.man) { return Manual.roff }
        if arguments.has(.version) { return "richtext \(version)\n" }
        return arguments[.completions].map(Completions.script)
    }

    static func run(arguments: [String]) -> Int32 {
        Signals.ignoreWriteFailures()
        let reporter = Reporter()
        defer { reporter.flush(isLast: true) }
        do {
            let arguments = try Arguments(arguments)
            if let text = information(for: arguments) {
                try File.output.write(text)
                return 0
            }
            reporter.isQuiet = arguments.has(.quiet)
            reporter.isStrict = arguments.has(.strict)
            try arguments.command.run(arguments, reporter)
        } catch let error as UsageError {
            reporter.error(error.message)
            return 2
        } catch let error as SystemError where error.code == EPIPE {
            // Whoever reads the output has seen enough.
        } catch {
            reporter.error(error)
        }
        return reporter.hasFailed ? reporter.statuses.failure : reporter.statuses.success
    }
}

extension Option {
    static let strict: Option = Option(.general, "strict", "Fail on any warning")
    fileprivate static let quiet: Option = Option(.general, "quiet", short: "q", "Print no warnings")
    fileprivate static let jobs: Option = Option(
        .general, "jobs", short: "j", value: .number(1...256),
        "The cores to use. The output is the same for any number. Default: all")
    fileprivate static let completions: Option = Option(
        .general, "completions", value: .choice(["bash", "zsh", "fish"]), "Print the completions for a shell")
    fileprivate static let man: Option = Option(.general, "man", "Print the manual page")
    fileprivate static let version: Option = Option(.general, "version", "Print the version")
    fileprivate static let help: Option = Option(.general, "help", short: "h", "Print this help")
}

extension Arguments {
    var jobs: Int { number(.jobs) ?? WorkerThread.coreCount }
}

/// A wrong call, which ends with status 2.
struct UsageError: Error {
    let message: String
    init(_ message: String) { self.message = message }
}

/// A failure that ends the run with status 1.
struct Failure: Error, CustomStringConvertible {
    let description: String
    init(_ description: String) { self.description = description }
}
