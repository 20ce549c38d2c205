import RichTextModel
import RichTextPublishing
import RichTextSpace
import RichTextSystem

extension Command {
    static let importFiles: Command = Command(
        name: "import", synopsis: "[options] [FILE|FOLDER...]",
        help: "Write a file for contentful space import from Markdown and HTML, or from a space's long texts",
        options: [
            .with, .contentType, .field, .locale, .select, .flavor, .config, .assets, .output, .convert,
            .baseURL, .createModel,
            .publish, .force,
        ], run: ImportCommand.run)
}

/// `richtext import`: edits, translations and new files as one file for Contentful's own importer.
private enum ImportCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard !arguments.operands.isEmpty || arguments.has(.convert), !arguments.operands.contains("-") else {
            throw UsageError("import needs files or folders, or --convert")
        }
        let inputs = try Inputs(arguments, files: arguments.operands, reporter: reporter)
        var importer = SpaceImporter()
        importer.space = inputs.readLinkedFiles()
        importer.jobs = arguments.jobs
        guard reporter.errorCount == 0 else { return }
        importer.contentType = arguments[.contentType]
        importer.field = arguments[.field]
        importer.locale = arguments[.locale]
        importer.createsModel = arguments.has(.createModel)
        importer.publishes = arguments.has(.publish)
        importer.forces = arguments.has(.force)
        importer.separatesNewEntries = arguments.outputFile != nil
        importer.readsLossless = try Job(arguments).isLossless
        importer.selector = arguments[.select]
        importer.configuration = try Settings.configuration(in: arguments)
        importer.baseURL = arguments[.baseURL]
        for conversion in arguments.values(of: .convert) {
            let fields = conversion.pieces(separatedBy: "=")
            guard fields.count == 2, fields.allSatisfy(\.isValidID), fields[0] != fields[1] else {
                throw UsageError("--convert takes two fields, as in body=bodyRich")
            }
            importer.conversions[fields[0]] = fields[1]
        }

        let file = try importer.makeFile(from: arguments.operands, progress: reporter.progress)
        file.findings.forEach(reporter.report)
        if file.hasLocalAssets, !arguments.has(.assets) {
            reporter.error(
                "the files have local pictures or attachments; name a folder to copy them to with --assets")
        }
        guard !reporter.hasFailed else { return reporter.note("nothing is written") }

        var output = try Output(arguments, of: inputs, protecting: file.inputPaths)
        if let folder = arguments[.assets] { try file.copyAssets(to: folder) }
        let path = arguments.outputFile ?? "FILE"
        var steps = [(step: file.main, path: path)]
        if let first = file.first {
            var options = arguments
            options[.output] =
                (path.hasSuffix(".json") ? path.dropLast(".json".count) : path[...]) + "-new.json"
            var newOutput = try Output(options, of: inputs, protecting: file.inputPaths)
            try newOutput.write(first.json)
            try newOutput.finish()
            steps.insert((first, options.outputFile ?? ""), at: 0)
        }
        try output.write(file.json)
        try output.finish()
        do { try file.recordEdits() } catch {
            reporter.note("a later import won't know of these edits: \(error)")
        }
        let entries =
            "\(file.newEntries.count) new, \(file.changedEntries.count) changed and \(file.unchangedEntries.count) unchanged"
        reporter.note("entries: \(entries); \(counted(file.newAssets.count, "new asset"))")
        if importer.space == nil, !arguments.has(.locale) {
            reporter.note("the space's default locale is taken to be en-US (see --locale)")
        }
        if !file.changedEntries.isEmpty {
            reporter.note(
                "changed entries are replaced whole, so export again first if the space may have changed")
        }
        guard !file.newEntries.isEmpty || !file.changedEntries.isEmpty else { return }
        if steps[0].step.onlyCreatesEntries {
            let cause = importer.space == nil ? "no export was given" : "the export has no drafts"
            reporter.note(
                "\(cause), so new entries are only created, and any that exist already stay as they are")
        }
        if !file.uncheckedContentTypes.isEmpty {
            reporter.note(
                "the command stops if the space has one of the content types; then give an export with --with")
        }
        let place = options(naming: importer.space)
        for (index, (step, path)) in steps.enumerated() {
            var words =
                ["contentful", "space", "import"] + place + ["--content-file", path] + step.importOptions
            if index == 0, file.hasLocalAssets, let folder = arguments[.assets] {
                words += ["--upload-assets", "--assets-directory", folder]
            }
            let check = index == 0 ? check(forAbsenceOf: file.uncheckedContentTypes, in: place) : ""
            reporter.note((index == 0 ? "next: " : "then: ") + check + command(words))
        }
    }

    /// No option keeps the import from replacing a content type, so the command asks for each one first.
    private static func check(forAbsenceOf types: [String], in place: [String]) -> String {
        guard !types.isEmpty else { return "" }
        let get = command(["contentful", "content-type", "get"] + place)
        return "(for id in \(command(types)); do ! \(get) --id $id || exit 1; done) && "
    }

    /// The options by which Contentful's tool finds the space and its environment.
    private static func options(naming space: RichTextSource?) -> [String] {
        // Without entries, the content types still tell where the export is from.
        let types = space?.resources.contentTypes.values.compactMap { $0.definition["sys"]?.object } ?? []
        let systems = (space?.resources.records.map(\.system) ?? []) + types
        func id(of key: String) -> String? { systems.lazy.compactMap { $0[key]?["sys"]?["id"]?.string }.min() }
        return [
            "--space-id", id(of: "space") ?? "SPACE_ID", "--environment-id",
            id(of: "environment") ?? "ENVIRONMENT_ID",
        ]
    }

    private static func command(_ words: [String]) -> String { words.map(quoted).joined(separator: " ") }

    /// The word as a shell needs it.
    private static func quoted(_ word: String) -> String {
        let isPlain = word.utf8.allSatisfy { $0.isUnreserved || $0 == "/" }
        return isPlain ? word : "'" + word.replacing("'", with: "'\\''") + "'"
    }
}

extension Option {
    fileprivate static let convert: Option = Option(
        .importing, "convert", value: .text("FROM=TO"),
        "Convert a long text field to a rich text field, in every entry of the space that --with gives")
    fileprivate static let createModel: Option = Option(
        .importing, "create-model",
        "Also write content types that fit the files, or the fields that a type lacks")
    fileprivate static let publish: Option = Option(
        .importing, "publish", "Mark entries and assets as published. By default they arrive as drafts")
}
