import RichTextModel
import RichTextSystem

/// Writes messages to standard error, each on one line that can't drive the terminal, and counts them.
final class Reporter {
    /// What to try for each kind of finding. The library's messages can't know the program's options.
    private static let hints: [Finding.Rule: String] = [
        .markdownAsJSON: "; read it with --from markdown", .linkNotIncluded: " (see --with)",
        .originNotAllowed: " (see --allow-origin)", .otherLocales: " (see --locale and --all)",
        .severalEntries: " (see --out-dir and --entry)", .otherFields: " (see --standalone and --field)",
    ]

    var isQuiet: Bool = false
    var isStrict: Bool = false
    /// Where set, messages are kept here and not printed, because the viewer has the screen.
    var held: [String]?
    private(set) var errorCount: Int = 0
    private(set) var warningCount: Int = 0
    private var causes: Set<String> = []
    private var lastProgress: Double?

    var hasFailed: Bool { errorCount > 0 || (isStrict && warningCount > 0) }

    /// Starts afresh, for the next round of `--watch`.
    func reset() { (errorCount, warningCount, causes) = (0, 0, []) }

    func error(_ message: String) {
        errorCount += 1
        print(message)
    }

    func error(_ error: any Error) { self.error(String(describing: error)) }

    /// Fails the run for a reason that the output already shows.
    func fail() { errorCount += 1 }

    func report(_ finding: Finding) {
        let text = finding.description + Self.hints[finding.rule, default: ""]
        switch finding.severity {
        case .error: error(text)
        case .note: note(text)
        case .warning:
            // A cause is reported once, wherever it comes up again. A converted file needs each line named.
            let isPerLine = [.schemaFallback, .markupSimplified, .malformedMarkup].contains(finding.rule)
            guard causes.insert(isPerLine ? text : finding.message).inserted else { return }
            warningCount += 1
            if !isQuiet, held == nil { print("warning: " + text) }
        }
    }

    func note(_ message: String) {
        if !isQuiet { print(message) }
    }

    /// Shows how far a long run is, on a terminal only, and a few times a second at most.
    func progress(_ done: Int, of total: Int) {
        guard !isQuiet, total >= 100, uptime - (lastProgress ?? 0) > 0.1, File.messages.isTerminal else {
            return
        }
        lastProgress = uptime
        try? File.messages.write("\r\u{1B}[Krichtext: \(done) of \(total) documents")
    }

    private func print(_ message: String) {
        guard held == nil else { return held?.append(message) ?? () }
        try? File.messages.write(
            (lastProgress.take() == nil ? "" : "\r\u{1B}[K")
                + "richtext: \(ControlCharacters.neutralized(message))\n")
    }
}
