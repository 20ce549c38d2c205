import RichTextModel
import RichTextRender
import RichTextSystem

/// Writes pages one after another to one output. They are rendered in parallel, and keep their order.
package struct PageStream {
    /// How much JSON one thread takes at a time. A page that is far larger is streamed alone.
    private static let batchSize: Int = 96 << 10

    private let pipeline: Pipeline
    private var checks: RunChecks = RunChecks(resources: ResourceSet())
    package private(set) var pageCount: Int = 0

    package init(_ pipeline: Pipeline) { self.pipeline = pipeline }

    /// Writes the selected documents. `isWhole` is false where the source is one chunk of a longer input.
    package mutating func write(
        _ source: RichTextSource, isWhole: Bool = true, emit: (ByteBuffer) throws -> Void,
        report: (Finding) -> Void
    ) throws {
        guard !source.documents.isEmpty else { return }
        let source = pipeline.configuration.prepared(source)
        let documents = try pipeline.selection.documents(in: source)
        if pageCount == 0 { pipeline.configuration.findings(for: source.resources).forEach(report) }
        checks = RunChecks(resources: source.resources)
        let pages = PageSeries(
            of: documents, in: source, pipeline, isWhole: isWhole, followsOthers: pageCount > 0)
        pageCount += pages.count
        var batches: [Range<Int>] = []
        var size = Self.batchSize
        for index in 0..<pages.count {
            let byteCount = pages.byteCount(at: index)
            if byteCount > 2 << 20 {
                try write(exchange(&batches, with: []), of: pages, emit: emit, report: report)
                size = Self.batchSize
                var page = pages.pages(at: index..<index + 1)[0]
                page.decodesAhead = pipeline.jobs > 1
                if pages.isSeparated(at: index) { try emit(ByteBuffer("\n".utf8)) }
                checks.pass(try pipeline.write(page, emit: emit), to: report)
                continue
            }
            let start = size >= Self.batchSize ? index : batches.removeLast().lowerBound
            batches.append(start..<index + 1)
            size = (start == index ? 0 : size) + byteCount
        }
        try write(batches, of: pages, emit: emit, report: report)
        guard isWhole else { return }
        if let note = noteOnOtherLocales(in: source, chosen: documents) { report(note) }
        if let note = RunChecks.noteOnSkippedEntries(in: source, selection: pipeline.selection) { report(note) }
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
                for (index, page) in zip(batch, series.pages(at: batch)) {
                    if series.isSeparated(at: index) { bytes.append(literal: "\n") }
                    result.append(try pipeline.write(page) { bytes.append($0) })
                }
                return (bytes, result)
            }
        } consume: {
            let (bytes, result) = try $0.get()
            try emit(bytes)
            checks.pass(result, to: report)
        }
    }

    /// Says so where entries are left out because their rich text is in other locales than the default.
    private func noteOnOtherLocales(in source: RichTextSource, chosen: [SourceDocument]) -> Finding? {
        var selection = pipeline.selection
        guard selection.locale == nil, !selection.includesAllLocales, source.resources.locales.all.count > 1
        else { return nil }
        selection.includesAllLocales = true
        let matching = (try? selection.documents(in: source)) ?? []
        let shown = Set(chosen.lazy.compactMap(\.entryID))
        let missing = Set(matching.lazy.compactMap(\.entryID).filter { !shown.contains($0) })
        guard !missing.isEmpty else { return nil }
        let entries = counted(missing.count, "entry", plural: "entries")
        return Finding(
            .otherLocales, "left out \(entries) with rich text only in other locales", severity: .note)
    }
}
