import RichTextModel
import RichTextSystem

extension Command {
    static let validate: Command = Command(
        name: "validate", synopsis: "[--json] [FILE...]", help: "Report what Contentful would refuse",
        options: Inputs.options + [.json, .output], ignoredOptions: render.options, run: ValidateCommand.run)
}

/// `richtext validate`: every violation of every document.
private enum ValidateCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        (inputs.usesMmap, inputs.isForContentful) = (true, true)
        guard let source = inputs.read() else { return }
        let documents = try inputs.allDocuments(in: source)

        var violations: [Finding] = []
        Parallel.map(documents, jobs: arguments.jobs) { [resources = source.resources] document in
            var document = document
            let fallbacks = document.apply([SchemaConformance()], resources: resources)
            return (fallbacks, document.violations().map { $0.finding.located(in: document) })
        } consume: { fallbacks, found in
            fallbacks.forEach(reporter.report)
            violations += found
        }

        var output = try Output(arguments, of: inputs)
        if arguments.has(.json) {
            try output.write(violations.map(object).jsonArray)
        } else {
            let namesPlaces = documents.count > 1 || inputs.files.count > 1
            let lines = violations.map {
                namesPlaces ? $0.description : "\($0.place.path ?? NodePath()): \($0.message)"
            }
            try output.write(lines.map { ControlCharacters.neutralized($0) + "\n" }.joined())
        }
        try output.finish()

        if !violations.isEmpty { reporter.fail() }
        if File.messages.isTerminal {
            reporter.note(
                "\(counted(violations.count, "violation")) in \(counted(documents.count, "document"))")
        }
    }

    private static func object(for finding: Finding) -> JSONObject {
        let place = finding.place
        let values: KeyValuePairs<String, String?> = [
            "file": place.file, "entry": place.entry, "field": place.field, "locale": place.locale,
            "path": place.path?.description, "message": finding.message, "rule": finding.rule.id,
        ]
        var object = JSONObject(values.map { ($0.key, $0.value.map { JSONValue($0) } ?? .null) })
        object["line"] = place.line.map { JSONValue($0) }
        return object
    }
}
