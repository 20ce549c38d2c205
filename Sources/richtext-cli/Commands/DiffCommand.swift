import RichTextModel
import RichTextReview
import RichTextSystem

extension Command {
    static let diff: Command = Command(
        name: "diff", synopsis: "[options] OLD NEW",
        help: "Show what changed between two documents or spaces",
        options: Inputs.options + [.json, .to, .output, .color, .flavor], run: DiffCommand.run)
}

/// `richtext diff`, which exits as diff(1) does: 0 for no change, 1 for a change and 2 for trouble.
private enum DiffCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        reporter.statuses.failure = 2
        guard arguments.operands.count == 2 else {
            throw UsageError("diff needs two files: the old and the new")
        }
        let suffix = arguments.outputFile.map(Path.suffix)
        let format =
            arguments.has(.json)
            ? "json" : arguments[.to] ?? ["html": "html", "htm": "html", "json": "json"][suffix] ?? "terminal"
        guard ["terminal", "text", "html", "json"].contains(format) else {
            throw UsageError("diff writes terminal, text, html or json")
        }
        let inputs = try Inputs(arguments, reporter: reporter)
        inputs.usesMmap = true
        inputs.need = .anyRecord
        // Git gives /dev/null for the side of a file that is new or deleted.
        let sides = try arguments.operands.compactMap {
            $0 == "/dev/null" ? RichTextSource(documents: []) : inputs.read(try inputs.expanded([$0]))
        }
        guard sides.count == 2, reporter.errorCount == 0 else { return }
        try inputs.selection.checkNames(in: sides)
        let selection = try inputs.selection.resolvingSlug(in: sides[1]).resolvingSlug(in: sides[0])
        let diff = SpaceDiff(old: sides[0], new: sides[1], selection: selection)
        if !diff.changes.isEmpty { reporter.statuses.success = 1 }
        var output = try Output(arguments, of: inputs)
        switch format {
        case "json": try output.write(array: diff.changes.lazy.map(\.members))
        case "html": try output.write(diff.html(title: arguments.operands.joined(separator: " → ")))
        default:
            let isTerminal = arguments.outputFile == nil && File.output.isTerminal
            try output.write(
                diff.text(
                    isColored: format == "terminal" && TerminalSetup.hasColor(arguments, isTerminal: isTerminal)
                ))
        }
        try output.finish()
        if diff.isImport {
            reporter.note("\(arguments.operands[1]) is an import file, so what it lacks counts as unchanged")
        }
    }
}
