import RichTextModel
import RichTextRender
import RichTextSystem

/// A file for each entry and locale, with links between them and copies of the assets that they use.
///
///     let folder = try Folder(of: source, pipeline: pipeline)
///     try folder.forEachFile { path, bytes in try upload(bytes, to: path) }
///
/// Creating it only decides on the paths. Pages are rendered as they are handed over or written.
public struct Folder: Sendable {
    /// What goes into a folder, and under which names.
    public struct Options: Sendable {
        /// A template for the names of pages, such as `${locale}/${slug}`. By default it is the slug, else the id.
        public var name: String?
        /// Whether drafts and archived entries are published too.
        public var includesDrafts: Bool = false
        /// The files of `contentful space export --download-assets`, to copy those in use from.
        public var assetFolder: String?

        /// Creates the default options.
        public init() {}
    }

    /// What a file holds.
    enum Contents {
        case bytes(ByteBuffer)
        case copy(of: String)
    }

    let plan: FolderPlan
    let pipeline: Pipeline
    private let options: Options

    /// Plans the pages for the pipeline's selection, in all locales unless it names one.
    ///
    /// It throws `DocumentSelection.NoMatch`, or a `SettingError` for the template of names.
    public init(of source: RichTextSource, pipeline: Pipeline, options: Options = Options()) throws {
        plan = try FolderPlan(source, pipeline, options)
        self.pipeline = pipeline
        self.options = options
    }

    /// The paths of the pages within the folder.
    public var pagePaths: [String] { plan.pages.map(\.path) }

    /// How many entries were left out as drafts or as archived.
    package var skippedCount: Int { plan.skippedCount }

    /// Hands over each page and then each asset, in order and on the calling thread, and returns the findings.
    @discardableResult
    public func forEachFile(_ receive: (_ path: String, _ bytes: [UInt8]) throws -> Void) throws -> [Finding] {
        var findings: [Finding] = []
        try produce(
            { path, contents in
                switch contents {
                case .bytes(let bytes): (path, bytes.array)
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
        let links = FolderLinks(plan, assetFolder: options.assetFolder)
        let setting = Page.Setting(
            resources: plan.resources, configuration: pipeline.configuration, links: links)
        try Parallel.map(plan.pages, jobs: pipeline.jobs) { [pipeline] path, body in
            Result {
                var (page, bytes) = (Page(body, in: setting), ByteBuffer())
                page.path = path
                let findings = try pipeline.write(page) { bytes.append($0) }
                return (value: try process(path, .bytes(bytes)), findings: findings)
            }
        } consume: { result in
            try result.get().findings.forEach(report)
            try consume(result.get().value)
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
        if !plan.otherFields.isEmpty, pipeline.format.grouping != .standalone {
            let fields = plan.otherFields.prefix(10).joined(separator: ", ")
            report(
                Finding(.otherFields, "each file holds one field, which leaves out \(fields)", severity: .note))
        }
    }
}
