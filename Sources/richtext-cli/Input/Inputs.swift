import RichTextImport
import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSpace
import RichTextSystem

/// Reads a command's files. One that can't be read is reported, and the rest still count.
final class Inputs {
    /// What an input without documents must hold to be of use to the command.
    enum Need {
        case richText, contentModel, anyRecord

        func isMet(by resources: ResourceSet) -> Bool {
            switch self {
            case .richText: false
            case .contentModel: !resources.contentTypes.isEmpty
            case .anyRecord: resources.hasAnything
            }
        }
    }

    static let options: [Option] = [.from, .select, .with, .entry, .contentType, .field, .locale, .everything]

    let limits: Limits = Limits()
    let reporter: Reporter
    /// The files to read documents from, with `-` for standard input.
    private(set) var files: [String]
    /// The same as they were given, with folders among them.
    private var operands: [String] = []
    let job: Job
    /// Whether large files may be read with mmap. Set it only where one output is written, since that can
    /// still be discarded if a file turns out to have changed meanwhile.
    var usesMmap: Bool = false
    /// Whether the documents are to be stored in Contentful, so that simplified markup is worth a warning.
    var isForContentful: Bool = false

    var need: Need = .richText
    /// Whether a source without rich text has pages all the same.
    var hasPages: (RichTextSource) -> Bool = { _ in false }

    private let isWatched: Bool
    private let linkedFiles: [String]
    private let settingsFiles: [String]
    /// The folders whose files are no input even where they lie inside a folder of inputs: the output, and the templates.
    private let otherFolders: [String]
    let formats: [any SourceFormat]
    /// For each file that was found in a folder, its path below that.
    private var relativePaths: [String: String] = [:]
    private var fileRules: [String: FileRules] = [:]
    private let projects: GeneratorProjects = GeneratorProjects()
    private let chosenFormat: (any SourceFormat)?
    private var mappedFiles: [MappedFile] = []

    /// `files` are those to read, where they aren't the arguments' operands or else standard input.
    init(_ arguments: Arguments, files: [String]? = nil, reporter: Reporter) throws(UsageError) {
        self.reporter = reporter
        job = try Job(arguments)
        isWatched = arguments.has(.watch)
        self.files = files ?? (arguments.operands.isEmpty ? ["-"] : arguments.operands)
        linkedFiles = arguments.values(of: .with)
        settingsFiles = Settings.files(in: arguments)
        otherFolders = [arguments[.outDir], Settings.templateFolder(in: arguments)].compactMap {
            $0.map { Path.standardized($0) + "/" }
        }
        formats = job.readers
        chosenFormat = job.chosenReader

        if files == nil, arguments.operands.isEmpty, File.input.isTerminal {
            throw UsageError("no input: name a file or pipe one in (see richtext --help)")
        }
        if (self.files + linkedFiles).count(where: { $0 == "-" }) > 1 {
            throw UsageError("standard input can be read only once")
        }
        operands = self.files
    }

    var selection: DocumentSelection { job.selection }
    var hasFolders: Bool { !relativePaths.isEmpty }

    /// Puts the documents below each folder in its place. JSON counts only where it is all there is.
    func expandFolders() throws { files = try expanded(files) }

    func expanded(_ paths: [String]) throws -> [String] {
        try paths.flatMap { path -> [String] in
            guard FileStatus(path: path)?.isFolder ?? false else { return [path] }
            let folder = path.hasSuffix("/") ? path : path + "/"
            let contents = try ContentFolder(path)
            let markup = formats.filter { $0.name != ContentfulReader().name }.flatMap(\.suffixes)
            contents.note(forSuffixes: markup).map(reporter.report)
            let found = readableFiles(of: contents, at: folder)
            let documents = found.filter { format(of: $0).name != ContentfulReader().name }
            guard !found.isEmpty else { throw Failure("\(path): the folder has no Markdown, HTML or JSON") }
            for name in documents {
                relativePaths[folder + name] = name
                fileRules[folder + name] = contents.rules(for: name)
            }
            return (documents.isEmpty ? found : documents).map { folder + $0 }
        }
    }

    private func readableFiles(of contents: ContentFolder, at folder: String) -> [String] {
        let root = Path.standardized(folder) + "/"
        let excluded = otherFolders.filter { $0 != root && $0.hasPrefix(root) }
        return contents.files.filter { name in
            let isReadable = (chosenFormat.map { [$0] } ?? formats).contains {
                $0.suffixes.contains(Path.suffix(of: name))
            }
            return isReadable && !excluded.contains(where: (root + name).hasPrefix)
        }
    }

    /// The files that the command would read now, with those that were added to its folders.
    var currentPaths: [String] {
        (operands + linkedFiles + settingsFiles).flatMap { path in
            guard FileStatus(path: path)?.isFolder ?? false, let contents = try? ContentFolder(path) else {
                return [path]
            }
            return readableFiles(of: contents, at: path + "/").map { path + "/" + $0 }
        }
    }

    /// Every file that the command reads.
    var paths: [String] { files + linkedFiles + settingsFiles }

    /// The files that no output may replace.
    var protectedFiles: Set<FileStatus.Identity> {
        let statuses = paths.compactMap { $0 == "-" ? File.input.status : FileStatus(path: $0) }
        return Set(statuses.filter(\.isRegular).map(\.identity))
    }

    func format(of path: String) -> any SourceFormat { chosenFormat ?? formats.format(for: path) }

    /// A pipeline with the command's readers, selection and configuration.
    func pipeline(settings: Settings) -> Pipeline {
        job.pipeline(format: HTMLFormat(), configuration: settings.configuration)
    }

    /// All inputs as one pool. It is nil where they hold no document, which has then been reported.
    func read(_ paths: [String]? = nil) -> RichTextSource? {
        var collector = collectorWithLinkedFiles()
        for path in paths ?? files { add(path, as: format(of: path), to: &collector) }
        let source = finish(&collector, of: paths)
        // Freeing a whole space takes a tenth as long as reading it, and the end of the process does it at once.
        if !isWatched { _ = Unmanaged.passRetained(Monitor(source)) }
        return source
    }

    /// The files of `--with` alone, or nil if there are none.
    func readLinkedFiles() -> RichTextSource? {
        guard !linkedFiles.isEmpty else { return nil }
        var collector = collectorWithLinkedFiles()
        let source = collector.finish()
        report(source.findings)
        return source
    }

    func checkUnchanged() throws(Failure) {
        if let changed = mappedFiles.first(where: \.hasChanged) {
            throw Failure("\(changed.name) changed while it was being read")
        }
    }

    func collectorWithLinkedFiles() -> SourceCollector {
        var collector = SourceCollector(limits: limits)
        collector.jobs = job.jobs
        for path in linkedFiles { add(path, as: ContentfulReader(), to: &collector, resourcesOnly: true) }
        return collector
    }

    func report(_ findings: some Sequence<Finding>) {
        findings.worthReporting(isForContentful: isForContentful).forEach(reporter.report)
    }

    func finish(_ collector: inout SourceCollector, of paths: [String]? = nil) -> RichTextSource? {
        let source = collector.finish()
        report(source.findings)
        guard source.documents.isEmpty, !hasPages(source) else { return source }
        if need.isMet(by: source.resources) { return source }
        if source.isSync, reporter.errorCount == 0 {
            reporter.note("the sync has no new rich text")
            return source
        }
        if reporter.errorCount == 0 {
            var finding = collector.noRichText.finding
            if !source.entries.isEmpty {
                finding.message +=
                    "; --field NAME renders a long text, and --site and richtext view show whole pages"
            }
            if case let paths = paths ?? files, paths.count == 1 { finding.place.file = name(of: paths[0]) }
            reporter.report(finding)
        }
        return nil
    }

    private func name(of path: String) -> String {
        path != "-" ? path : files.count > 1 ? "standard input" : ""
    }

    private func add(
        _ path: String, as format: any SourceFormat, to collector: inout SourceCollector,
        resourcesOnly: Bool = false
    ) {
        if path.isWebAddress, FileStatus(path: path) == nil {
            // The query may hold a token.
            let message =
                "\(path.withoutQuery) is an address, and only files are read; save a space with richtext pull, or pipe a response in from curl"
            return collector.report(Finding(.unreadable, message, severity: .error))
        }
        if path != "-", FileStatus(path: path)?.size ?? 0 > limits.inputBytes {
            var finding = ReadingError.inputTooLarge(limits).finding
            finding.place.file = path
            return collector.report(finding)
        }
        do {
            var input = SourceInput(
                name: name(of: path), buffer: try bytes(of: path, limit: format.maximumBytes(within: limits)))
            input.relativePath = relativePaths[path]
            input.fileRules = try rules(for: path, as: format)
            collector.read(input, as: format, resourcesOnly: resourcesOnly)
        } catch {
            collector.report(Finding(.unreadable, "\(error)", severity: .error))
        }
    }

    /// One file by itself is rendered whatever its project says, so the search for that is spared.
    private func rules(for path: String, as format: any SourceFormat) throws -> FileRules {
        if let known = fileRules[path] { return known }
        let mayBeInProject = files.count > 1 && path != "-" && !(format is ContentfulReader)
        return mayBeInProject ? try projects.rules(forFileAt: path) : FileRules()
    }

    /// It gives one byte more than `limit` where the file is larger, so that its reader refuses it.
    private func bytes(of path: String, limit: Int) throws(SystemError) -> ByteBuffer {
        if path == "-" {
            var bytes = ByteBuffer()
            try File.input.read(into: &bytes, upTo: limit + 1)
            return bytes
        }
        guard usesMmap, let file = MappedFile(path, limit: limit) else {
            return try File.contents(of: path, limit: limit)
        }
        mappedFiles.append(file)
        return file.bytes
    }
}

extension Option {
    static let from: Option = Option(
        .input, "from", short: "f", value: .choice(Readers.all.map(\.name)),
        "The input's format: \(Readers.all.map(\.name).listed()). Default: by its extension, else JSON or JSON Lines"
    )
    static let select: Option = Option(
        .input, "select", value: .text("SELECTOR", suggestions: ["article", "main"]),
        "Of HTML, only the first element with this tag, #id or .class")
    static let with: Option = Option(
        .input, "with", value: .file, "More entries and assets to resolve links against. Can be repeated")
    static let entry: Option = Option(
        .input, "entry", value: .text("ID|SLUG"), "Only this entry, with its components")
    static let contentType: Option = Option(
        .input, "content-type", value: .text("ID"), "Only entries of this content type")
    static let field: Option = Option(.input, "field", value: .text("NAME"), "Only this field")
    static let locale: Option = Option(
        .input, "locale", value: .text("CODE"), "This locale, with its fallbacks. Default: the space's default")
    static let everything: Option = Option(
        .input, "all", "Every document: all locales, and linked entries too")
}
