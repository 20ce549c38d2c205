import RichTextModel

/// Templates whose work must not be repeated for each page or each value.
func templateShapes() -> [Shape] {
    func repeating(_ body: String, _ count: Int) -> String { "{% for i in (1..\(count)) %}\(body){% endfor %}" }
    let space = export([page(0)])
    return [
        Shape(
            label: "The latest posts in each footer", count: 200,
            options: "IN/s.json --site html --templates IN/t --out-dir OUT"
        ) { count in
            let footer = """
                {% assign latest = site.entries.page | sort: "title" | reverse | slice: 0, 5 %}
                {% for post in latest %}<a href="{{ post.sys.url }}">{{ post.title }}</a>{% endfor %}
                """
            return ["s.json": export((0..<count).map { page($0) }), "t/partials/footer.html": footer]
        },
        Shape(
            label: "Values on one line of Markdown", count: 2_000,
            options: "IN/s.json --to markdown --templates IN/t"
        ) { count in
            ["s.json": space, "t/nodes/paragraph.md": repeating("{{ entry.title }} ", count)]
        },
        Shape(label: "Values in one address", count: 10_000, options: "IN/s.json --to html --templates IN/t") {
            count in
            [
                "s.json": space,
                "t/nodes/paragraph.html": "<a href=\"/\(repeating("{{ entry.title }}/", count))\">a</a>",
            ]
        },
    ]
}

/// Pages whose components must be walked only once.
func componentShapes() -> [Shape] {
    func holder(_ number: Int, type: String, of parts: some Sequence<Int>) -> JSONValue {
        let links = parts.map { ResourceLink(.entry, id: "e\($0)").jsonValue }
        let slug: JSONValue = type == "landing" ? "page-\(number)" : .null
        return page(number, type: type, fields: ["slug": slug, "sections": JSONValue(links)])
    }
    return [
        Shape(label: "Pages that share all their components", count: 500, options: "list IN/s.json") { count in
            let components = (1...count).map { holder($0, type: "band", of: []) }
            let pages = (1...count).map { holder(count + $0, type: "landing", of: [0]) }
            return [
                "s.json": export(pages + [holder(0, type: "band", of: 1...count)] + components, locales: ["de"])
            ]
        },
        Shape(label: "Pages along one chain of components", count: 200, options: "IN/s.json --to html") {
            count in
            let chain = (0..<count).map { holder($0, type: "band", of: [($0 + 1) % count]) }
            let pages = (0..<count).map { holder(count + $0, type: "landing", of: [$0]) }
            return ["s.json": export(pages + chain)]
        },
        Shape(label: "Numbered fields in a component", count: 25, options: "IN/s.json --to html") { count in
            let names = (0..<count).flatMap { ["step\($0)Title", "step\($0)Text"] }
            var fields = JSONObject(names.map { ($0, JSONValue("Words of " + $0)) })
            fields["slug"] = .null
            return [
                "s.json": export([holder(1, type: "landing", of: [0]), page(0, type: "steps", fields: fields)])
            ]
        },
    ]
}
