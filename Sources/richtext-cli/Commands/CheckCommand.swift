import RichTextModel
import RichTextRender
import RichTextReview
import RichTextSpace

extension Command {
    static let check: Command = Command(
        name: "check", synopsis: "[--json] [FILE|FOLDER...]",
        help: "Find broken links and other faults that readers would meet",
        options: Inputs.options + [.json, .output, .config, .allowScheme], run: CheckCommand.run)
}

/// `richtext check`: the faults of a space by entry, and a count by rule.
private enum CheckCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        let settings = try Settings(arguments)
        inputs.usesMmap = true
        inputs.need = .anyRecord
        try inputs.expandFolders()
        guard let source = inputs.read() else { return }
        try inputs.selection.checkNames(in: [source])
        let checker = inputs.job.checker(configuration: settings.configuration)
        let all = checker.faults(in: source)
        let faults = all.filter { $0.finding.severity == .error }
        // The status must not depend on whether the reader of a pipe stays to the end.
        if !faults.isEmpty { reporter.statuses.success = 1 }
        var output = try Output(arguments, of: inputs)
        if arguments.has(.json) {
            try output.write(array: faults.lazy.map(object))
        } else {
            try output.write(lines: lines(for: faults).lazy.map(ControlCharacters.neutralized))
        }
        try output.finish()
        let unchecked = Set(all.filter { $0.finding.rule == .linkNotIncluded }.map(\.finding.target))
        if !unchecked.isEmpty {
            reporter.note(
                "not checked: \(counted(unchecked.count, "target")) that the input doesn't include (see --with)"
            )
        }
        checker.noteOnTranslations(in: source).map(reporter.report)
        if faults.isEmpty { reporter.note("no findings") }
    }

    private static func object(for fault: SpaceChecker.Fault) -> JSONObject {
        JSONObject(fault.finding.jsonObject.members + fault.hints.members)
    }

    private static func lines(for faults: [SpaceChecker.Fault]) -> [String] {
        var lines: [String] = []
        var previous: Finding.Place?
        for fault in faults {
            let place = fault.finding.place
            let isSameEntry = previous != nil && previous?.entry == place.entry && previous?.file == place.file
            if !isSameEntry {
                let name = place.entry.map { "entry \($0)" } ?? place.file ?? "the input"
                if !lines.isEmpty { lines.append("") }
                lines.append(fault.title.map { "\($0) (\(name))" } ?? name)
            }
            let isSameField = isSameEntry && previous?.field == place.field && previous?.locale == place.locale
            let details = [place.field, place.locale, fault.status?.label, fault.editorAddress].compactMap(
                \.self)
            if !isSameField, !details.isEmpty {
                lines.append("  " + details.joined(separator: " · "))
            }
            lines.append("    \(fault.finding.rule): \(fault.finding.message)")
            // The brackets stand around the fault's own words, and alone they say nothing.
            let hasWords = !fault.context.isEmpty && fault.context != "[]"
            if hasWords { lines.append("      " + fault.context) }
            previous = place
        }
        let counts = Finding.Rule.checked.map { rule in (rule, faults.count { $0.finding.rule == rule }) }
            .filter { $0.1 > 0 }
        if !faults.isEmpty {
            lines += [
                "",
                "\(counted(faults.count, "finding")): " + counts.map { "\($1) \($0)" }.joined(separator: ", "),
            ]
        }
        return lines
    }
}
