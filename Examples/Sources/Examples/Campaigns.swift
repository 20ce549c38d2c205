import RichTextRender

/// A value that differs between requests.
enum Campaign: RenderEnvironmentKey {
    static let defaultValue: String? = nil
}

func campaignRenderer() -> RichTextRenderer<HTMLTarget> {
    var renderer = RichTextRenderer<HTMLTarget>()
    renderer.target.classes = ["a": "text-sky-700 underline", ".rt-card": "border p-4"]
    renderer.target.customizeTag = { tag, environment in
        if tag.name == "a" { tag["data-campaign"] = environment[Campaign.self] }
    }
    return renderer
}

func page(_ document: RichTextDocument, campaign: String, with renderer: RichTextRenderer<HTMLTarget>) throws
    -> String
{
    var environment = RenderEnvironment()
    environment[Campaign.self] = campaign
    return try renderer.render(document, environment: environment).get()
}
