import RichTextSystem

/// Notices when an input is saved. It looks at names, so a file that is replaced by renaming counts too.
struct Watcher {
    /// The seconds between looks.
    static let interval: Double = 0.1

    private let job: Job
    private var statuses: [FileStatus?]

    init(_ job: Job) {
        self.job = job
        statuses = job.inputStatuses
    }

    mutating func hasChanged() -> Bool {
        let current = job.inputStatuses
        return exchange(&statuses, with: current) != current
    }
}
