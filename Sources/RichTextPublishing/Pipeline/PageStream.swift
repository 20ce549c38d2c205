import RichTextModel
import RichTextRender
import RichTextSystem

/// Writes pages one after another to one output. They are rendered in parallel, and keep their order.
package struct PageStream {
    private typealias Batch = [(page: Page, isSeparated: Bool)]

    /// How much JSON one thread takes at a time. A page that is far larger is streamed alone.
    private static let batchSize: Int = 256 << 10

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
        let documents = pipeline.configuration.settingTitles(of: try pipeline.selection.documents(in: source))
        if pageCount == 0 { pipeline.configuration.findings(for: source.resources).forEach(report) }
        checks = RunChecks(resources: source.resources)

        var (batches, size) = ([Batch](), Self.batchSize)
        let shared = Page.Shared(resources: source.resources, configuration: pipeline.configuration)
        for var page in pages(of: documents, from: source, isWhole: isWhole, in: shared) {
            let isSeparated = pageCount > 0 && pipeline.format.grouping != .bare
            pageCount += 1
            if page.byteCount > Self.batchSize * 8 {
                try write(exchange(&batches, with: []), emit: emit, report: report)
                size = Self.batchSize
                page.decodesAhead = pipeline.jobs > 1
                if isSeparated { try emit(ByteBuffer("\n".utf8)) }
                checks.pass(try pipeline.write(page, emit: emit), to: report)
                continue
            }
            if size >= Self.batchSize {
                batches.append([])
                size = 0
            }
            batches[batches.count - 1].append((page, isSeparated))
            size += page.byteCount
        }
        try write(batches, emit: emit, report: report)
        guard isWhole else { return }
        if let note = noteOnOtherLocales(in: source, chosen: documents) { report(note) }
        if let note = RunChecks.noteOnSkippedEntries(in: source, selection: pipeline.selection) { report(note) }
    }

    private mutating func write(
        _ batches: [Batch], emit: (ByteBuffer) throws -> Void, report: (Finding) -> Void
    ) throws {
        try Parallel.map(batches, jobs: pipeline.jobs) { [pipeline] batch in
            Result {
                var (bytes, result) = (ByteBuffer(), PageResult())
                bytes.reserve(batch.reduce(0) { $0 + $1.page.byteCount } * 3 / 4)
                for (page, isSeparated) in batch {
                    if isSeparated { bytes.append(literal: "\n") }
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

    private func pages(
        of documents: [SourceDocument], from source: RichTextSource, isWhole: Bool, in shared: Page.Shared
    ) -> [Page] {
        let grouping = pipeline.format.grouping
        if grouping == .bare || (isWhole && documents.count == 1) {
            return documents.map { Page($0, in: shared) }
        }

        let isOneEntry = documents.allSatisfy {
            $0.entry != nil && $0.entryNumber == documents[0].entryNumber && $0.locale == documents[0].locale
        }
        if grouping == .standalone, isOneEntry {
            let all = source.documents.filter { $0.entryNumber == documents[0].entryNumber }
            let key = Page.bodyKey(
                among: all, defaultLocale: source.resources.locales.defaultLocale, pipeline.configuration)
            return [Page(documents.first { $0.fieldKey == key } ?? documents[0], in: shared)]
        }
        let titled = Page.Part.titled(documents, followsOthers: pageCount > 0)
        return (grouping == .titled ? titled : [titled.flatMap(\.self)]).map { Page(parts: $0, in: shared) }
    }

    /// Says so where entries are left out because their rich text is in other locales than the default.
    private func noteOnOtherLocales(in source: RichTextSource, chosen: [SourceDocument]) -> Finding? {
        var selection = pipeline.selection
        guard selection.locale == nil, !selection.includesAllLocales, source.resources.locales.all.count > 1
        else { return nil }
        selection.includesAllLocales = true
        let matching = (try? selection.documents(in: source)) ?? []
        let missing = Set(matching.compactMap(\.entryID)).subtracting(chosen.compactMap(\.entryID))
        guard !missing.isEmpty else { return nil }
        let entries = counted(missing.count, "entry", plural: "entries")
        return Finding(
            .otherLocales, "left out \(entries) with rich text only in other locales", severity: .note)
    }
}
