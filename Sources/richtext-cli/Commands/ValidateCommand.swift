import RichTextModel
import RichTextRender
import RichTextSystem

/// `richtext validate`: every violation of every document.
struct ValidateCommand {
    private let job: Job

    init(_ job: Job) { self.job = job }

    func run() throws {
        guard let documents = try Inputs(job: job).read().map(job.documents) else { return }
        var found: [(document: SourceDocument, violation: Violation)] = []
        Parallel.map(documents, jobs: job.invocation.jobs) { document in
            document.violations().map { (document, $0) }
        } consume: {
            found += $0
        }

        var output = try Output(job)
        if job.invocation.writesJSON {
            try output.write(found.map(object).jsonArray)
        } else {
            let namesPlaces = documents.count > 1 || job.invocation.files.count > 1
            let lines = found.map { (namesPlaces ? $0.document.place + ": " : "") + $0.violation.description }
            try output.write(lines.map { ControlCharacters.neutralized($0) + "\n" }.joined())
        }
        try output.finish()
        if !found.isEmpty { job.reporter.fail() }
        if File.messages.isTerminal {
            job.reporter.note("\(counted(found.count, "violation")) in \(counted(documents.count, "document"))")
        }
    }

    private func object(_ document: SourceDocument, _ violation: Violation) -> JSONObject {
        let summary = document.summary
        var object: JSONObject = [
            "file": document.origin.name.isEmpty ? .null : JSONValue(document.origin.name),

            "entry": summary["entry"] ?? .null, "field": summary["field"] ?? .null,
            "locale": summary["locale"] ?? .null,
            "path": JSONValue(violation.path.description), "message": JSONValue(violation.message),
        ]
        object["line"] = document.origin.line.map { JSONValue($0) }
        return object
    }
}
