import RichTextModel

/// The findings of one import.
final class ImportLog {
    private(set) var findings: [Finding] = []
    private let store: any ImportStore
    private let limits: Limits
    /// The file that was searched last. Its faults tend to come together.
    private var searched: (path: String, lines: [String])?

    init(store: any ImportStore, limits: Limits) {
        self.store = store
        self.limits = limits
    }

    var hasErrors: Bool { findings.contains { $0.severity == .error } }

    func add(_ finding: Finding) { findings.append(finding) }

    func fail(_ rule: Finding.Rule, _ message: String, at place: Finding.Place = Finding.Place()) {
        add(Finding(rule, message, severity: .error, at: place))
    }

    /// An error that forcing the import would overrule.
    func refuse(_ rule: Finding.Rule, _ message: String, at place: Finding.Place = Finding.Place()) {
        var finding = Finding(rule, message, severity: .error, at: place)
        finding.isForceable = true
        add(finding)
    }

    /// Warnings of one `kind` are folded into one line.
    func warn(_ message: String, at place: Finding.Place, kind: String? = nil) {
        var finding = Finding(.importFallback, message, at: place)
        finding.kind = kind
        add(finding)
    }

    /// Nodes don't keep their lines, so a fault's line is looked up in the file.
    func place(of text: String, in file: SourceFile) -> Finding.Place {
        if searched?.path != file.path {
            let bytes = try? store.contents(of: file.path, limit: limits.htmlBytes)
            let lines = bytes.flatMap { try? SourceInput(name: "", buffer: $0).text().lines }
            searched = (file.path, lines ?? [])
        }
        let index = searched?.lines.firstIndex { $0.contains(text) }
        return file.place(line: index.map { $0 + 1 })
    }
}
