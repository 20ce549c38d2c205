import RichTextModel
import RichTextPublishing
import RichTextSystem

/// Writes messages to standard error, each on one line that can't drive the terminal, and counts them.
final class Reporter {
    var isQuiet: Bool = false
    var isStrict: Bool = false
    /// The exit statuses. A command whose answer is its status changes them.
    var statuses: (success: Int32, failure: Int32) = (0, 1)
    /// Where set, messages are kept here and not printed, because the viewer has the screen.
    var held: [String]?
    private(set) var errorCount: Int = 0
    /// How many different warnings there were.
    private(set) var warningCount: Int = 0
    private var findings: FoldedFindings = FoldedFindings()
    private var lastProgress: Double?

    var hasFailed: Bool { errorCount > 0 || (isStrict && warningCount > 0) }

    /// Starts afresh, for the next round of `--watch`.
    func reset() {
        errorCount = 0
        warningCount = 0
        findings = FoldedFindings()
    }

    func error(_ message: String) {
        flush()
        errorCount += 1
        print(message)
    }

    func error(_ error: any Error) {
        switch error {
        case let edits as UnpublishedEdits:
            self.error("nothing was written, because \(edits)")
            for line in edits.waysOn { print(line) }
        case let refusal as OverwriteRefused: report(refusal.finding)
        case let mismatch as DocumentSelection.NoMatch: report(mismatch.finding)
        default: self.error(String(describing: error))
        }
    }

    /// Fails the run for a reason that the output already shows.
    func fail() { errorCount += 1 }

    /// Prints an error at once. A warning or a note waits for `flush`, so that its repeats can be counted.
    func report(_ finding: Finding) {
        guard finding.severity != .error else {
            return error(
                finding.description + finding.rule.hint + (finding.isForceable ? " (or see --force)" : ""))
        }
        if findings.add(finding), finding.severity == .warning { warningCount += 1 }
    }

    /// Prints the findings that are new. At the end of a run, those that have come up again are printed anew.
    func flush(isLast: Bool = false) {
        for line in findings.takeLines(withRepeats: isLast) where !isQuiet && held == nil { print(line) }
    }

    func note(_ message: String) {
        flush()
        if !isQuiet { print(message) }
    }

    /// Shows how far a long run is, on a terminal only, and a few times a second at most.
    func progress(_ done: Int, of total: Int) {
        if total >= 100 { progress("\(done) of \(total) documents") }
    }

    func progress(_ message: @autoclosure () -> String) {
        guard !isQuiet, uptime - (lastProgress ?? 0) > 0.1, File.messages.isTerminal else { return }
        lastProgress = uptime
        try? File.messages.write("\r\u{1B}[Krichtext: \(message())")
    }

    private func print(_ message: String) {
        guard held == nil else {
            held?.append(message)
            return
        }
        let clearProgress = lastProgress.take() == nil ? "" : "\r\u{1B}[K"
        try? File.messages.write(clearProgress + "richtext: \(ControlCharacters.neutralized(message))\n")
    }
}

extension UnpublishedEdits {
    fileprivate var waysOn: [String] {
        if isPreview {
            return ["to show it all the same, add --drafts; for the published text, pull without --preview"]
        }
        let isContentful = resources.allSatisfy(\.sourceIDs.isEmpty)
        let fetching =
            isContentful
            ? "run richtext pull, or export with --delivery-token" : "fetch the published version from your CMS"
        return [
            "the input has only the edited text, so choose which one readers should get:",
            "  the published text: \(fetching)",
            "  the edited text:    add --edits",
        ]
    }
}

extension Finding.Rule {
    /// What to try. The library's messages can't know the program's options.
    var hint: String {
        switch self {
        case .notShown, .entriesSkipped: " (richtext explain says why)"
        case .markdownAsJSON: "; read it with --from markdown"
        case .htmlAsJSON: " (to read a web page, see --from html)"
        case .noContentType: "; name it in the front matter as contentType, or with --content-type"
        case .needsExport:
            "; give --with a new file from contentful space export --include-drafts --include-archived"
        case .fieldMissing: "; add it with --create-model"
        case .linkNotIncluded: " (see --with)"
        case .originNotAllowed: " (see --allow-origin)"
        case .otherLocales: " (see --locale and --all)"
        case .severalEntries: " (see --out-dir and --entry)"
        case .otherFields: " (see --standalone and --field)"
        case .draftsWithheld: " (see --drafts)"
        case .noBaseURL: " (see --base-url)"
        case .staleFiles: " (see --prune)"
        case .fileKept: "; move them away, or give --force to lose those changes"
        case .partialInput: "; give all the files together, or --force to drop those from its lists"
        case .entryWithoutAddress: " (give the type a url in --config)"
        default: ""
        }
    }
}
