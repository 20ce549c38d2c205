import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// Writes pages one after another to the output. They are rendered in parallel, and keep their order.
struct PageStream {
    /// How much JSON one thread takes at a time. A page that is far larger is streamed alone.
    private static let batchSize: Int = 256 << 10

    private let job: Job
    private let terminal: TerminalSetup?
    private let writer: PageWriter
    var output: Output
    private(set) var pageCount: Int = 0

    init(_ job: Job) throws {
        self.job = job
        terminal = job.invocation.format == .terminal ? TerminalSetup(job) : nil
        writer = job.pageWriter(job.renderingConfiguration, terminal: terminal)
        output = try Output(job)
    }

    mutating func write(_ pages: [Page], resources: ResourceSet) throws {
        if let pictures = terminal?.pictures, case .terminal(let renderer) = writer.format {
            pictures.prefetch(
                pages.lazy.flatMap(\.parts).map { $0.documentPart(locale: nil, decodesAhead: false) },
                resources: resources, renderer: renderer)
        }
        let encoder = PageEncoder(
            writer: writer, resources: resources, writesLines: job.invocation.writesLines,
            separates: job.invocation.format != .json)
        var (batches, size) = ([[(page: Page, isFirst: Bool)]](), Self.batchSize)
        for page in pages {
            let (isFirst, bytes) = (pageCount == 0, page.byteCount)
            pageCount += 1
            if bytes > Self.batchSize * 8 {
                try write(exchange(&batches, with: []), with: encoder)
                size = Self.batchSize
                job.reporter.warn(
                    try encoder.encode(page, isFirst: isFirst, decodesAhead: job.invocation.jobs > 1) {
                        try output.write($0)
                    })
                continue
            }
            if size >= Self.batchSize {
                batches.append([])
                size = 0
            }
            batches[batches.count - 1].append((page, isFirst))
            size += bytes
        }
        try write(batches, with: encoder)
    }

    private mutating func write(_ batches: [[(page: Page, isFirst: Bool)]], with encoder: PageEncoder) throws {
        try Parallel.map(batches, jobs: job.invocation.jobs) { batch in
            Result {
                var bytes = ByteBuffer()
                bytes.reserve(batch.reduce(0) { $0 + $1.page.byteCount } * 3 / 4)
                let warnings = try batch.flatMap {
                    try encoder.encode($0.page, isFirst: $0.isFirst, decodesAhead: false) { bytes.append($0) }
                }
                return (bytes: bytes, warnings: warnings)
            }
        } consume: { result in
            try output.write(result.get().bytes)
            job.reporter.warn(try result.get().warnings)
        }
    }
}
