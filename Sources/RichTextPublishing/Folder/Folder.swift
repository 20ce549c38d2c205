import RichTextModel
import RichTextRender
import RichTextSystem

/// A file for each entry and locale, with links between them and copies of the assets that they use.
///
///     let folder = try Folder(of: source, pipeline: pipeline)
///     try folder.forEachFile { path, bytes in try upload(bytes, to: path) }
///
/// It holds only what Contentful's Delivery API would serve. Creating it only decides on the paths.
/// Pages are rendered as they are handed over or written.
public struct Folder: Sendable {
    /// What goes into a folder, and under which names.
    public struct Options: Sendable {
        /// A template for the names of pages, such as `${locale}/${slug}`. By default it is the slug, else the id.
        public var name: String?
        /// Whether drafts, draft locales and archived items are published too.
        public var includesDrafts: Bool = false
        /// The files of `contentful space export --download-assets`, to copy those in use from.
        public var assetFolder: String?

        /// Whether writing to a directory removes the files of earlier runs that this one doesn't write.
        public var prunes: Bool = false

        /// Makes the folder a whole site. Writing that to a directory leaves the files alone that someone has changed.
        public var site: Site?

        /// Creates the default options.
        public init() {}
    }

    /// What a file holds.
    enum FileContents {
        case bytes(ByteBuffer, body: SourceDocument?)
        case copy(of: String)
    }

    typealias File = (path: String, contents: FileContents)

    /// All the input, with what is withheld.
    private let source: RichTextSource
    private let layout: any FolderLayout
    private let plan: FolderPlan
    private let contents: any FolderContents
    private let pipeline: Pipeline
    private let options: Options

    /// The pipeline's selection, with an id where that had a slug.
    var selection: DocumentSelection { layout.selection }

    /// Plans the pages for the pipeline's selection, in all locales unless it names one.
    ///
    /// It throws `DocumentSelection.NoMatch`, or a `SettingError` for the template of names.
    public init(of source: RichTextSource, pipeline: Pipeline, options: Options = Options()) throws {
        try self.init(of: source, pipeline: pipeline, options: options, earlier: FolderRecord())
    }

    init(of source: RichTextSource, pipeline: Pipeline, options: Options, earlier: FolderRecord) throws {
        let delivered = pipeline.configuration.prepared(source).delivered(
            includingDrafts: options.includesDrafts)
        layout =
            try options.site?.layout(for: delivered, pipeline: pipeline)
            ?? PlainLayout(delivered, pipeline: pipeline, name: options.name)
        do {
            plan = try FolderPlan(layout, earlier: earlier, prunes: options.prunes)
        } catch let error as DocumentSelection.NoMatch {
            func matches(_ source: RichTextSource) -> Bool {
                (try? pipeline.documents(in: source, rules: pipeline.pageRules)) != nil
            }
            guard matches(source), !matches(delivered) else { throw error }
            throw DocumentSelection.NoMatch(
                description: "the Delivery API would withhold all that is selected; " + error.description)
        }
        contents = layout.contents(for: plan)
        var writing = pipeline
        writing.format = contents.format
        self.pipeline = writing
        self.source = source
        self.options = options
    }

    /// The paths of the pages within the folder.
    public var pagePaths: [String] { plan.pages.map(\.path) }

    /// Hands over each page and then each asset, in order and on the calling thread, and returns the findings.
    @discardableResult
    public func forEachFile(_ receive: (_ path: String, _ bytes: [UInt8]) throws -> Void) throws -> [Finding] {
        var findings: [Finding] = []
        try produce(
            { files in try files.map { (path: $0.path, bytes: try $0.contents.bytes().array) } },
            consume: { try receive($0.path, $0.bytes) }, report: { findings.append($0) })
        return findings
    }

    /// Makes the files and runs `process` on a few at a time, in parallel. `consume` gets the results in order.
    func produce<Value: Sendable>(
        _ process: @escaping @Sendable ([File]) throws -> [Value],
        consume: (Value) throws -> Void, report: (Finding) -> Void
    ) throws {
        let resources = layout.source.resources
        let assetFolder = options.assetFolder.map { AssetFolder($0, resources: resources) }
        let links = FolderLinks(plan, contents: contents, assetFolder: assetFolder)
        let relinker = FileRelinker(of: source, plan: plan, contents: contents, links: links)
        let shared = Page.Shared(
            resources: resources, configuration: pipeline.configuration, rules: layout.rules, links: links)
        pipeline.configuration.findings(for: resources).forEach(report)
        plan.findings.forEach(report)

        var checks = RunChecks(resources: resources)
        try Parallel.map(plan.batches, jobs: pipeline.jobs) { batch in
            Result {
                var pages: [(files: [File], result: PageResult)] = []
                // The pages before one that fails are written all the same.
                let ending = Result {
                    for planned in batch { pages.append(try render(planned, relinker: relinker, in: shared)) }
                }
                return (try process(pages.flatMap(\.files)), pages.map(\.result), ending)
            }
        } consume: {
            let (values, results, ending) = try $0.get()
            for result in results { checks.pass(result, to: report) }
            try values.forEach(consume)
            try ending.get()
        }

        try Parallel.map(contents.otherFiles(shared: shared), jobs: pipeline.jobs) { file in
            Result { try process([(file.path, file.contents())]) }
        } consume: {
            try $0.get().forEach(consume)
        }

        for (address, copy) in links.usedAssets {
            if let copy {
                try process([(copy.path, .copy(of: copy.source))]).forEach(consume)
            } else if let assetFolder {
                report(assetFolder.finding(for: address))
            }
        }
        if !options.includesDrafts, let warning = checks.warningOnUnpublishedEdits { report(warning) }
        layout.source.findings.forEach(report)
        contents.findings(after: checks).forEach(report)
    }

    /// A page's own file, and those that are written beside it.
    private func render(_ planned: FolderPlan.PlannedPage, relinker: FileRelinker, in shared: Page.Shared)
        throws
        -> (files: [File], result: PageResult)
    {
        var result = PageResult()
        let relinked = relinker.relinked(planned.body, at: planned.path, reportingTo: &result.findings)
        let body = shared.titled([relinked])[0]
        var page = Page(body, in: shared)
        page.path = planned.path
        var bytes = ByteBuffer()
        result.append(try pipeline.write(page) { bytes.append($0) })
        let written = [(planned.path, bytes)] + exchange(&result.companions, with: [])
        return (written.map { ($0, .bytes($1, body: body)) }, result)
    }
}

extension Folder.FileContents {
    fileprivate func bytes() throws -> ByteBuffer {
        switch self {
        case .bytes(let bytes, _): bytes
        case .copy(let source): try File.contents(of: source, limit: .max - 1)
        }
    }
}
