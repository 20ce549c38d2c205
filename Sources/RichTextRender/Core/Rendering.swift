import RichTextModel

/// The result of a render.
public struct Rendering<Output: Sendable>: Sendable {
    /// What was rendered. It is empty after a failure, and `Void` where the output went to a sink.
    public let output: Output
    /// What could not be rendered as it was meant, and notes such as that a link to an entry has no address.
    ///
    /// Each cause is there once, with the path of the first node that had it.
    public let findings: [Finding]
    /// What the renderers reported on the way: headings, links, resources and your own keys.
    public let preferences: RenderPreferences
    package let failure: (any Error)?

    /// The findings without the notes.
    public var diagnostics: [Finding] { findings.filter { $0.severity > .note } }

    /// The output, or the error with which a renderer or a provider failed the render.
    public func get() throws -> Output {
        if let failure { throw failure }
        return output
    }
}

extension RichTextRenderer {
    /// Renders a document.
    ///
    /// - Parameters:
    ///   - document: The document.
    ///   - resources: Where the targets of links and embeds are looked up.
    ///   - locale: The locale in which those targets are shown. By default it is the document's own.
    ///   - environment: Values of your own for this render, which renderers and providers can read.
    /// - Returns: The output with its findings and preferences.
    public func render(
        _ document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil, environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<String> {
        render([DocumentPart(document, in: locale)], resources: resources, environment: environment)
    }

    /// Renders a document into a sink, in chunks that end between top-level blocks.
    ///
    /// The bytes are the same as those of `render(_:resources:locale:environment:)`. A large `SourceDocument` is
    /// decoded as it goes, and never held whole.
    @discardableResult
    public func render(
        _ document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil, environment: RenderEnvironment = RenderEnvironment(),
        into sink: inout some OutputSink
    ) throws -> Rendering<Void> {
        let part = DocumentPart(document, in: locale).inBatches
        return try render([part], resources: resources, environment: environment, chunkSize: 16 << 10) {
            try sink.write($0.array)
        }
    }

    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    package func render(
        _ parts: [DocumentPart], resources: any ResourceResolver, environment: RenderEnvironment
    ) -> Rendering<String> {
        run(
            parts, resources: resources, environment: environment,
            result: { target, hasFailed in hasFailed ? "" : target.output.string }
        )
    }

    /// Renders several documents as one page, on which anchors and notes are numbered through.
    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    package func render(
        _ parts: [DocumentPart], resources: any ResourceResolver,
        environment: RenderEnvironment = RenderEnvironment(),
        chunkSize: Int = 128 << 10, write: (ByteBuffer) throws -> Void
    ) throws -> Rendering<Void> {
        var failure: (any Error)?
        func drain(_ output: inout OutputBuffer, isLast: Bool) -> Bool {
            guard failure == nil, output.bytes.count >= (isLast ? 1 : chunkSize) else { return failure == nil }
            do { try write(output.bytes) } catch { failure = error }
            output.bytes.truncate(to: 0)
            return failure == nil
        }
        let rendering = withoutActuallyEscaping(drain) { drain in
            run(
                parts, resources: resources, environment: environment, drain: { drain(&$0, false) },
                result: { if !$1 { _ = drain(&$0.output, true) } })
        }
        if let failure = failure ?? rendering.failure { throw failure }
        return rendering
    }

    func run<Output>(
        _ parts: [DocumentPart], resources: any ResourceResolver, environment: RenderEnvironment,
        isForText: Bool = true, drain: ((inout OutputBuffer) -> Bool)? = nil,
        result: (inout Target, _ hasFailed: Bool) -> Output
    ) -> Rendering<Output> {
        func renderParts(in context: inout RenderContext<Target>) {
            // Growing in steps would copy the output of an ordinary article six times.
            context.target.output.bytes.reserve(
                parts.count == 1 ? min(parts[0].byteCount ?? .max, 32 << 10) : 32 << 10)
            for (index, part) in parts.enumerated() where context.failure == nil {
                context.begin(part, index: index)
                if let view = part.view {
                    context.renderTopLevel(view)
                } else {
                    documentRenderer.run(part.document, in: &context)
                }
            }
        }
        return run(
            resources: resources, environment: environment, isForText: isForText, drain: drain,
            body: renderParts,
            result: result)
    }

    func run<Output>(
        resources: any ResourceResolver, environment: RenderEnvironment, isForText: Bool = true,
        drain: ((inout OutputBuffer) -> Bool)? = nil, body: (inout RenderContext<Target>) -> Void,
        result: (inout Target, _ hasFailed: Bool) -> Output
    ) -> Rendering<Output> {
        Borrowed.lending(self) { slots in
            var context = RenderContext(
                slots: slots, resources: resources, environment: environment, drain: drain)
            body(&context)
            context.target.finish()
            if isForText, context.target.discardsText { context.fail(with: NoText(target: Target.self)) }
            context.readProviderLog()
            environment.memory?.keep(anchors: context.anchors, repeats: context.repeats)
            let failure = context.failure
            if let failure {
                let rule: Finding.Rule = failure is UnpublishedEdits ? .unpublishedEdits : .renderFailed
                context.report(Finding(rule, "the render was stopped: \(failure)", severity: .error))
            }
            return Rendering(
                output: result(&context.target, failure != nil),
                findings: context.findings, preferences: context.preferences, failure: failure)
        }
    }
}

/// Text was asked of a `ValueTarget`.
private struct NoText: Error, CustomStringConvertible {
    let target: any RenderTarget.Type

    var description: String { "\(target) makes a value and no text; call renderValue" }
}
