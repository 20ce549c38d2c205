import RichTextModel
import RichTextRender

/// Writes pages one after another to one output. They are rendered in parallel, and keep their order.
package struct PageStream {
    /// How much JSON one thread takes at a time.
    private static let batchSize: Int = 128 << 10
    /// A page of more JSON than this is streamed alone, so that its output is never held whole.
    private static let largestBatchedPage: Int = 2 << 20

    private let pipeline: Pipeline
    private let rules: PageRules
    private var checks: RunChecks = RunChecks(resources: ResourceSet())
    package private(set) var pageCount: Int = 0

    package init(_ pipeline: Pipeline) {
        self.pipeline = pipeline
        rules = pipeline.pageRules
    }

    /// Writes the selected documents. `isWhole` is false where the source is one chunk of a longer input.
    package mutating func write(
        _ original: RichTextSource, isWhole: Bool = true, emit: (ByteBuffer) throws -> Void,
        report: (Finding) -> Void
    ) throws {
        let source = pipeline.admitted(original)
        try EditTrial.run(on: source) { source in
            var trial = self
            try trial.write(admitted: source, isWhole: isWhole, emit: { _ in }, report: { _ in })
        }
        let countBefore = pageCount
        do {
            try write(admitted: source, isWhole: isWhole, emit: emit, report: report)
        } catch let error as DocumentSelection.NoMatch {
            throw pipeline.errorOnWithheld(from: source) ?? error
        }
        if pageCount == countBefore, let error = pipeline.errorOnWithheld(from: source) { throw error }
        if pipeline.selection.entry == nil { source.notesOnWithheld.forEach(report) }
    }

    private mutating func write(
        admitted: RichTextSource, isWhole: Bool, emit: (ByteBuffer) throws -> Void, report: (Finding) -> Void
    ) throws {
        guard !admitted.documents.isEmpty || pipeline.findsPages(in: admitted) else { return }
        let (source, documents) = try pipeline.documents(in: admitted, rules: rules)
        if pageCount == 0 { pipeline.configuration.findings(for: source.resources).forEach(report) }
        checks = RunChecks(resources: source.resources)
        let shared = Page.Shared(
            PageContext(resources: source.resources, rules: rules), configuration: pipeline.configuration,
            marksStatus: pipeline.format.input.marksStatus)
        let pages = PageSeries(
            of: documents, in: shared, as: pipeline.format, isWhole: isWhole, followsOthers: pageCount > 0)
        pageCount += pages.count
        try write(pages, emit: emit, report: report)

        if pipeline.format.input.isStored { RunChecks.noteOnDrafts(among: documents).map(report) }
        guard isWhole else { return }
        let selection = try pipeline.selection.resolvingSlug(in: source)
        if let note = RunChecks.noteOnOtherLocales(in: source, selection: selection, written: documents) {
            report(note)
        }
        if let note = checks.noteOnSkippedEntries(in: source, selection: selection) { report(note) }
    }

    private mutating func write(
        _ pages: PageSeries, emit: (ByteBuffer) throws -> Void, report: (Finding) -> Void
    ) throws {
        var batches: [Range<Int>] = []
        var lastBatchSize = 0
        for index in 0..<pages.count {
            let byteCount = pages.byteCount(at: index)
            if byteCount > Self.largestBatchedPage {
                try write(exchange(&batches, with: []), of: pages, emit: emit, report: report)
                var page = pages.pages(at: index..<index + 1)[0]
                page.decodesAhead = pipeline.jobs > 1
                if pages.isSeparated(at: index) { try emit(ByteBuffer("\n".utf8)) }
                checks.pass(try pipeline.write(page, by: pipeline.format.write, emit: emit), to: report)
            } else if let last = batches.last, lastBatchSize < Self.batchSize {
                batches[batches.count - 1] = last.lowerBound..<index + 1
                lastBatchSize += byteCount
            } else {
                batches.append(index..<index + 1)
                lastBatchSize = byteCount
            }
        }
        try write(batches, of: pages, emit: emit, report: report)
    }

    private mutating func write(
        _ batches: [Range<Int>], of series: PageSeries, emit: (ByteBuffer) throws -> Void,
        report: (Finding) -> Void
    ) throws {
        try Parallel.map(batches, jobs: pipeline.jobs) { [pipeline] batch in
            Result {
                var bytes = ByteBuffer()
                var result = PageResult()
                bytes.reserve(batch.reduce(0) { $0 + series.byteCount(at: $1) } * 3 / 4)
                let pages = series.pages(at: batch)
                let format = pipeline.format.prepared(forPagesLike: pages[0])
                for (index, page) in zip(batch, pages) {
                    if series.isSeparated(at: index) { bytes.append(literal: "\n") }
                    result.append(try pipeline.write(page, by: format.write) { bytes.append($0) })
                }
                return (bytes, result)
            }
        } consume: {
            let (bytes, result) = try $0.get()
            try emit(bytes)
            checks.pass(result, to: report)
        }
    }
}
