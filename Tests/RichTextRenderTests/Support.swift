import RichTextModel
import RichTextRender

func html(_ blocks: RichTextNode...) -> String {
    RichTextRenderer<HTMLTarget>().render(RichTextDocument(blocks)).output
}
func markdown(_ blocks: RichTextNode...) -> String {
    RichTextRenderer<MarkdownTarget>().render(RichTextDocument(blocks)).output
}

func terminal(width: Int, theme: Theme = .default, floats: FloatPolicy = .automatic, _ blocks: RichTextNode...)
    -> [String]
{
    var renderer = RichTextRenderer(target: TerminalTarget(width: width, theme: theme))
    renderer.configuration.floats = floats
    return renderer.render(RichTextDocument(blocks)).output.lines.dropLast()
}

/// Gives every embed a view.
struct Views: ViewProvider {
    let make: @Sendable (Resource) -> any BlockView
    func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? { make(resource) }
}

func card(_ title: String, _ fields: JSONObject = [:]) -> RichTextNode {
    .embed(
        ResourceLink(Resource(.entry, id: title, fields: JSONObject([("title", JSONValue(title))] + fields))))
}

/// A document in all four formats.
func everyFormat(
    _ document: RichTextDocument, configuration: RenderingConfiguration = RenderingConfiguration(),
    resources: ResourceSet = ResourceSet()
) -> [Rendering<String>] {
    func render(_ target: some RenderTarget) -> Rendering<String> {
        RichTextRenderer(configuration: configuration, target: target).render(document, resources: resources)
    }
    return [
        render(HTMLTarget()), render(MarkdownTarget()), render(TerminalTarget()), render(PlainTextTarget()),
    ]
}
