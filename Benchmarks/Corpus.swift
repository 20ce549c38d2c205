import RichTextModel

/// Seeded documents with the mix of nodes that an editorial site has, in the Delivery API's order of keys.
struct Corpus {
    private static let vocabulary: [String] = """
        a an and are as at be by for from in is it of on that the this to was with you your when which there about \
        harbour lantern orchard journey weather village notebook signal pattern morning workshop distance traveller \
        photograph instrument neighbourhood conversation temperature measurement Q&A isn't 1987 12% (again) façade \
        “so-called” – smörgås <none> "aside" etc.,
        """.split(separator: " ").map(String.init)

    private var state: UInt64
    private let hasEmbeds: Bool

    init(seed: UInt64 = 1, hasEmbeds: Bool = false) {
        state = seed
        self.hasEmbeds = hasEmbeds
    }

    /// SplitMix64, so that the bytes are the same everywhere.
    private mutating func number(in range: ClosedRange<Int>) -> Int {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return range.lowerBound + Int((mixed ^ mixed >> 31) % UInt64(range.count))
    }

    private mutating func several<Element>(_ range: ClosedRange<Int>, _ make: (inout Corpus) -> Element)
        -> [Element]
    {
        (0..<number(in: range)).map { _ in make(&self) }
    }

    private mutating func words(_ range: ClosedRange<Int>) -> String {
        several(range) { Self.vocabulary[$0.number(in: 0...Self.vocabulary.count - 1)] }.joined(separator: " ")
    }

    private static func node(_ type: String, _ content: [JSONValue] = [], data: JSONValue = [:]) -> JSONValue {
        ["data": data, "content": JSONValue(content), "nodeType": JSONValue(type)]
    }

    private static func text(_ value: String, marks: [String] = []) -> JSONValue {
        [
            "data": [:], "marks": JSONValue(marks.map { ["type": JSONValue($0)] }), "value": JSONValue(value),
            "nodeType": "text",
        ]
    }

    private static func link(_ kind: String, _ id: String) -> JSONValue {
        ["sys": ["id": JSONValue(id), "type": "Link", "linkType": JSONValue(kind)]]
    }

    private mutating func paragraph(_ length: ClosedRange<Int> = 12...50) -> JSONValue {
        var content = [Self.text(words(length) + " ")]
        while number(in: 1...100) <= 45 {
            if number(in: 1...10) <= 6 {
                content.append(
                    Self.text(
                        words(1...4),
                        marks: [["bold", "bold", "italic", "italic", "code", "underline"][number(in: 0...5)]]))
            } else {
                content.append(
                    Self.node(
                        "hyperlink", [Self.text(words(1...4))],
                        data: ["uri": "https://example.org/notes/\(number(in: 1...9999))"]))
            }
            content.append(Self.text(" \(words(length)). "))
        }
        return Self.node("paragraph", content)
    }

    private mutating func list(depth: Int = 0) -> JSONValue {
        let items = several(2...5) { corpus in
            Self.node(
                "list-item",
                [corpus.paragraph(3...14)]
                    + (depth < 2 && corpus.number(in: 1...7) == 1 ? [corpus.list(depth: depth + 1)] : []))
        }
        return Self.node(number(in: 0...1) == 0 ? "ordered-list" : "unordered-list", items)
    }

    private mutating func table() -> JSONValue {
        let columns = number(in: 2...4)
        let kinds = ["table-header-cell"] + several(1...4) { _ in "table-cell" }
        return Self.node(
            "table",
            kinds.map { kind in
                Self.node("table-row", several(columns...columns) { Self.node(kind, [$0.paragraph(1...4)]) })
            })
    }

    private mutating func block() -> JSONValue {
        switch number(in: 1...100) {
        case 1...12: Self.node("heading-\(number(in: 2...4))", [Self.text(words(2...7))])
        case 13...22: list()
        case 23...26: Self.node("blockquote", [paragraph()])
        case 27...28: table()
        case 29: Self.node("hr")
        case 30...33 where hasEmbeds:
            Self.node(
                "embedded-asset-block", data: ["target": Self.link("Asset", "photo\(number(in: 1...100))")])
        case 34...35 where hasEmbeds:
            Self.node(
                "embedded-entry-block", data: ["target": Self.link("Entry", "note\(number(in: 1...100))")])
        default: paragraph()
        }
    }

    mutating func document(blocks: Int) -> JSONValue {
        Self.node("document", several(blocks...blocks) { $0.block() })
    }

    /// A space export of the collection's entries and assets, whose articles have slugs.
    mutating func export(articles: Int, blocks: Int) -> JSONValue {
        let response = collection(articles: articles, blocks: blocks)
        func exported(_ resources: JSONValue?, as type: String?) -> [JSONValue] {
            (resources?.array ?? []).map { resource in
                var system = resource["sys"]?.object ?? [:]
                var fields = resource["fields"]?.object ?? [:]
                system["locale"] = nil
                system["version"] = 2
                system["publishedVersion"] = 1
                system["contentType"] = type.map { Self.link("ContentType", $0) }
                if type == "article" { fields["slug"] = system["id"] }
                return [
                    "sys": JSONValue(system),
                    "fields": JSONValue(JSONObject(fields.map { ($0.key, ["en-US": $0.value]) })),
                ]
            }
        }
        func contentType(_ id: String, _ fields: KeyValuePairs<String, String>) -> JSONValue {
            [
                "sys": ["id": JSONValue(id), "type": "ContentType"], "displayField": "title",
                "fields": JSONValue(fields.map { ["id": JSONValue($0.key), "type": JSONValue($0.value)] }),
            ]
        }
        return [
            "contentTypes": [
                contentType("article", ["title": "Symbol", "slug": "Symbol", "body": "RichText"]),
                contentType("note", ["title": "Symbol", "summary": "Text"]),
            ],
            "locales": [["code": "en-US", "default": true]],
            "entries": JSONValue(
                exported(response["items"], as: "article")
                    + exported(response["includes"]?["Entry"], as: "note")),
            "assets": JSONValue(exported(response["includes"]?["Asset"], as: nil)),
        ]
    }

    /// A Delivery API response whose articles embed the notes and photos in its `includes`.
    mutating func collection(articles: Int, blocks: Int = 60) -> JSONValue {
        func resource(_ type: String, _ id: String, _ fields: JSONValue) -> JSONValue {
            ["sys": ["id": JSONValue(id), "type": JSONValue(type), "locale": "en-US"], "fields": fields]
        }
        let items = (1...articles).map {
            resource(
                "Entry", "article\($0)", ["title": JSONValue(words(3...8)), "body": document(blocks: blocks)])
        }
        let notes = (1...100).map {
            resource(
                "Entry", "note\($0)", ["title": JSONValue(words(2...5)), "summary": JSONValue(words(8...20))])
        }
        let photos = (1...100).map { number in
            let file: JSONValue = [
                "url": "//images.ctfassets.net/s/\(number)/t/photo.jpg", "contentType": "image/jpeg",
                "details": ["image": ["width": 1200, "height": 800]],
            ]
            return resource(
                "Asset", "photo\(number)",
                ["title": JSONValue(words(2...4)), "description": JSONValue(words(4...9)), "file": file])
        }
        return [
            "sys": ["type": "Array"], "items": JSONValue(items),
            "includes": ["Entry": JSONValue(notes), "Asset": JSONValue(photos)],
        ]
    }
}
