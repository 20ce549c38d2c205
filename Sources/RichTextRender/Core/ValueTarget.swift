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
        _ document: RichTextDocument, resources: any ResourceResolver = ResourceSet(), locale: String? = nil,
        environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<Target.Value> {
        run(
            [DocumentPart(document, locale: locale)], resources: resources, environment: environment,
            isForText: false
        ) {
            target, _ in target.makeValue()
        }
    }

    /// Renders a document of a source to the target's value, in its own locale.
    public func renderValue(
        _ found: SourceDocument, resources: any ResourceResolver,
        environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<Target.Value> {
        run([DocumentPart(found)], resources: resources, environment: environment, isForText: false) {
            target, _ in
            target.makeValue()
        }
    }
}
