import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// Writes messages to standard error, each on one line that can't drive the terminal, and counts them.
final class Reporter {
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

    func error(_ error: any Error) {
        self.error((error as? DocumentSelection.NoMatch)?.message ?? String(describing: error))
    }

    /// Fails the run for a reason that the output already shows.
    func fail() { errorCount += 1 }

    /// Warns once for each cause, wherever it comes up again.
    func warn(_ cause: String, at place: String = "") {
        guard causes.insert(cause).inserted else { return }
        warningCount += 1
        if !isQuiet, held == nil { print("warning: " + (place.isEmpty ? cause : "\(place): \(cause)")) }
    }

    func warn(_ warnings: [PageWriter.Warning]) {
        for warning in warnings {
            let (message, path) = (warning.diagnostic.message, warning.diagnostic.path)
            let isNotIncluded =
                warning.diagnostic.kind == .unresolvedLink && message.hasSuffix("doesn't include it")
            let place = [warning.place, path.indices.isEmpty ? "" : path.description].filter { !$0.isEmpty }
            warn(message + (isNotIncluded ? " (see --with)" : ""), at: place.joined(separator: ": "))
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

/// A number with its noun, such as "1 file" or "2 files".
func counted(_ count: Int, _ noun: String, plural: String? = nil) -> String {
    "\(count) \(count == 1 ? noun : plural ?? noun + "s")"
}
