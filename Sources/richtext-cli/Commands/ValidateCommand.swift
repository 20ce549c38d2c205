import RichTextModel
import RichTextReview
import RichTextSystem

extension Command {
    static let validate: Command = Command(
        name: "validate", synopsis: "[--json] [FILE...]", help: "Report what Contentful would refuse",
        options: Inputs.options + [.json, .output, .flavor], ignoredOptions: render.options,
        run: ValidateCommand.run)
}

/// `richtext validate`: every violation of the schema and of the content model.
private enum ValidateCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        inputs.usesMmap = true
        inputs.isForContentful = true
        inputs.need = .contentModel
        try inputs.expandFolders()
        guard let source = inputs.read() else { return }
        let validation = try Validation(of: source, selection: inputs.selection, jobs: arguments.jobs)
        let findings = validation.findings
        for finding in findings where finding.severity != .error { reporter.report(finding) }
        let violations = findings.filter { $0.severity == .error }
        // The status must not depend on whether the reader of a pipe stays to the end.
        defer { if !violations.isEmpty { reporter.fail() } }

        var output = try Output(arguments, of: inputs)
        if arguments.has(.json) {
            try output.write(array: violations.lazy.map(\.jsonObject))
        } else {
            let namesPlaces = validation.documentCount > 1 || inputs.files.count > 1
            let lines = violations.lazy.map {
                namesPlaces || $0.rule != .schema && $0.place.entry != nil
                    ? $0.description : "\($0.place.path ?? NodePath()): \($0.message)"
            }
            try output.write(lines: lines.map(ControlCharacters.neutralized))
        }
        try output.finish()

        if File.messages.isTerminal {
            reporter.note(
                "\(counted(violations.count, "violation")) in \(counted(validation.documentCount, "document"))")
        }
    }
}

extension Finding {
    /// The finding as `validate` and `check` write it.
    var jsonObject: JSONObject {
        var object = JSONObject(texts: [
            "file": place.file, "entry": place.entry, "field": place.field, "locale": place.locale,
            "path": place.path?.description, "message": message, "rule": rule.id,
        ])
        object["line"] = place.line.map { JSONValue($0) }
        return object
    }
}
