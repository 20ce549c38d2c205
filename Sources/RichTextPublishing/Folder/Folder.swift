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
        /// The files of `contentful space export --download-assets`, to copy those in use from.
        public var assetFolder: String?

        /// Whether the input counts as all that there is, so that a directory loses the pages which it lacks.
        ///
        /// An export or a pull always does.
        public var prunes: Bool = false
        /// Whether writing to a directory goes on where it would throw `OverwriteRefused`.
        public var forces: Bool = false
        /// Makes the folder a whole site.
        public var site: Site?

        /// Creates the default options.
        public init() {}
    }

    let options: Options
    let earlier: EarlierFiles
    /// Whether its files are there to be edited and imported.
    let isLossless: Bool
    /// All the input, with what is withheld.
    private let source: RichTextSource
    private let layout: any FolderLayout
    private let plan: FolderPlan
    private let contents: any FolderContents
    private let pipeline: Pipeline

    /// The pipeline's selection, with an id where that had a slug.
    var selection: DocumentSelection { layout.selection }

    var extent: RichTextSource.Extent { source.extent }
    var space: String? { source.resources.homeSpace }

    /// Plans the pages for the pipeline's selection, in all locales unless it names one.
    ///
    /// It throws `DocumentSelection.NoMatch`, `UnpublishedEdits`, or a `SettingError` for the template of names.
    public init(of source: RichTextSource, pipeline: Pipeline, options: Options = Options()) throws {
        try self.init(
            of: source, pipeline: pipeline, options: options, record: FolderRecord(), foreignNames: [])
    }

    /// `record` and `foreignNames` tell what the directory holds that the folder is going to be written to.
    init(
        of source: RichTextSource, pipeline: Pipeline, options: Options, record: FolderRecord,
        foreignNames: Set<String>
    ) throws {
        let delivered = pipeline.admittedToFolder(source)
        // Hidden types have lossless files like any other.
        let configuration = pipeline.format.input.isForTeam ? ProjectConfiguration() : pipeline.configuration
        var earlier = EarlierFiles(record, source: delivered, configuration: configuration)
        earlier.foreignNames = foreignNames
        try EditTrial.run(on: delivered) { delivered in
            let trial = try Folder(admitted: delivered, pipeline: pipeline, options: options, earlier: earlier)
            try trial.produce({ _ in [Void]() }, consume: {}, report: { _ in })
        }
        try self.init(admitted: delivered, pipeline: pipeline, options: options, earlier: earlier)
        try checkThatSiteDoesNotShrink()
    }

    private init(
        admitted delivered: RichTextSource, pipeline: Pipeline, options: Options, earlier: EarlierFiles
    ) throws {
        layout =
            try options.site?.layout(for: delivered, pipeline: pipeline)
            ?? PlainLayout(delivered, pipeline: pipeline, name: options.name)
        do {
            plan = try FolderPlan(layout, earlier: earlier, prunes: options.prunes)
        } catch let error as DocumentSelection.NoMatch {
            throw pipeline.errorOnWithheld(from: delivered) ?? error
        }
        contents = layout.contents(for: plan)
        self.pipeline = pipeline
        source = delivered.whole
        self.options = options
        self.earlier = earlier
        isLossless = pipeline.format.input.coversEveryEntry
    }

    /// A site's lists, feed and sitemap are made anew from the input, so they would lose the pages that it lacks.
    private func checkThatSiteDoesNotShrink() throws(OverwriteRefused) {
        guard options.site != nil, extent == .partial, !options.forces else { return }
        let planned = Set(pagePaths.map(\.withoutSuffix))
        let missing = earlier.absentPages.filter { !planned.contains($0.withoutSuffix) }
        guard !missing.isEmpty else { return }
        let cause =
            "nothing was written, because the input is only a part of the content, and the site has more"
        throw OverwriteRefused(.partialInput, cause, paths: missing)
    }

    /// The paths of the pages within the folder.
    var pagePaths: [String] { plan.pages.map(\.path) }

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
        _ process: @escaping @Sendable ([FolderFile]) throws -> [Value],
        consume: (Value) throws -> Void, report: (Finding) -> Void
    ) throws {
        let resources = layout.source.resources
        let assetFolder = options.assetFolder.map { AssetFolder($0, resources: resources) }
        let links = FolderLinks(plan, contents: contents, assetFolder: assetFolder)
        let relinker = FileRelinker(of: source, plan: plan, contents: contents, links: links)
        let shared = Page.Shared(
            layout.context, configuration: pipeline.configuration, links: links,
            marksStatus: options.site == nil && pipeline.format.input.marksStatus)
        pipeline.configuration.findings(for: resources).forEach(report)
        plan.findings.forEach(report)

        var checks = RunChecks(resources: resources)
        try Parallel.map(plan.batches, jobs: pipeline.jobs) { batch in
            Result {
                var pages: [(files: [FolderFile], result: PageResult)] = []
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
            Result { try process([file.make()]) }
        } consume: {
            try $0.get().forEach(consume)
        }

        for (address, copy) in links.usedAssets {
            if let copy {
                try process([FolderFile(path: copy.path, contents: .copy(of: copy.source), role: .asset)])
                    .forEach(consume)
            } else if let assetFolder {
                report(assetFolder.finding(for: address))
            }
        }
        layout.source.notesOnWithheld.forEach(report)
        contents.findings(after: checks).forEach(report)
    }

    /// A page's own file, and those that are written beside it.
    private func render(_ planned: FolderPlan.PlacedPage, relinker: FileRelinker, in shared: Page.Shared)
        throws
        -> (files: [FolderFile], result: PageResult)
    {
        var result = PageResult()
        let relinked = relinker.relinked(planned.body, at: planned.path, reportingTo: &result.findings)
        var page = Page(relinked, at: planned.path, in: shared)
        let format = pipeline.format
        page.showsOtherFields =
            options.site == nil && !format.writesAllFields && !format.input.isStored && selection.field == nil
        var bytes = ByteBuffer()
        result.append(try pipeline.write(page, by: contents.write) { bytes.append($0) })
        let written = [(planned.path, bytes)] + exchange(&result.companions, with: [])
        let files = written.map {
            FolderFile(
                path: $0, contents: .bytes($1), role: relinked.subject == .list ? .list : .page, body: relinked)
        }
        return (files, result)
    }
}

extension String {
    /// A page and its copy in Markdown differ only in that.
    fileprivate var withoutSuffix: Substring { dropLast(suffix(after: ".")?.count ?? 0) }
}
