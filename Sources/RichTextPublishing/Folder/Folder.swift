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
    enum Contents {
        case bytes(ByteBuffer, body: SourceDocument?)
        case copy(of: String)
    }

    private let source: RichTextSource
    private let plan: FolderPlan
    private let pipeline: Pipeline
    private let options: Options
    private let site: SiteMap?

    /// Plans the pages for the pipeline's selection, in all locales unless it names one.
    ///
    /// It throws `DocumentSelection.NoMatch`, or a `SettingError` for the template of names.
    public init(of source: RichTextSource, pipeline: Pipeline, options: Options = Options()) throws {
        try self.init(of: source, pipeline: pipeline, options: options, earlier: FolderRecord())
    }

    init(of source: RichTextSource, pipeline: Pipeline, options: Options, earlier: FolderRecord) throws {
        let delivered = pipeline.configuration.prepared(source).delivered(
            includingDrafts: options.includesDrafts)
        var writing = pipeline
        if let site = options.site {
            self.source = delivered.pages(pipeline.configuration)
            writing.format = SiteFormat(generator: site.generator)
            writing.configuration = pipeline.configuration.withoutAddresses
            writing.selection.includesLinked = true
        } else {
            // An import would take such a body for rich text.
            self.source =
                pipeline.format is LosslessFormat
                ? delivered : delivered.withConfiguredBodies(pipeline.configuration)
        }
        do {
            plan = try FolderPlan(self.source, writing, options, earlier: earlier)
        } catch let error
            as DocumentSelection.NoMatch
        {
            guard (try? pipeline.selection.documents(in: source)) != nil else { throw error }
            throw DocumentSelection.NoMatch(
                description: "the Delivery API would withhold all that is selected; " + error.description)
        }
        site = options.site.map { [plan] in
            SiteMap($0, plan: plan, resources: delivered.resources, pipeline: pipeline)
        }
        if let site { writing.format = SiteFormat(generator: site.site.generator, site: site) }
        self.pipeline = writing
        self.options = options
    }

    /// The paths of the pages within the folder.
    public var pagePaths: [String] { plan.pages.map(\.path) }

    /// Hands over each page and then each asset, in order and on the calling thread, and returns the findings.
    @discardableResult
    public func forEachFile(_ receive: (_ path: String, _ bytes: [UInt8]) throws -> Void) throws -> [Finding] {
        var findings: [Finding] = []
        try produce(
            { path, contents in
                switch contents {
                case .bytes(let bytes, _): (path, bytes.array)
                case .copy(let source): (path, try File.contents(of: source, limit: .max - 1).array)
                }
            }, consume: { try receive($0.0, $0.1) }, report: { findings.append($0) })
        return findings
    }

    /// Makes each file and runs `process` on it, in parallel. `consume` gets the results in order.
    func produce<Value: Sendable>(
        _ process: @escaping @Sendable (_ path: String, Contents) throws -> Value,
        consume: (Value) throws -> Void, report: (Finding) -> Void
    ) throws {
        let links = FolderLinks(plan, assetFolder: options.assetFolder, site: site)
        let shared = Page.Shared(
            resources: source.resources, configuration: pipeline.configuration, links: links)
        pipeline.configuration.findings(for: source.resources).forEach(report)
        plan.findings.forEach(report)
        var checks = RunChecks(resources: source.resources)
        try Parallel.map(plan.pages, jobs: pipeline.jobs) { [pipeline] path, body in
            Result {
                let body = pipeline.configuration.settingTitle(of: links.relinked(body, at: path))
                var page = Page(body, in: shared)
                var bytes = ByteBuffer()
                page.path = path
                let result = try pipeline.write(page) { bytes.append($0) }
                return (try process(path, .bytes(bytes, body: body)), result)
            }
        } consume: {
            let (value, result) = try $0.get()
            checks.pass(result, to: report)
            try consume(value)
        }

        if let site {
            // A page of the input's own, such as an index, comes first.
            let files = site.site.generator.otherFiles(of: site, shared: shared).filter {
                site.items[$0.path] == nil
            }
            try Parallel.map(files, jobs: pipeline.jobs) { file in
                Result { try process(file.path, .bytes(ByteBuffer(file.text().utf8), body: nil)) }
            } consume: {
                try consume($0.get())
            }
            if site.site.kind == .html, site.site.baseURL == nil {
                report(
                    Finding(
                        .noBaseURL, "without the site's address, there is no sitemap and no feed",
                        severity: .note))
            }
        }
        for (address, copy) in links.usedAssets {
            if let copy {
                try consume(process(copy.path, .copy(of: copy.source)))
            } else {
                report(
                    Finding(
                        .assetNotCopied,
                        "\(address) is not in \(options.assetFolder ?? ""), so it stays a remote address"))
            }
        }
        if !options.includesDrafts, case let edited = checks.editedEntries.uniqued(), !edited.isEmpty {
            let count = counted(edited.count, "entry holds", plural: "entries hold")
            report(
                Finding(
                    .unpublishedEdits,
                    "\(count) unpublished edits in place of the published text: \(edited.joined(separator: ", "))"
                ))
        }
        source.findings.forEach(report)
        if site == nil, let note = RunChecks.noteOnSkippedEntries(in: source, selection: pipeline.selection) {
            report(note)
        }
        if !plan.otherFields.isEmpty, pipeline.format.grouping != .standalone,
            !(pipeline.format is LosslessFormat)
        {
            let fields = plan.otherFields.listed(atMost: 10)
            report(
                Finding(.otherFields, "each file holds one field, which leaves out \(fields)", severity: .note))
        }
    }
}
