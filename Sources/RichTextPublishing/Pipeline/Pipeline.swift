import RichTextImport
import RichTextModel
import RichTextRender

/// The whole way from bytes to pages: read, select, transform and write.
///
///     var format = HTMLFormat()
///     format.options.isStandalone = true
///     var page: [UInt8] = []
///     let findings = try Pipeline(format: format).run([SourceInput(bytes: response)], to: &page)
///
/// The `richtext` program is this pipeline with options, so both make the same bytes. Running changes
/// nothing in a pipeline, and any number of tasks can share one.
public struct Pipeline: Sendable {

    /// The readers. An input goes to the one that has its name's extension, or else to the first.
    ///
    /// The one for `md` reads Markdown fields too.
    public var sourceFormats: [any SourceFormat] = Readers.all
    /// Which documents are written.
    public var selection: DocumentSelection = DocumentSelection()
    /// The changes to make to each document, in order. The rich text of embedded entries isn't changed.
    public var transforms: [any DocumentTransform] = []
    /// How pages are written.
    public var format: any PageFormat
    /// How content types are shown.
    public var configuration: ProjectConfiguration
    /// The bounds on reading. Those on rendering are in each renderer's configuration.
    public var limits: Limits = Limits()
    /// How many threads read and render. The output is the same for any number.
    public var jobs: Int = 1

    /// What it lets through beside what the source's own gate does.
    package var gate: Gate = Gate()

    /// Creates a pipeline.
    public init(format: any PageFormat, configuration: ProjectConfiguration = ProjectConfiguration()) {
        self.format = format
        self.configuration = configuration
    }

    /// Reads the inputs as one pool, and writes the selected documents.
    ///
    /// It throws before any output where an input can't be read or holds no rich text (`ReadingError`), where
    /// the selection matches nothing (`DocumentSelection.NoMatch`), or where readers would get `UnpublishedEdits`.
    @discardableResult
    public func run(_ inputs: [SourceInput], to sink: inout some OutputSink) throws -> [Finding] {
        let source = try read(inputs)
        return try source.findings + write(source, to: &sink)
    }

    /// Reads the inputs as one pool. To go on after a bad input, use a `SourceCollector`.
    public func read(_ inputs: [SourceInput]) throws(ReadingError) -> RichTextSource {
        var collector = SourceCollector(limits: limits)
        collector.jobs = jobs
        for input in inputs {
            collector.read(input, as: sourceFormats.format(for: input.name))
            if let error = collector.firstError { throw error }
        }
        let source = collector.finish()
        guard !source.documents.isEmpty || source.isSync || findsPages(in: source) else {
            throw collector.noRichText
        }
        return source.asHandedOut
    }

    /// Writes the selected documents of a source in chunks, and returns what was found on the way.
    @discardableResult
    public func write(_ source: RichTextSource, to sink: inout some OutputSink) throws -> [Finding] {
        var stream = PageStream(self)
        var findings: [Finding] = []
        try stream.write(source, emit: { try sink.write($0.array) }, report: { findings.append($0) })
        return findings
    }

    /// Transforms a page, and has `writer` write it.
    func write(
        _ page: consuming Page, by writer: (Page, inout PageOutput) throws -> Void,
        emit: (ByteBuffer) throws -> Void
    ) throws -> PageResult {
        for case .document(let document) in page.items where document.record?.isRefused ?? false {
            if let entry = document.entry, let refusal = page.resources.admit(entry) { throw refusal }
        }
        let standsAlone = format.grouping == .standalone || page.shared.links?.siteMap != nil
        let hasOtherFields = standsAlone || page.isComposed || page.showsOtherFields
        var result = PageResult(findings: page.apply(transforms, toOtherFields: hasOtherFields))
        let transformed = consume page
        result.append(try PageOutput.writing(to: emit) { try writer(transformed, &$0) })
        if let failure = result.failure { throw failure }
        if result.isRendered {
            result.shown.insert(contentsOf: RunChecks.entriesToCheck(on: transformed), at: 0)
        }
        return result
    }
}
