import RichTextModel
import RichTextPublishing
import RichTextSpace
import RichTextSystem

extension Command {
    static let importFiles: Command = Command(
        name: "import", synopsis: "[options] FILE|FOLDER...",
        help: "Write a file for contentful space import from Markdown and HTML",
        options: [
            .with, .contentType, .field, .locale, .select, .flavor, .config, .assets, .output, .createModel,
            .publish,
        ], run: ImportCommand.run)
}

/// `richtext import`: edits, translations and new files as one file for Contentful's own importer.
private enum ImportCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard !arguments.operands.isEmpty, !arguments.operands.contains("-") else {
            throw UsageError("import needs files or folders")
        }
        let inputs = try Inputs(arguments, reporter: reporter)
        var importer = SpaceImporter()
        importer.space = inputs.readLinkedFiles()
        importer.jobs = arguments.jobs
        guard reporter.errorCount == 0 else { return }
        importer.contentType = arguments[.contentType]
        importer.field = arguments[.field]
        importer.locale = arguments[.locale]
        importer.createsModel = arguments.has(.createModel)
        importer.publishes = arguments.has(.publish)
        importer.readsLossless = arguments.isLossless
        importer.selector = arguments[.select]
        importer.codeType = try Settings.configuration(in: arguments).codeType.map {
            SpaceImporter.CodeType(id: $0.id, codeField: $0.code, languageField: $0.language)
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
        try output.write(file.json)
        try output.finish()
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
        if !file.newEntries.isEmpty || !file.changedEntries.isEmpty {
            reporter.note("next: " + nextCommand(for: file, arguments, space: importer.space))
        }
    }

    private static func nextCommand(for file: ImportFile, _ arguments: Arguments, space: RichTextSource?)
        -> String
    {
        let record = space?.resources.records.first { $0.space != nil }
        var words = [
            "contentful", "space", "import", "--space-id", record?.space ?? "SPACE_ID", "--environment-id",
            record?.environment ?? "master",
        ]
        words += ["--content-file", arguments.outputFile ?? "FILE"]
        if file.hasLocalAssets, let folder = arguments[.assets] {
            words += ["--upload-assets", "--assets-directory", folder]
        }
        return words.map {
            $0.utf8.allSatisfy { $0.isUnreserved || $0 == "/" }
                ? $0 : "'" + $0.pieces(separatedBy: "'").joined(separator: "'\\''") + "'"
        }.joined(separator: " ")
    }
}

extension Option {
    fileprivate static let createModel: Option = Option(
        .importing, "create-model",
        "Also write content types that fit the files. An import replaces one that exists")
    fileprivate static let publish: Option = Option(
        .importing, "publish", "Mark entries and assets as published. By default they arrive as drafts")
}
