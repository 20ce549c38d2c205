import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

extension Command {
    static let render: Command = Command(
        name: "", synopsis: "[options] [FILE...]", help: "Render. With no FILE, or with -, read standard input",
        options: Inputs.options + [.edits, .drafts, .to, .output] + FolderOutput.options + [.jsonl, .chunks]
            + TerminalSetup.options
            + Settings.options + [.watch] + Option.forMarkup,
        ignoredOptions: [.json]
    ) { arguments, reporter in
        if arguments.has(.json) {
            throw UsageError(
                "--json goes with list, validate, check and diff; to render as JSON, use --to json or --jsonl")
        }
        if arguments.has(.watch), arguments.outputFile == nil, !arguments.has(.outDir) {
            throw UsageError("--watch goes with view, --output or --out-dir")
        }
        try RenderCommand.run(arguments, reporter: reporter)
    }
}

/// `richtext`: renders to standard output, a file or a folder, once or whenever the input changes.
struct RenderCommand {
    private let arguments: Arguments
    private let inputs: Inputs
    private let folder: FolderOutput?
    private let terminal: TerminalSetup?
    private var pipeline: Pipeline

    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard arguments.has(.watch) else { return try RenderCommand(arguments, reporter: reporter).render() }
        var watcher = try Watcher(Inputs(arguments, reporter: reporter), arguments)
        while true {
            reporter.reset()
            do {
                try RenderCommand(arguments, reporter: reporter).render()
                if let path = arguments.outputFile, !reporter.hasFailed { reporter.note("wrote \(path)") }
            } catch let error as UsageError {
                // No change to a file mends the command line.
                throw error
            } catch {
                reporter.error(error)
            }
            reporter.flush(isLast: true)
            while !watcher.hasChanged() { _ = File.readable(among: [], within: Watcher.interval) }
        }
    }

    private init(_ arguments: Arguments, reporter: Reporter) throws {
        self.arguments = arguments
        inputs = try Inputs(arguments, reporter: reporter)
        var folder = try FolderOutput(arguments)
        try inputs.expandFolders()
        let settings = try Settings(arguments)
        var job = inputs.job
        job.chosenFormat = Self.format(of: job, arguments)
        job.writesLines = arguments.has(.jsonl)
        job.isForFile = arguments.outputFile != nil && !job.writesLines
        // Links between the files may lead to their headings.
        job.rendering.headingAnchors = folder != nil && inputs.hasFolders

        if job.format == .terminal {
            let isPlainOutput = arguments.outputFile == nil && folder == nil && !job.writesLines
            terminal = try TerminalSetup(
                arguments, settings, inputs, for: isPlainOutput ? .standardOutput : .elsewhere)
            job.terminal = terminal?.renderer
        } else {
            terminal = nil
            folder?.options.assetFolder = settings.assetFolder
        }
        self.folder = folder
        do { pipeline = try job.pipeline(configuration: settings.configuration) } catch {
            throw UsageError(error)
        }

        let isForContentful = pipeline.format.input.isStored
        inputs.usesMmap = folder == nil
        inputs.isForContentful = isForContentful
        inputs.hasPages = { [pipeline] in pipeline.findsPages(in: $0) }
    }

    /// A folder is for a site or an index, so it gets Markdown unless it is told otherwise.
    private static func format(of job: Job, _ arguments: Arguments) -> Job.Format {
        if let site = arguments[.site] { return site == "html" ? .html : .markdown }
        if job.chosenFormat != nil || job.chunkLength != nil { return job.format }
        let suffix = (arguments.outputFile ?? arguments[.nameTemplate]).map(Path.suffix) ?? ""
        if let named = Job.Format.allCases.first(where: { $0.suffixes.contains(suffix) }) { return named }
        let readsMarkdown = arguments.operands.contains {
            Job.Format.markdown.suffixes.contains(Path.suffix(of: $0))
        }
        return arguments.has(.outDir) || (job.isLossless && !readsMarkdown) ? .markdown : .terminal
    }

    private func render() throws {
        if let folder { return try folder.write(inputs, through: pipeline) }
        var output = try Output(arguments, of: inputs)
        output.setsBidiMode = terminal?.setsBidiMode ?? false
        var stream = PageStream(pipeline)
        func write(_ source: RichTextSource, isWhole: Bool) throws {
            prefetchPictures(in: source)
            try stream.write(
                source, isWhole: isWhole, emit: { try output.write($0) }, report: inputs.reporter.report)
            inputs.reporter.flush()
        }

        if [.bare, .titled].contains(pipeline.format.grouping) {
            // The selection needs a match in only one chunk.
            var mismatch: DocumentSelection.NoMatch?
            try inputs.readInChunks(answersAtOnce: arguments.has(.jsonl) || arguments.has(.chunks)) {
                source, isWhole in
                do { try write(source, isWhole: isWhole) } catch let error as DocumentSelection.NoMatch {
                    mismatch = error
                }
            }
            if let mismatch, stream.pageCount == 0 { throw mismatch }
        } else if let source = inputs.read() {
            try write(source, isWhole: true)
        }
        try output.finish()
    }

    private func prefetchPictures(in source: RichTextSource) {
        guard let pictures = terminal?.pictures, var renderer = terminal?.renderer,
            let documents = try? pipeline.documents(in: source, rules: pipeline.pageRules).selected
        else { return }
        pipeline.configuration.install(in: &renderer, rules: pipeline.pageRules)
        let rules = renderer.configuration.pageRules
        pictures.prefetch(
            parts: documents.flatMap { $0.partsOfPage(in: source.resources, rules: rules) },
            resources: source.resources, renderer: renderer)
    }
}

extension Option {
    static let to: Option = Option(
        .output, "to", short: "t", value: .choice(Job.Format.allCases.map(\.rawValue)),
        "The format. Default: by the output's extension, else terminal, or markdown for a folder")
    static let chunks: Option = Option(
        .output, "chunks", value: .number(1...100_000_000),
        "JSON Lines of passages of at most N characters, as text or Markdown, for a search index")
    static let jsonl: Option = Option(
        .output, "jsonl",
        "A line of JSON for each document, with its entry, contentType, field, locale, title and output")
}
