import RichTextModel
import RichTextPublishing

/// Writes each document of a `render` reply as a line of JSON.
struct ReplyFormat: PageFormat {
    let suffixes: [String] = ["jsonl"]
    let callbacks: Callbacks?
    private let pages: any PageFormat
    private let encoder: MarkupEncoder

    var grouping: PageGrouping { pages.grouping == .standalone ? .standalone : .bare }
    var input: PageInput { pages.input }

    init(for request: RPCRequest, configuration: ProjectConfiguration) throws {
        let job = request.job
        let encoder = MarkupEncoder(format: job.format, isCompact: request.isCompact)
        self.encoder = encoder
        callbacks = try request.callbacks.map { try Callbacks($0, for: job, encoder: encoder) }
        // The tree is made here, where the holes are known.
        pages = job.format == .hast ? job.htmlFormat : job.pageFormat(configuration: configuration)
    }

    func write(_ page: Page, to output: inout PageOutput) throws {
        let written = try output.bytes(of: page, as: pages)
        let holes = callbacks.flatMap { $0.names.makeHoles ? $0.takeHoles() : nil }
        let capacity = written.count + written.count / 8 + (holes?.count ?? 0) + 256
        var line = JSONLine(Self.summary(of: page), capacity: capacity)
        try line.add("output") { line in
            try written.withBytes { try append($0, hasHoles: holes != nil, to: &line) }
        }
        if let holes { line.add("holes") { line in holes.withBytes { line.append("[", $0, "]") } } }
        try output.write(line.finished())
    }

    private func append(_ written: ByteView, hasHoles: Bool, to line: inout ByteBuffer) throws {
        if encoder.format == .hast {
            try encoder.tree.appendRoot(of: written, to: &line)
        } else if encoder.format == .json {
            line.append(written[written.trimmedRange])
        } else if hasHoles {
            try encoder.append(written, inside: "body", to: &line)
        } else {
            line.append(literal: "\"")
            line.append(jsonStringBody: written)
            line.append(literal: "\"")
        }
    }

    /// A page that joins several documents is about none of them.
    private static func summary(of page: Page) -> JSONObject {
        let documents = page.documents
        return documents.count == 1 ? documents[0].markedSummary : SourceDocument(RichTextDocument()).summary
    }
}
