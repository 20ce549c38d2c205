import RichTextModel
import RichTextRender

func tailwindRenderer() -> RichTextRenderer<HTMLTarget> {
    var renderer = RichTextRenderer<HTMLTarget>()
    renderer.target.classes = [
        "h1": "text-4xl font-bold", "h2": "mt-8 text-2xl font-bold", "h3": "mt-6 text-xl", "p": "my-4",
        "ul": "list-disc pl-6", "ol": "list-decimal pl-6", "a": "text-sky-700 underline", "hr": "my-8",
        "blockquote": "border-l-4 pl-4", "code": "bg-slate-100 px-1", "pre": "overflow-x-auto p-4",
        "table": "w-full", "th": "border p-2", "td": "border p-2", "img": "rounded", ".rt-card": "border p-4",
    ]
    renderer.target.images.format = .webp
    renderer.target.images.sizes = "(min-width: 768px) 65ch, 100vw"
    return renderer
}

func trackLinks(in renderer: inout RichTextRenderer<HTMLTarget>) {
    renderer.target.customizeTag = { tag, environment in
        guard tag.name == "a" else { return }
        tag["data-words"] = tag.node?.plainText
        if environment.isInTable { tag.addClass("whitespace-nowrap") }
    }
}

func thumbnail(of asset: Resource) -> String? {
    asset.file.flatMap { ImageAddress($0.url) }?.width(320).height(320).fit(.fill).format(.avif).string
}
