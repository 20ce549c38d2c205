import RichTextSystem

/// Polls the inputs and the templates for changes. It goes by their paths, so a file that is replaced by renaming counts too.
struct Watcher {
    /// The seconds between polls.
    static let interval: Double = 0.1

    private let inputs: Inputs
    private let arguments: Arguments
    private var statuses: [String: FileStatus] = [:]

    init(_ inputs: Inputs, _ arguments: Arguments) throws(UsageError) {
        guard !inputs.paths.contains("-") else { throw UsageError("--watch needs a file, not standard input") }
        self.inputs = inputs
        self.arguments = arguments
        _ = hasChanged()
    }

    mutating func hasChanged() -> Bool {
        var current: [String: FileStatus] = [:]
        for path in inputs.currentPaths + Settings.templateFiles(in: arguments) {
            current[path] = FileStatus(path: path)
        }
        return exchange(&statuses, with: current) != current
    }
}

extension Option {
    static let watch: Option = Option(
        .output, "watch",
        "With view, --output or --out-dir: render again when the input, the configuration or a template changes"
    )
}
