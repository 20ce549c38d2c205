import RichTextModel
import RichTextPublishing
import RichTextRender

extension Command {
    static let explain: Command = Command(
        name: "explain", synopsis: "[--entry ID] [--json | --as-config] [FILE...]",
        help: "Say what each content type and field is taken for, why, and what no page shows",
        options: Inputs.options + [.json, .asConfiguration, .drafts, .output, .config], run: ExplainCommand.run)
}

/// `richtext explain`: the roles with their reasons.
private enum ExplainCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        let settings = try Settings(arguments)
        inputs.need = .anyRecord
        try inputs.expandFolders()
        guard let source = inputs.read() else { return }
        let explanation = Explanation(
            of: source.passing(inputs.job.gate), configuration: settings.configuration)
        let types = explanation.contentTypes.filter {
            inputs.selection.admits(entry: inputs.selection.entry, contentType: $0.id)
        }

        var output = try Output(arguments, of: inputs)
        if arguments.has(.asConfiguration) {
            try output.write(
                lines: lines(ofJSON: JSONValue(explanation.configuration(over: settings.configurationJSON))))
        } else if let name = inputs.selection.entry {
            guard let usage = explanation.usage(ofEntry: name) else {
                throw Failure("no entry has the id or slug \"\(name)\"")
            }
            let lines =
                arguments.has(.json) ? [JSONValue(object(for: usage)).json] : lines(for: usage, among: types)
            try output.write(lines: lines.map(ControlCharacters.neutralized))
        } else if arguments.has(.json) {
            try output.write(array: types.map(object))
        } else {
            try output.write(lines: (types.flatMap(lines) + [advice]).map(ControlCharacters.neutralized))
        }
        try output.finish()
    }

    // MARK: For people

    private static let advice: String =
        "To change a role, start from what --as-config writes, and give that with --config."

    private static func lines(for type: Explanation.ContentType) -> [String] {
        let count = counted(type.entries.count, "entry", plural: "entries")
        let leftOver =
            type.leftOver.isEmpty
            ? [] : ["  left over, since no published page reaches them: \(type.leftOver.listed(atMost: 10))"]
        return ["\(type.id) (\(count)): \(type.role.rawValue), because \(type.reason)"] + table(of: type.fields)
            + leftOver + [""]
    }

    private static func lines(for usage: Explanation.Usage, among types: [Explanation.ContentType]) -> [String]
    {
        func name(_ entry: Resource) -> String {
            let details = [
                entry.contentType, entry.title.map { "\"\($0.prefix(60))\"" },
                entry.isUnpublished ? "not published" : nil,
            ]
            return "\(entry.id) (\(details.compactMap(\.self).joined(separator: ", ")))"
        }
        func section(_ title: String, _ lines: [String], else none: String) -> [String] {
            [""] + (lines.isEmpty ? [none] : [title] + lines.map { "  " + $0 })
        }
        let type = types.first { $0.id == usage.entry.contentType }
        return [name(usage.entry) + (type.map { ": \($0.role.rawValue), because \($0.reason)" } ?? "")]
            + table(of: usage.fields)
            + section(
                "Referred to by", usage.referrers.map { "\(name($0.entry)), in \($0.field)" },
                else: "Nothing refers to it.")
            + section("Shown on", usage.pages.map(name), else: "No published page shows it.")
    }

    private static func table(of fields: [Explanation.Field]) -> [String] {
        let width = fields.map(\.id.count).max() ?? 0
        func padded(_ text: String, to width: Int) -> String {
            text + String(repeating: " ", count: width + 2 - text.count)
        }
        return fields.map { "  " + padded($0.id, to: width) + padded($0.role.rawValue, to: 7) + $0.reason }
    }

    /// JSON with a line for each member, so that a role can be found and changed.
    private static func lines(ofJSON value: JSONValue, indent: String = "") -> [String] {
        guard let members = value.object, !members.isEmpty else { return [value.json] }
        let inner = members.enumerated().flatMap { index, member in
            var lines = lines(ofJSON: member.value, indent: indent + "  ")
            lines[0] = "\(indent)  \(JSONValue(member.key).json): \(lines[0])"
            if index < members.count - 1 { lines[lines.count - 1] += "," }
            return lines
        }
        return ["{"] + inner + [indent + "}"]
    }

    // MARK: For programs

    private static func object(for type: Explanation.ContentType) -> JSONObject {
        [
            "contentType": JSONValue(type.id), "role": JSONValue(type.role.rawValue),
            "reason": JSONValue(type.reason),
            "fields": list(type.fields), "leftOver": JSONValue(type.leftOver.map { JSONValue($0) }),
        ]
    }

    private static func object(for usage: Explanation.Usage) -> JSONObject {
        let referrers: [JSONValue] = usage.referrers.map {
            ["entry": JSONValue($0.entry.id), "field": JSONValue($0.field)]
        }
        return [
            "entry": JSONValue(usage.entry.id), "fields": list(usage.fields), "referrers": JSONValue(referrers),
            "pages": JSONValue(usage.pages.map { JSONValue($0.id) }),
        ]
    }

    private static func list(_ fields: [Explanation.Field]) -> JSONValue {
        JSONValue(
            fields.map {
                [
                    "field": JSONValue($0.id), "role": JSONValue($0.role.rawValue),
                    "reason": JSONValue($0.reason),
                ]
            })
    }
}

extension Option {
    fileprivate static let asConfiguration: Option = Option(
        .output, "as-config", "With explain: the roles as a configuration to edit")
}
