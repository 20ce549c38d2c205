import RichTextModel
import RichTextRender
import RichTextSystem

/// Writes pages one after another to one output. They are rendered in parallel, and keep their order.
package struct PageStream {
    private typealias Batch = [(page: Page, isSeparated: Bool)]

    /// How much JSON one thread takes at a time. A page that is far larger is streamed alone.
    private static let batchSize: Int = 256 << 10

    private let pipeline: Pipeline
    package private(set) var pageCount: Int = 0

    package init(_ pipeline: Pipeline) { self.pipeline = pipeline }

    /// Writes the selected documents. `isWhole` is false where the source is one chunk of a longer input.
    package mutating func write(
        _ source: RichTextSource, isWhole: Bool = true, emit: (ByteBuffer) throws -> Void,
        report: (Finding) -> Void
    ) throws {
        let documents = pipeline.configuration.settingTitles(of: try pipeline.selection.documents(in: source))
        if isWhole, let note = noteOnOtherLocales(in: source, chosen: documents) { report(note) }

        var (batches, size) = ([Batch](), Self.batchSize)
        let setting = Page.Setting(resources: source.resources, configuration: pipeline.configuration)
        for var page in pages(of: documents, isWhole: isWhole, in: setting) {
            let isSeparated = pageCount > 0 && pipeline.format.grouping != .bare
            pageCount += 1
            if page.byteCount > Self.batchSize * 8 {
                try write(exchange(&batches, with: []), emit: emit, report: report)
                size = Self.batchSize
                page.decodesAhead = pipeline.jobs > 1
                if isSeparated { try emit(ByteBuffer("\n".utf8)) }
                try pipeline.write(page, emit: emit).forEach(report)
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
    }

    private func write(_ batches: [Batch], emit: (ByteBuffer) throws -> Void, report: (Finding) -> Void) throws
    {
        try Parallel.map(batches, jobs: pipeline.jobs) { [pipeline] batch in
            Result {
                var bytes = ByteBuffer()
                bytes.reserve(batch.reduce(0) { $0 + $1.page.byteCount } * 3 / 4)
                let findings = try batch.flatMap { page, isSeparated in
                    if isSeparated { bytes.append(literal: "\n") }
                    return try pipeline.write(page) { bytes.append($0) }
                }
                return (bytes: bytes, findings: findings)
            }
        } consume: { result in
            try emit(result.get().bytes)
            try result.get().findings.forEach(report)
        }
    }

    private func pages(of documents: [SourceDocument], isWhole: Bool, in setting: Page.Setting) -> [Page] {
        let grouping = pipeline.format.grouping
        if grouping == .bare || (isWhole && documents.count == 1) {
            return documents.map { Page($0, in: setting) }
        }

        let isOneEntry = documents.allSatisfy {
            $0.entry != nil && $0.entryNumber == documents[0].entryNumber && $0.locale == documents[0].locale
        }
        if grouping == .standalone, isOneEntry, let body = Page.body(among: documents, pipeline.configuration) {
            return [Page(body, in: setting)]
        }
        let titled = Page.Part.titled(documents, followsOthers: pageCount > 0)
        return (grouping == .titled ? titled : [titled.flatMap(\.self)]).map { Page(parts: $0, in: setting) }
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
