import RichTextHTML
import RichTextModel
import RichTextPublishing
import RichTextRender

/// Writes each document of a `render` reply as a line of JSON.
struct ReplyFormat: PageFormat {
    let suffixes: [String] = ["jsonl"]
    private let pages: any PageFormat
    private let name: String
    private let callbacks: Callbacks?

    var grouping: PageGrouping { pages.grouping == .standalone ? .standalone : .bare }
    var input: PageInput { pages.input }

    /// The pipeline that the command line would build from the request's options.
    static func pipeline(for request: RPCRequest, settings: Settings, inputs: Inputs) throws -> Pipeline {
        let arguments = request.arguments
        let usual: OutputFormat = arguments.has(.chunks) ? .text : .html
        let format = OutputFormat.all.first { $0.name == arguments[.to] } ?? usual
        let chunks = try arguments.number(.chunks).map {
            try format.chunks(of: $0, arguments, settings.rendering)
        }
        let reply = try ReplyFormat(format, for: request, settings: settings, inputs: inputs)

        var pipeline = Pipeline(format: chunks ?? reply, configuration: settings.configuration)
        pipeline.configuration.callbacks = reply.callbacks
        pipeline.sourceFormats = request.readers
        pipeline.gate = arguments.gate
        pipeline.selection = try DocumentSelection(arguments)
        if pipeline.format.input.isStored { pipeline.transforms.append(SchemaConformance()) }
        return pipeline
    }

    private init(_ format: OutputFormat, for request: RPCRequest, settings: Settings, inputs: Inputs) throws {
        let arguments = request.arguments
        let isTerminal = format.name == OutputFormat.terminal.name
        let context = OutputFormat.Context(
            arguments: arguments, rendering: settings.rendering,
            terminal: isTerminal ? try TerminalSetup(arguments, settings, inputs, for: .elsewhere) : nil,
            suffixes: format.suffixes, templates: settings.configuration.templates)
        name = format.name
        // The tree is made here, where the holes are known.
        pages = format.name == OutputFormat.hast.name ? OutputFormat.html.make(context) : format.make(context)
        callbacks = try request.callbacks.map { try Self.callbacks($0, for: format.name, arguments) }
    }

    private static func callbacks(_ json: JSONValue, for name: String, _ arguments: Arguments) throws
        -> Callbacks
    {
        let isLossless = name == "markdown" && arguments.isLossless
        guard ["html", "hast", "markdown", "text"].contains(name), !isLossless, !arguments.has(.chunks) else {
            throw UsageError("callbacks go with html, hast, markdown and text, and not with chunks or lossless")
        }
        return try Callbacks(json, isForHTML: name == "html" || name == "hast") { markup, parent, tokens in
            guard name == "hast" else { return tokens.parts(of: markup, in: language(of: name)) }
            return try HastBuilder(tokens).nodes(of: markup, inside: parent)
        }
    }

    private static func language(of name: String) -> MarkupLanguage? {
        ["html": .html, "markdown": .markdown][name]
    }

    func write(_ page: Page, to output: inout PageOutput) throws {
        let written = try output.bytes(of: page, as: pages)
        var line = ByteBuffer()
        line.reserve(written.count + written.count / 8 + 256)
        line.append(json: JSONValue(Self.summary(of: page)))
        line.truncate(to: line.count - 1)
        line.append(literal: ",\"output\":")
        try append(written, to: &line)
        if let callbacks {
            line.append(literal: ",\"holes\":")
            line.append(json: JSONValue(callbacks.takeHoles()))
        }
        line.append(literal: "}\n")
        try output.write(line)
    }

    private func append(_ written: ByteBuffer, to line: inout ByteBuffer) throws {
        if name == "hast" {
            line.append(json: try HastBuilder(callbacks?.tokens).root(of: written.string))
        } else if name == "json" {
            line.append(written)
            line.truncate(to: line.count - 1)
        } else if let callbacks {
            line.append(json: callbacks.tokens.parts(of: written.string, in: Self.language(of: name)))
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
