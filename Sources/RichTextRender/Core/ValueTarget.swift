import RichTextModel

/// A format whose result is any value, such as an attributed string or a tree of views, in place of text.
public protocol ValueTarget: RenderTarget {
    /// The type of the result.
    associatedtype Value: Sendable

    /// Gives the result. It is called once, after `finish()`.
    mutating func makeValue() -> Value
}

extension ValueTarget {
    /// Stays empty.
    public var output: OutputBuffer {
        get { OutputBuffer() }
        set {}
    }
}

extension RenderTarget {
    /// Whether what is written to `output` is lost, as it is in most value targets.
    var discardsText: Bool {
        guard output.bytes.count == 0 else { return false }
        var probe = self
        probe.output.append(" ")
        return probe.output.bytes.count == 0
    }
}

extension RichTextRenderer where Target: ValueTarget {
    /// Renders a document to the target's value. The arguments are those of `render`.
    public func renderValue(
        _ document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil, environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<Target.Value> {
        let parts = [DocumentPart(document, in: locale)]
        return run(parts, resources: resources, environment: environment, isForText: false) {
            written, hasFailed in
            if hasFailed { written = target }
            return written.makeValue()
        }
    }

    /// Gives the target's value too, since it has no text.
    public func render(
        _ document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil, environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<Target.Value> {
        renderValue(document, resources: resources, locale: locale, environment: environment)
    }
}
