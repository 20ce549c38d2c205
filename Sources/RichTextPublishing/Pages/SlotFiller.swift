import RichTextRender

/// Fills slots after the configuration and the templates have, as a client's callbacks do.
package protocol SlotFiller: Sendable {
    func install<Target>(in renderer: inout RichTextRenderer<Target>)
}

extension RenderContext {
    /// Runs `body` for output that will be cut, read or thrown away.
    package mutating func asScratch<Result>(_ body: (inout Self) -> Result) -> Result {
        let outer = exchange(&isScratch, with: true)
        defer { isScratch = outer }
        return body(&self)
    }
}

extension RichTextRenderer {
    /// The renderer for scratch output, as for a trial or a value in front matter.
    var withoutCallbacks: RichTextRenderer {
        var renderer = self
        renderer.override(\.documentRenderer) { document, context, next in
            context.asScratch { next(document, &$0) }
        }
        return renderer
    }
}
