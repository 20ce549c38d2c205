import RichTextHTML
import RichTextModel
import RichTextPublishing
import RichTextRender

/// Writes each document of a `render` reply as a line of JSON.
struct ReplyFormat: PageFormat {
    let suffixes: [String] = ["jsonl"]
    private let pages: any PageFormat
    private let format: Job.Format
    private let callbacks: Callbacks?

    var grouping: PageGrouping { pages.grouping == .standalone ? .standalone : .bare }
    var input: PageInput { pages.input }

    /// The pipeline for a request.
    static func pipeline(for request: RPCRequest, configuration: ProjectConfiguration) throws -> Pipeline {
        let job = request.job
        let callbacks = try request.callbacks.map { try Self.callbacks($0, for: job) }
        // The tree is made here, where the holes are known.
        let pages = job.format == .hast ? job.htmlFormat : job.pageFormat(configuration: configuration)
        let reply = ReplyFormat(pages: pages, format: job.format, callbacks: callbacks)
        var pipeline = job.pipeline(format: try job.chunkFormat() ?? reply, configuration: configuration)
        pipeline.configuration.lastSlots = callbacks
        return pipeline
    }

    private static func callbacks(_ json: JSONValue, for job: Job) throws -> Callbacks {
        let format = job.format
        let isLossless = format == .markdown && job.isLossless
        guard [.html, .hast, .markdown, .text].contains(format), !isLossless, job.chunkLength == nil else {
            throw SettingError(
                "callbacks", "go with html, hast, markdown and text, and not with chunks or lossless")
        }
        return try Callbacks(json, isForHTML: format == .html || format == .hast) { markup, parent, tokens in
            guard format == .hast else { return tokens.parts(of: markup, in: language(of: format)) }
            return try HastBuilder(tokens).nodes(of: markup, inside: parent)
        }
    }

    private static func language(of format: Job.Format) -> MarkupLanguage? {
        [.html: .html, .markdown: .markdown][format]
    }

    func write(_ page: Page, to output: inout PageOutput) throws {
        let written = try output.bytes(of: page, as: pages)
        var line = JSONLine(Self.summary(of: page), capacity: written.count + written.count / 8 + 256)
        try line.add("output") { try append(written, to: &$0) }
        if let callbacks { line.add("holes") { $0.append(json: JSONValue(callbacks.takeHoles())) } }
        try output.write(line.finished())
    }

    private func append(_ written: ByteBuffer, to line: inout ByteBuffer) throws {
        if format == .hast {
            line.append(json: try HastBuilder(callbacks?.tokens).root(of: written.string))
        } else if format == .json {
            line.append(written)
            line.truncate(to: line.count - 1)
        } else if let callbacks {
            line.append(json: callbacks.tokens.parts(of: written.string, in: Self.language(of: format)))
        } else {
            line.append(literal: "\"")
            written.withBytes { line.append(jsonStringBody: $0) }
            line.append(literal: "\"")
        }
    }

    /// A page that joins several documents is about none of them.
    private static func summary(of page: Page) -> JSONObject {
        let documents = page.documents
        return documents.count == 1 ? documents[0].markedSummary : SourceDocument(RichTextDocument()).summary
    }
}

extension HastBuilder {
    fileprivate init(_ tokens: HoleTokens?) {
        self.init { comment in
            tokens?.number(inComment: comment).map { ["type": "hole", "hole": JSONValue($0)] }
        }
    }
}
