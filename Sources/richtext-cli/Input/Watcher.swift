import RichTextSystem

/// Polls the inputs for changes. It goes by their paths, so a file that is replaced by renaming counts too.
struct Watcher {
    /// The seconds between polls.
    static let interval: Double = 0.1

    private let inputs: Inputs
    private var statuses: [FileStatus?]

    init(_ inputs: Inputs) throws(UsageError) {
        guard !inputs.paths.contains("-") else { throw UsageError("--watch needs a file, not standard input") }
        self.inputs = inputs
        statuses = inputs.statuses
    }

    mutating func hasChanged() -> Bool {
        let current = inputs.statuses
        return exchange(&statuses, with: current) != current
    }
}

extension Option {
    static let watch: Option = Option(
        .output, "watch", "With view, --output or --out-dir: render again when the input changes")
}
