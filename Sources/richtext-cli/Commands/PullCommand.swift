import RichTextModel
import RichTextSpace
import RichTextSystem

extension Command {
    static let pull: Command = Command(
        name: "pull", synopsis: "--space ID [options] -o FILE",
        help: "Save a space from the Delivery or Preview API",
        options: [.space, .environment, .preview, .host, .assets, .output], run: PullCommand.run)
}

/// `richtext pull`: a whole space as one file, or the changes since the last pull into that file.
private enum PullCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard let space = arguments[.space], let path = arguments[.output], arguments.operands.isEmpty else {
            throw UsageError("pull needs --space ID and -o FILE, and takes no other file")
        }
        guard arguments[.host]?.isSafeOrigin ?? true else {
            throw UsageError("--host takes https://NAME, or http on loopback, with no path")
        }
        let variable = arguments.has(.preview) ? "CONTENTFUL_PREVIEW_ACCESS_TOKEN" : "CONTENTFUL_ACCESS_TOKEN"
        guard let token = environmentValue(variable)?.trimmed else {
            throw UsageError("pull needs the token in the variable \(variable)")
        }
        var puller = SpacePuller(space: space, token: token, transport: CurlTransport())
        puller.environment = arguments[.environment] ?? "master"
        puller.isPreview = arguments.has(.preview)
        puller.host = arguments[.host]

        // The file is opened first, so that a wrong path is known before a long wait.
        let file = try arguments.outputFile.map {
            try AtomicFile($0, followsLinks: true, temporaryFiles: Signals.temporaryFiles)
        }
        let isFile = FileStatus(path: path)?.isRegular ?? false
        let earlier =
            isFile ? try? PulledSpace(buffer: File.contents(of: path, limit: Limits().inputBytes)) : nil
        if earlier?.isExport ?? false {
            return reporter.error(
                "\(path) is an export, with drafts and fields that a pull can't fetch; name another file, or delete it first"
            )
        }
        let pulled = try puller.pull(updating: earlier) { reporter.progress("\($0) entries and assets") }
        try pulled.write { try file?.write(ByteBuffer($0.utf8)) ?? File.output.write($0) }
        try file?.commit()
        let contents =
            "\(counted(pulled.entryCount, "entry", plural: "entries")) and \(counted(pulled.assetCount, "asset"))"
        reporter.note(
            "\(path) has \(contents)"
                + (pulled.isUpdate ? ", after \(counted(pulled.fetchedCount, "change"))" : ""))

        if pulled.embargoedFileCount > 0 {
            let count = counted(pulled.embargoedFileCount, "file is", plural: "files are")
            reporter.note(
                "\(count) embargoed, and your server must sign each such address before a visitor can load it")
        }

        guard let folder = arguments[.assets] else { return }
        try Path.createFolders(folder)
        let (count, errors) = puller.downloadAssets(
            of: pulled, to: folder, temporaryFiles: Signals.temporaryFiles
        ) { reporter.progress("\($0) of \($1) files") }
        for error in errors { reporter.error(error) }
        reporter.note("downloaded \(counted(count, "file")) to \(folder)")
    }
}

extension Option {
    fileprivate static let space: Option = Option(
        .pulling, "space", value: .text("ID"), "The space. The token comes from CONTENTFUL_ACCESS_TOKEN")
    fileprivate static let environment: Option = Option(
        .pulling, "environment", value: .text("ID"), "The environment. Default: master")
    fileprivate static let preview: Option = Option(
        .pulling, "preview", "The latest drafts, with the token in CONTENTFUL_PREVIEW_ACCESS_TOKEN")
    fileprivate static let host: Option = Option(
        .pulling, "host", value: .text("URL"), "Another host, such as https://cdn.eu.contentful.com")
}
