import RichTextModel
import RichTextSystem

/// An input of one shape that once took quadratic time, and the options to run on it.
struct Shape {
    let label: String
    let count: Int
    /// `IN` stands for the folder of the files, and `OUT` for a new one.
    let options: String
    let files: (_ count: Int) -> [String: String]
}

/// How the time grows from each shape to one of ten times the size, on one core.
func measureShapes(_ program: String) throws {
    let output = ".build/corpus/shapes/out"
    print("\nUnusual shapes, and ten times as much, on one core")
    for shape in shapes() + templateShapes() + componentShapes() {
        let runs = try [shape.count, shape.count * 10].map { count in
            let folder = ".build/corpus/shapes/\(count)"
            try remove(folder)
            for (name, text) in shape.files(count) {
                try Path.createFolders(Path.folder(of: folder + "/" + name))
                try AtomicFile.write(ByteBuffer(text.utf8), to: folder + "/" + name)
            }
            let options = shape.options.replacing("IN", with: folder).replacing("OUT", with: output)
            return Run(shape.label, [program] + options.pieces(separatedBy: " ") + ["--jobs", "1", "--quiet"]) {
                try remove(output)
            }
        }
        let times = try bestTimes(of: runs.map(\.subject), rounds: 3)
        let growth = times[0].flatMap { small in times[1].map { $0 / small } }
        printRow(shape.label, times.map { ($0.map { $0 * 1000 }, "ms") } + [(growth, "times")])
    }
    try remove(".build/corpus/shapes")
}

private func shapes() -> [Shape] {
    let importing = "import IN/a.md --with IN/s.json --content-type page --force"
    return [
        Shape(
            label: "Pages of one category, Hugo", count: 400, options: "IN/s.json --site hugo --out-dir OUT",
            files: category),
        Shape(
            label: "Pages of one category, MkDocs", count: 400,
            options: "IN/s.json --site mkdocs --out-dir OUT", files: category),
        Shape(label: "Content types in a site", count: 200, options: "IN/s.json --site html --out-dir OUT") {
            count in
            ["s.json": export((0..<count).map { page($0, type: "type\($0)") })]
        },
        Shape(label: "Content types without slugs", count: 200, options: "explain IN/s.json") { count in
            ["s.json": export((0..<count).map { page($0, type: "type\($0)", fields: ["slug": .null]) })]
        },
        Shape(label: "Locales in a site", count: 50, options: "IN/s.json --site html --out-dir OUT") { count in
            let locales = (0..<count).map { "en-x\($0)" }
            return ["s.json": export(locales.enumerated().map { page($0, locale: $1) }, locales: locales)]
        },
        Shape(label: "Callouts that are never closed", count: 2_000, options: "IN/a.md --to html") { count in
            ["a.md": String(repeating: ":::note\nWords\n\n", count: count)]
        },
        Shape(label: "WordPress captions", count: 1_000, options: "IN/a.html --to json") { count in
            let caption = "Text\n\n[caption id=\"a\"]<img src=\"https://example.com/a.png\"> Quay[/caption]\n\n"
            return ["a.html": String(repeating: caption, count: count)]
        },
        Shape(label: "Links in one block of Portable Text", count: 4_000, options: "IN/s.json --to html") {
            count in
            let links: [JSONValue] = (0..<count).map {
                ["_key": "k\($0)", "_type": "link", "href": "https://example.com"]
            }
            let spans: [JSONValue] = (0..<count).map { ["_type": "span", "text": "a ", "marks": ["k\($0)"]] }
            let block: JSONValue = [
                "_type": "block", "markDefs": JSONValue(links), "children": JSONValue(spans),
            ]
            return ["s.json": block.json]
        },
        Shape(
            label: "Existing tags in an import", count: 100,
            options: "import IN --with IN/s.json --content-type page"
        ) { count in
            let tags: [JSONValue] = (0..<count * 10).map {
                ["sys": ["id": "t\($0)", "type": "Tag"], "name": "Tag \($0)"]
            }
            let files = (0..<count).map { ("\($0).md", "---\ntags: [Tag \($0), Tag \($0 * 9)]\n---\nWords") }
            return Dictionary(uniqueKeysWithValues: files + [("s.json", export([], tags: tags))])
        },
        Shape(label: "Deep lists in an import", count: 6, options: importing) { depth in
            func lists(_ word: String) -> [RichTextNode] {
                let chain = (0..<depth).reduce([RichTextNode]()) { inner, _ in
                    [.list(items: [[.paragraph([.text(word)])] + inner])]
                }
                return Array(repeating: chain + [.rule], count: 30).flatMap(\.self)
            }
            let chain = (0..<depth).map { String(repeating: "  ", count: $0) + "- New\n" }.joined()
            return [
                "s.json": export([page(0, fields: ["body": JSONValue(RichTextDocument(lists("Old")))])]),
                "a.md": "---\nid: e0\n---\n" + String(repeating: chain + "\n***\n\n", count: 30),
            ]
        },
    ]
}

private func category(of count: Int) -> [String: String] {
    func link(_ number: Int) -> JSONValue { ResourceLink(.entry, id: "e\(number)").jsonValue }
    let hub = page(0, fields: ["all": JSONValue((1...count).map(link))])
    return ["s.json": export([hub] + (1...count).map { page($0, fields: ["category": link(0)]) })]
}

func page(_ number: Int, type: String = "page", locale: String = "en", fields more: JSONObject = [:])
    -> JSONValue
{
    var fields: JSONObject = [
        "title": "Page \(number)", "slug": "page-\(number)",
        "body": JSONValue(RichTextDocument([.paragraph(["Words"])])),
    ]
    for (name, value) in more { fields[name] = value }
    return [
        "sys": [
            "id": "e\(number)", "type": "Entry", "version": 2, "publishedVersion": 1,
            "contentType": ["sys": ["id": JSONValue(type)]],
        ],
        "fields": JSONValue(JSONObject(fields.map { ($0.key, JSONValue(JSONObject([(locale, $0.value)]))) })),
    ]
}

func export(_ entries: [JSONValue], locales: [String] = [], tags: [JSONValue] = []) -> String {
    let fields: JSONValue = [
        ["id": "title", "type": "Symbol"], ["id": "slug", "type": "Symbol"],
        ["id": "body", "type": "RichText"],
    ]
    let others: [JSONValue] = locales.map { ["code": JSONValue($0), "fallbackCode": "en"] }
    let export: JSONValue = [
        "contentTypes": [["sys": ["id": "page", "type": "ContentType"], "fields": fields]],
        "entries": JSONValue(entries),
        "assets": [], "tags": JSONValue(tags),
        "locales": JSONValue([["code": "en", "default": true]] + others),
    ]
    return export.json
}
