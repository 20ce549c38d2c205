import RichTextLiquid
import RichTextModel
import RichTextPublishing
import RichTextReview

/// The methods of `richtext rpc`. Files are read only when it is created.
struct RPCService {
    /// It changes only where a client of the old one would go wrong.
    private static let protocolVersion: Int = 1

    private let defaults: Arguments
    private let settings: Settings
    private let inputs: Inputs
    /// The files of `--with`, which each request's input is added to.
    private let linked: SourceCollector
    /// What serves the requests that have no input.
    private let served: RichTextSource?
    /// That source behind each gate that a request has asked for.
    private let deliveries: Monitor<[Gate: RichTextSource]> = Monitor([:])

    /// Nil where a file can't be used, which has then been reported.
    init?(_ arguments: Arguments, reporter: Reporter) throws {
        guard !(arguments.operands + arguments.values(of: .with)).contains("-") else {
            throw UsageError("with rpc, standard input is for the requests")
        }
        var defaults = arguments
        // Pictures would be read from files.
        defaults[.images] = "none"
        self.defaults = defaults
        settings = try Settings(arguments)
        inputs = try Inputs(arguments, files: arguments.operands, reporter: reporter)
        inputs.need = .anyRecord
        try inputs.expandFolders()
        linked = inputs.collectorWithLinkedFiles()
        served = arguments.operands.isEmpty ? nil : inputs.read()
        inputs.report(delivered(through: arguments.gate)?.notesOnWithheld ?? linked.source.findings)
        guard reporter.errorCount == 0 else { return nil }
    }

    private func delivered(through gate: Gate) -> RichTextSource? {
        deliveries.withLock { known in
            if known[gate] == nil { known[gate] = served?.passing(gate) }
            return known[gate]
        }
    }

    var limits: Limits { inputs.limits }

    var methods: [String: RPCDispatcher.Method] {
        [
            "version": { _ in Self.version },
            "render": method(isRendering: true, render),
            "validate": method(isRendering: false, validate),
            "check": method(isRendering: false, check),
        ]
    }

    private static var version: ByteBuffer {
        json([
            "name": "richtext", "version": JSONValue(Program.version), "protocol": JSONValue(protocolVersion),
        ])
    }

    /// Gives each kind of failure its code.
    private func method(isRendering: Bool, _ body: @escaping (RPCRequest) throws -> ByteBuffer)
        -> RPCDispatcher.Method
    {
        { parameters throws(RPCError) in
            do {
                return try body(RPCRequest(parameters, over: defaults, isRendering: isRendering))
            } catch let error as RPCError {
                throw error
            } catch let error as UsageError {
                // A parameter is an option without its dashes.
                throw RPCError(.wrongParameters, error.message.replacing("--", with: "", maxReplacements: 1))
            } catch let error as DocumentSelection.NoMatch {
                throw RPCError(.noMatch, cause: error.finding)
            } catch let error as UnpublishedEdits {
                var cause = error.finding
                cause.message +=
                    "; serve a pulled space, or accept them with \(error.isPreview ? "drafts" : "edits")"
                throw RPCError(.renderFailed, cause: cause)
            } catch let error as TemplateError {
                throw RPCError(.renderFailed, cause: error.finding)
            } catch {
                throw RPCError(.renderFailed, cause: Finding(.renderFailed, "\(error)", severity: .error))
            }
        }
    }

    // MARK: Methods

    private func render(_ request: RPCRequest) throws -> ByteBuffer {
        var pipeline = try ReplyFormat.pipeline(for: request, settings: settings(for: request), inputs: inputs)
        let input = pipeline.format.input
        let read = try read(request, isForTeam: input.isForTeam, isForContentful: input.isStored) {
            $0.isSync || pipeline.findsPages(in: $0)
        }
        let source = read.source
        var findings = read.findings

        // Each step of the pipeline would look the slug up again.
        pipeline.selection = try pipeline.selection.resolvingSlug(in: source)

        var result = ByteBuffer()
        result.append(literal: "{\"documents\":[")
        var stream = PageStream(pipeline)
        try stream.write(source, emit: { result.append(jsonLines: $0) }, report: { findings.append($0) })
        if result.last == "," { result.truncate(to: result.count - 1) }
        try Self.checkStrictness(of: request, findings)
        result.append(literal: "],\"findings\":")
        result.append(json: JSONValue(findings.map { JSONValue($0.members) }))
        result.append(literal: "}")
        return result
    }

    private func validate(_ request: RPCRequest) throws -> ByteBuffer {
        let read = try read(request, isForTeam: true, isForContentful: true) {
            Inputs.Need.contentModel.isMet(by: $0.resources)
        }
        let validation = try Validation(
            of: read.source, selection: DocumentSelection(request.arguments), jobs: 1)
        let findings = read.findings + validation.findings
        try Self.checkStrictness(of: request, findings)
        return Self.json(["findings": JSONValue(findings.map { JSONValue($0.members) })])
    }

    private func check(_ request: RPCRequest) throws -> ByteBuffer {
        let read = try read(request, isForTeam: true, isForContentful: false) {
            Inputs.Need.anyRecord.isMet(by: $0.resources)
        }
        let selection = try DocumentSelection(request.arguments)
        try selection.checkNames(in: [read.source])
        let checker = SpaceChecker(settings(for: request), selection: selection, jobs: 1)
        let faults = checker.faults(in: read.source)
        let notes = [checker.noteOnTranslations(in: read.source)].compactMap(\.self)
        try Self.checkStrictness(of: request, read.findings)
        let findings = read.findings.map(\.members) + faults.map(\.members) + notes.map(\.members)
        return Self.json(["findings": JSONValue(findings.map { JSONValue($0) })])
    }

    // MARK: What they share

    private func settings(for request: RPCRequest) -> Settings {
        var settings = settings
        settings.rendering = Settings.rendering(in: request.arguments)
        return settings
    }

    /// `isUseful` is asked about a source that has no documents.
    private func read(
        _ request: RPCRequest, isForTeam: Bool, isForContentful: Bool, isUseful: (RichTextSource) -> Bool
    ) throws
        -> (source: RichTextSource, findings: [Finding])
    {
        guard let (input, format) = try request.source() else {
            // The files are there to be served, so even the team gets their drafts only on request.
            let gate = request.arguments.gate.widened(by: Gate(acceptsEdits: isForTeam))
            guard let served = delivered(through: gate) else {
                throw UsageError("input is missing, and richtext rpc was started without a file")
            }
            return (served, [])
        }
        var collector = linked
        collector.read(input, as: format)
        let source = collector.finish()
        let findings = Inputs.worthReporting(source.findings, isForContentful: isForContentful)
        if let error = findings.first(where: { $0.severity == .error }) {
            throw RPCError(.unreadableInput, error.description, findings: findings)
        }
        guard source.documents.isEmpty, !isUseful(source) else { return (source, findings) }
        // This is how the Delivery API answers a query for an unknown slug.
        let code: RPCError.Code = collector.hasOnlyEmptyCollection ? .noMatch : .unreadableInput
        throw RPCError(code, cause: collector.noRichText.finding, after: findings)
    }

    private static func checkStrictness(of request: RPCRequest, _ findings: [Finding]) throws(RPCError) {
        guard request.arguments.has(.strict), let warning = findings.first(where: { $0.severity == .warning })
        else { return }
        throw RPCError(.warnedWhileStrict, warning.description, findings: findings)
    }

    private static func json(_ value: JSONValue) -> ByteBuffer {
        var bytes = ByteBuffer()
        bytes.append(json: value)
        return bytes
    }
}

extension ByteBuffer {
    /// Appends JSON Lines with a comma in place of each line's end.
    fileprivate mutating func append(jsonLines lines: ByteBuffer) {
        lines.withBytes { bytes in
            var start = 0
            while start < bytes.count {
                let end = bytes.find("\n", from: start)
                append(bytes[start..<end])
                if end < bytes.count { append(literal: ",") }
                start = end + 1
            }
        }
    }
}
