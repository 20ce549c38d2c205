import RichTextModel

// Rendering into a string that a template or a client then places.
extension RenderContext {
    /// What `body` writes, in place of its being written. `prepare` sets up the fresh target that it writes to.
    package mutating func capture(prepare: (inout Target) -> Void = { _ in }, _ body: (inout Self) -> Void)
        -> String
    {
        captureBytes(prepare: prepare, body).string
    }

    /// The same as bytes.
    @_specialize(where Target == HTMLTarget)
    package mutating func captureBytes(prepare: (inout Target) -> Void = { _ in }, _ body: (inout Self) -> Void)
        -> ByteBuffer
    {
        var fresh = slots.with(\.target)
        prepare(&fresh)
        let outer = exchange(&target, with: fresh)
        // Nothing is handed on to a sink below the top level.
        depth += 1
        body(&self)
        depth -= 1
        target.finish()
        var output = exchange(&target, with: outer).output.bytes
        while output.last == "\n" { output.truncate(to: output.count - 1) }
        return output
    }

    /// Renders the same content in two ways, of which only one is going to be used.
    ///
    /// So the second gives its headings the same anchors as the first, and nothing in it counts as a repeat.
    package mutating func render(either first: (inout Self) -> Void, or second: (inout Self) -> Void) {
        let anchorsBefore = anchors
        first(&self)
        let anchorsOfFirst = exchange(&anchors, with: anchorsBefore)
        let repeatsOfFirst = exchange(&repeats, with: ComponentRepeats())
        let preferencesOfFirst = exchange(&preferences, with: RenderPreferences())
        second(&self)
        if anchorsOfFirst.count > anchorsBefore.count { anchors.claim(allOf: anchorsOfFirst) }
        repeats = repeatsOfFirst
        preferences = preferencesOfFirst
    }

    /// What `body` writes with a renderer for HTML, in the same surroundings. What it reports is reported here.
    package mutating func html(
        with renderer: RichTextRenderer<HTMLTarget>, _ body: (inout RenderContext<HTMLTarget>) -> Void
    ) -> String {
        Borrowed.lending(renderer) { slots in
            var inner = RenderContext<HTMLTarget>(
                slots: slots, resources: resources, environment: environment, drain: nil)
            inner.depth = depth
            inner.isScratch = isScratch
            inner.partIndex = partIndex
            inner.embeddedBytes = embeddedBytes
            swap(&inner.anchors, &anchors)
            swap(&inner.repeats, &repeats)
            swap(&inner.preferences, &preferences)
            body(&inner)
            inner.readProviderLog()
            swap(&inner.anchors, &anchors)
            swap(&inner.repeats, &repeats)
            swap(&inner.preferences, &preferences)
            embeddedBytes = inner.embeddedBytes
            findings += inner.findings
            if let error = inner.failure { fail(with: error) }
            return inner.target.output.string
        }
    }

    /// Renders a part of a page within this render.
    package mutating func render(_ part: DocumentPart) {
        render(view: part.view ?? RichTextView(part.document).body)
    }
}

extension RenderContext<HTMLTarget> {
    /// Has `body` write to the end of `bytes`, without a copy.
    @inline(__always)
    package mutating func write(to bytes: inout ByteBuffer, _ body: (inout Self) -> Void) {
        target.swapOutput(with: &bytes)
        body(&self)
        target.swapOutput(with: &bytes)
    }
}

extension RichTextRenderer {
    /// Runs `body` as a render of its own, for a page's template.
    @_specialize(where Target == HTMLTarget)
    package func render(
        entry: Resource?, locale: String?, resources: any ResourceResolver, environment: RenderEnvironment,
        _ body: (inout RenderContext<Target>) -> Void
    ) -> Rendering<String> {
        run(
            resources: resources, environment: environment,
            body: { context in
                context.begin(DocumentPart(RichTextDocument(), locale: locale, owner: entry), index: 0)
                body(&context)
            }, result: { target, _ in target.output.string })
    }
}
