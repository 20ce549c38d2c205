import RichTextLiquid
import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextReview

/// The methods of `richtext rpc`. It reads no file.
package struct RPCService {
    /// It changes only where a client of the old one would go wrong.
    private static let protocolVersion: Int = 1

    private let defaults: Job
    private let configuration: ProjectConfiguration
    /// The entries and assets that each request's input is added to.
    private let linked: SourceCollector
    /// What serves the requests that have no input.
    private let served: RichTextSource?
    private let programVersion: String
    /// That source behind each gate that a request has asked for.
    private let deliveries: Monitor<[Gate: RichTextSource]> = Monitor([:])

    package init(
        defaults: Job, configuration: ProjectConfiguration, linked: SourceCollector, served: RichTextSource?,
        programVersion: String
    ) {
        var defaults = defaults
        // Requests are small, and a client runs several processes.
        defaults.jobs = 1
        self.defaults = defaults
        self.configuration = configuration
        self.linked = linked
        self.served = served
        self.programVersion = programVersion
    }

    /// What is worth saying once about the files that are served.
    package var findings: [Finding] {
        delivered(through: defaults.gate)?.notesOnWithheld ?? linked.source.findings
    }

    package var dispatcher: RPCDispatcher { RPCDispatcher(methods: methods, limits: linked.limits) }

    private func delivered(through gate: Gate) -> RichTextSource? {
        deliveries.withLock { known in
            if known[gate] == nil { known[gate] = served?.passing(gate) }
            return known[gate]
        }
    }

    private var methods: [String: RPCDispatcher.Method] {
        [
            "version": { _ in version },
            "render": method(isRendering: true, render),
            "validate": method(isRendering: false, validate),
            "check": method(isRendering: false, check),
            "links": method(isRendering: false, links),
        ]
    }

    private var version: ByteBuffer {
        Self.json([
            "name": "richtext", "version": JSONValue(programVersion),
            "protocol": JSONValue(Self.protocolVersion),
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
            } catch let error as SettingError {
                throw RPCError(.wrongParameters, "\(error.key) \(error.message)")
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
        let reply = try ReplyFormat(for: request, configuration: configuration)
        var pipeline = request.job.pipeline(
            format: try request.job.chunkFormat() ?? reply, configuration: configuration)
        pipeline.configuration.lastSlots = reply.callbacks
        let input = pipeline.format.input
        let read = try read(request, isForTeam: input.isForTeam, isForContentful: input.isStored) {
            $0.isSync || pipeline.findsPages(in: $0)
        }
        let source = read.source
        var findings = read.findings + (reply.callbacks?.names.findings(in: source.resources) ?? [])

        // Each step of the pipeline would look the slug up again.
        pipeline.selection = try pipeline.selection.resolvingSlug(in: source)

        var result = ByteBuffer()
        result.append(literal: "{\"documents\":[")
        var stream = PageStream(pipeline)
        try stream.write(source, emit: { result.append(jsonLines: $0) }, report: { findings.append($0) })
        if let questions = reply.callbacks?.questions.unanswered, !questions.isEmpty {
            return Self.json(["documents": [], "findings": [], "questions": JSONValue(questions)])
        }
        if result.last == "," { result.truncate(to: result.count - 1) }
        try Self.checkStrictness(of: request, findings)
        result.append(literal: "],\"findings\":")
        result.append(json: JSONValue(findings.map { JSONValue($0.members) }))
        result.append(literal: "}")
        return result
    }

    private func validate(_ request: RPCRequest) throws -> ByteBuffer {
        let read = try read(request, isForTeam: true, isForContentful: true) {
            !$0.resources.contentTypes.isEmpty
        }
        let validation = try Validation(
            of: read.source, selection: request.job.selection, jobs: 1)
        let findings = read.findings + validation.findings
        try Self.checkStrictness(of: request, findings)
        return Self.json(["findings": JSONValue(findings.map { JSONValue($0.members) })])
    }

    private func check(_ request: RPCRequest) throws -> ByteBuffer {
        let read = try read(request, isForTeam: true, isForContentful: false) {
            $0.resources.hasAnything
        }
        try request.job.selection.checkNames(in: [read.source])
        let checker = request.job.checker(configuration: configuration)
        let faults = checker.faults(in: read.source)
        let notes = [checker.noteOnTranslations(in: read.source)].compactMap(\.self)
        try Self.checkStrictness(of: request, read.findings)
        let findings = read.findings.map(\.members) + faults.map(\.members) + notes.map(\.members)
        return Self.json(["findings": JSONValue(findings.map { JSONValue($0) })])
    }

    private func links(_ request: RPCRequest) throws -> ByteBuffer {
        let read = try read(request, isForTeam: false, isForContentful: false) { $0.resources.hasAnything }
        let documents = try request.job.selection.documents(in: read.source.passing(request.job.gate))
        let links = documents.flatMap(\.document.links).uniqued().compactMap { $0.jsonValue["sys"] }
        return Self.json(["links": JSONValue(links)])
    }

    // MARK: What they share

    /// `isUseful` is asked about a source that has no documents.
    private func read(
        _ request: RPCRequest, isForTeam: Bool, isForContentful: Bool, isUseful: (RichTextSource) -> Bool
    ) throws
        -> (source: RichTextSource, findings: [Finding])
    {
        guard let (input, format) = try request.source() else {
            // The files are there to be served, so even the team gets their drafts only on request.
            let gate = request.job.gate.widened(by: Gate(acceptsEdits: isForTeam))
            guard let served = delivered(through: gate) else {
                throw SettingError("input", "is missing, and richtext rpc was started without a file")
            }
            return (served, [])
        }
        var collector = linked
        collector.read(input, as: format)
        let source = collector.finish()
        let findings = source.findings.worthReporting(isForContentful: isForContentful)
        if let error = findings.first(where: { $0.severity == .error }) {
            throw RPCError(.unreadableInput, error.description, findings: findings)
        }
        guard source.documents.isEmpty, !isUseful(source) else { return (source, findings) }
        // This is how the Delivery API answers a query for an unknown slug.
        let code: RPCError.Code = collector.hasOnlyEmptyCollection ? .noMatch : .unreadableInput
        throw RPCError(code, cause: collector.noRichText.finding, after: findings)
    }

    private static func checkStrictness(of request: RPCRequest, _ findings: [Finding]) throws(RPCError) {
        guard request.job.isStrict, let warning = findings.first(where: { $0.severity == .warning })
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
