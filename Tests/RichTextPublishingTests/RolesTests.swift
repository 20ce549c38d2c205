import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

private func link(_ id: String) -> JSONValue { linkJSON("Entry", id) }

/// What content types and fields are taken for, as a table of cases.
struct RolesTests {
    private static let home = exported("home", ["title": "Harbour", "slug": "home", "sections": [link("x")]])
    private static let prices = exported(
        "prices", ["title": "Prices", "slug": "prices", "body": says("Forty a day")])
    private static let parts = [
        exported("hero", type: "hero", ["headline": "Sail", "text": says("All summer")]),
        exported("go", type: "action", ["label": "Go", "url": "/prices"]),
    ]

    private func type(_ id: String, among entries: [JSONValue], model: [JSONValue] = [], more: JSONObject = [:])
        throws
        -> Explanation.ContentType
    {
        let export = exportJSON(types: model, entries + [Self.prices] + Self.parts, more: more)
        return try #require(Explanation(of: source(of: export)).contentTypes.first { $0.id == id })
    }

    @Test(
        arguments: [
            ("post", ["title": "Tides", "slug": "tides"], false, .page),
            ("product", ["title": "Oar", "slug": "oar", "code": "OAR-1"], true, .page),
            ("about", ["title": "Us", "sections": [link("hero")]], false, .page),
            ("guide", ["title": "Knots", "url": "/knots", "body": says("Three will do")], false, .page),
            ("teaser", ["title": "Knots", "text": says("Three will do")], true, .component),
            ("faqSection", ["title": "Old", "items": [link("hero")]], false, .component),
            ("question", ["question": "Deep?", "answer": says("Yes")], false, .list),
            ("button", ["buttonText": "See", "slug": "/prices"], true, .link),
            ("card", ["name": "See", "slug": "prices"], true, .link),
            ("navigation", ["items": [link("go")]], false, .site),
            ("footer", ["legal": says("All rights")], true, .site),
            ("contact", ["street": "1 Quay Road", "town": "Port Ellen"], false, .site),
            ("seo", ["title": "Harbour", "description": "Boats"], true, .head),
            ("projectMetadata", ["role": "Pilot", "team": "Four of us"], true, .component),
            ("nt_experience", ["nt_name": "Returning"], true, .hidden),
        ] as [(String, JSONObject, Bool, TypeRole)])
    func aType(id: String, fields: JSONObject, isHeld: Bool, role: TypeRole) throws {
        #expect(
            try type(id, among: [exported("x", type: id, fields)] + (isHeld ? [Self.home] : [])).role == role)
    }

    @Test(
        arguments: [
            ("composition", "Pure new wool", .text), ("lifestyle", "For windy days", .text),
            ("administration", "Twice a day", .text), ("mobilePhone", "+44 20 7946 0000", .text),
            ("postcode", "SW1A1AA", .text), ("openingStatus", "Closed until March", .text),
            ("shippingOptions", says("By sea"), .text), ("features", ["Two seats"], .text),
            ("internalNotes", says("Ask first"), .hidden), ("editorComment", "Ask first", .hidden),
            ("apiToken", "Bearer abc", .hidden), ("look", "wide", .hidden), ("tint", "#0af", .hidden),
            ("variant", "Dark", .hidden), ("columns", 3, .hidden), ("isDark", true, .hidden),
            ("berths", 3, .detail), ("code", "OAR-1", .detail), ("code", "let a = 1\nprint(a)", .code),
            ("python", "a = 1\nprint(a)", .code), ("price", 40, .price), ("kicker", "New", .kicker),
            ("url", linkJSON("Asset", "a"), .picture), ("thumbnailUrl", "https://example.com/a.png", .picture),
            ("ctaUrl", "#prices", .link), ("targetPage", link("prices"), .link),
            ("cards", [link("hero")], .parts),
            ("seoTitle", "Boats", .head),
        ] as [(String, JSONValue, FieldRole)])
    func aFieldOfAComponent(id: String, value: JSONValue, role: FieldRole) throws {
        let entry = exported(
            "x", type: "info", JSONObject([("headline", "Details"), ("body", says("Words")), (id, value)]))
        #expect(try type("info", among: [Self.home, entry]).fields.last?.role == role)
    }

    @Test(
        arguments: [
            ("excerpt", "In short", .summary), ("publishDate", "2026-03-01", .date),
            ("closes", "2026-03-01", .detail),
            ("tags", ["Rope"], .tags), ("author", link("hero"), .byline),
            ("seeAlso", [link("prices")], .related),
            ("sections", [link("hero")], .parts), ("parent", link("prices"), .hidden),
        ] as [(String, JSONValue, FieldRole)])
    func aFieldOfAPage(id: String, value: JSONValue, role: FieldRole) throws {
        let entry = exported(
            "x", type: "post",
            JSONObject([("title", "Tides"), ("slug", "tides"), ("body", says("Words")), (id, value)]))
        #expect(try type("post", among: [entry]).fields.last?.role == role)
    }

    @Test(
        arguments: [
            (["type": "Symbol"], "Fair winds", .heading), (["type": "Symbol"], "Home > Hero", .hidden),
            (["type": "Symbol", "localized": false], "Fair winds", .hidden),
            (["type": "Symbol", "name": "Internal title"], "Fair winds", .hidden),
        ] as [(JSONValue, JSONValue, FieldRole)])
    func aDisplayField(definition: JSONValue, value: JSONValue, role: FieldRole) throws {
        let model = contentTypeJSON("info", ["title": definition, "body": "RichText"])
        let entry = exported("x", type: "info", ["title": value, "body": says("Words")])
        #expect(try type("info", among: [Self.home, entry], model: [model]).fields.first?.role == role)
    }

    @Test func aValueThatEditorsChooseIsASetting() throws {
        let model = contentTypeJSON(
            "info", ["title": "Symbol", "mood": ["type": "Symbol", "validations": [["in": ["Calm sea"]]]]])
        let entry = exported("x", type: "info", ["title": "Fair winds", "mood": "Calm sea"])
        #expect(try type("info", among: [Self.home, entry], model: [model]).fields.last?.role == .hidden)
    }

    @Test func aComponentThatNoPublishedPageReachesIsLeftOver() throws {
        let draft = exported(
            "soon", sys: ["publishedVersion": .null], ["slug": "soon", "sections": [link("y")]])
        let entries = ["x", "y", "z"].map { exported($0, type: "info", ["text": says("Words")]) }
        #expect(try type("info", among: [Self.home, draft] + entries).leftOver == ["y", "z"])
    }

    @Test func aResponseGetsTheSameRolesAsAnExport() throws {
        let export = try source(fixture: "components/input.json")
        let entries = export.resources.filter { $0.kind == .entry }.map {
            export.resources.localized($0, in: nil)
        }
        let response = try RichTextSource(json: entries.map(\.json).joined(separator: "\n"))
        func roles(_ source: RichTextSource) -> [String: TypeRole] {
            Dictionary(uniqueKeysWithValues: Explanation(of: source).contentTypes.map { ($0.id, $0.role) })
        }
        #expect(roles(response) == roles(export))
    }
}
