import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

/// How the entries that a page lists are shown.
struct ComponentTests {
    private static let picture: JSONValue = [
        "sys": ["id": "map", "type": "Asset"], "fields": ["title": "Map", "file": ["url": "//a.test/map.png"]],
    ]
    private static let chart: JSONValue = [
        "sys": ["id": "chart", "type": "Asset"],
        "fields": ["title": "Chart", "file": ["url": "//a.test/chart.pdf"]],
    ]
    private static let fees = entryJSON("fees", type: "page", ["title": "Fees", "slug": "fees"])

    private func run(
        _ input: JSONValue, types: JSONObject = [:], format: any PageFormat = MarkdownFormat(),
        selection: DocumentSelection = DocumentSelection()
    ) throws -> (text: String, findings: [Finding]) {
        var types = types
        types["page"] = types["page"] ?? ["url": "/${slug}"]
        var pipeline = Pipeline(
            format: format, configuration: try ProjectConfiguration(json: ["contentTypes": JSONValue(types)]))
        pipeline.selection = selection
        var bytes: [UInt8] = []
        let findings = try pipeline.run([SourceInput(bytes: input.json.utf8)], to: &bytes)
        return (String(decoding: bytes, as: UTF8.self), findings)
    }

    private func page(_ fields: JSONObject, with components: JSONValue...) -> JSONValue {
        let own = JSONObject([("title", "Harbour"), ("slug", "harbour")] + fields.map { ($0.key, $0.value) })
        return collectionJSON(
            [entryJSON("p", type: "page", own)], includes: components + [Self.picture, Self.chart, Self.fees])
    }

    private func list(_ ids: String...) -> JSONValue { JSONValue(ids.map { linkJSON("Entry", $0) }) }

    @Test func theContentModelGivesTheOrderWhereAToolHasSortedTheKeys() throws {
        let type = contentTypeJSON("card", ["title": "Symbol", "text": "Symbol", "quote": "Symbol"])
        let entries = [
            exported("p", ["sections": list("c"), "slug": "p"]),
            exported("c", type: "card", ["quote": "Calm seas.", "text": "She said:", "title": "Praise"]),
        ]
        #expect(try run(exportJSON(types: [type], entries)).text == "## Praise\n\nShe said:\n\n> Calm seas.\n")
    }

    @Test(arguments: [
        ("Salt & sea (50%), isn't it?", "Salt &amp; sea (50%), isn't it?"), ("Salt *and* sea", "<em>and</em>"),
        ("See www.example.com", "href=\"http://www.example.com\""), ("- Salt", "<li>Salt</li>"),
    ])
    func aSummaryIsMarkdownWhereItHasMarkup(summary: String, expected: String) throws {
        let type = contentTypeJSON("note", ["title": "Symbol", "summary": "Text"])
        let entries = [
            exported("p", ["slug": "p", "body": field(.embed(entryLink("n")))]),
            exported("n", type: "note", ["title": "Note", "summary": JSONValue(summary)]),
        ]
        #expect(
            try run(exportJSON(types: [pageType, type], entries), format: HTMLFormat()).text.contains(expected))
    }

    @Test func whatAComponentEmbedsIsNotWrittenAgain() throws {
        let entries = [
            exported("q", type: "quote", ["internalName": "Quote 1", "quote": says("Calm seas.")]),
            exported("c", type: "story", ["headline": "Our story", "body": field(.embed(entryLink("q")))]),
            exported("p", ["title": "About", "slug": "about", "sections": list("c")]),
        ]
        let text = try run(exportJSON(entries)).text
        #expect(text.ranges(of: "Calm seas.").count == 1)
        #expect(!text.contains("Quote 1"))
    }

    @Test func amongSeveralPagesAHeroDoesNotRepeatItsPagesTitle() throws {
        let entries = [
            exported("c", type: "hero", ["headline": "Sail", "text": "All summer"]),
            exported("a", ["title": "Sail", "slug": "a", "sections": list("c")]),
            exported("b", ["title": "Row", "slug": "b", "sections": list("c")]),
        ]
        #expect(try run(exportJSON(entries)).text == "# Sail\n\nAll summer\n\n# Row\n\n## Sail\n\nAll summer\n")
    }

    @Test func aSlugIsNoTitleEvenAsTheDisplayField() throws {
        let type = contentTypeJSON("page", ["slug": "Symbol", "title": "Symbol", "body": "RichText"])
        let entry = exported("a", ["slug": "low-water", "title": "Low water", "body": says("Calm")])
        #expect(try source(of: exportJSON(types: [type], [entry])).documents.first?.entry?.title == "Low water")
    }

    @Test(
        arguments: [
            (
                ["internalName": "Home 1", "headline": "Sail", "colorPalette": "1. White (#FFFFFF)"],
                "## Sail\n"
            ),
            (["kicker": "New", "heading": "Sail", "name": "Top", "text": "Now"], "## Sail\n\n*New*\n\nNow\n"),
            (
                ["image": linkJSON("Asset", "map"), "title": "Sail", "alt": "A cove"],
                "## Sail\n\n![A cove](https://a.test/map.png)\n"
            ),
            (
                ["title": "Sail", "ctaText": "See", "targetPage": linkJSON("Entry", "fees")],
                "## Sail\n\n[See](/fees)\n"
            ),
            (["title": "Sail", "ctaText": "See", "nt_variants": [linkJSON("Entry", "fees")]], "## Sail\n"),
            (["cta2Text": "B", "cta1Text": "A", "cta1Url": "#a", "cta2Url": "/b"], "[A](#a)\n\n[B](/b)\n"),
            (["text": "Book", "href": "/book", "variant": "Dark"], "[Book](/book)\n"),
            (["title": "Sail", "body": field(.heading(level: 1, ["Wind"]))], "## Sail\n\n### Wind\n"),
            (
                ["title": "Steps", "step1Title": "A", "step1Text": "a", "step2Title": "B", "step2Text": "b"],
                "## Steps\n\n### A\n\na\n\n### B\n\nb\n"
            ),
            (["quote": "Calm.", "name": "The pilot"], "> Calm.\n\n*The pilot*\n"),
            (["value": "120", "label": "berths"], "**120** berths\n"),
            (
                ["title": "Kit", "items": ["Oars", "Rope"], "columns": 3, "isDark": true],
                "## Kit\n\n- Oars\n- Rope\n"
            ),
            (["title": "More", "pages": [linkJSON("Entry", "fees")]], "## More\n\n[**Fees**](/fees)\n"),
        ] as [(JSONObject, String)])
    func eachFieldShowsAsWhatItIs(fields: JSONObject, expected: String) throws {
        let result = try run(page(["sections": list("c")], with: entryJSON("c", type: "block", fields)))
        #expect(result.text == expected)
        #expect(result.findings == [])
    }

    @Test(
        arguments: [
            (["title": "FAQ", "items": [linkJSON("Entry", "q")]], "**FAQ**\n\n**Deep?**\n\nYes\n"),
            (
                ["title": "Views", "images": [linkJSON("Asset", "map"), linkJSON("Asset", "map")]],
                "**Views**\n\n![Map](https://a.test/map.png)\n\n![Map](https://a.test/map.png)\n"
            ),
            (
                ["title": "Take it", "file": linkJSON("Asset", "chart")],
                "**Take it**\n\n[Chart](https://a.test/chart.pdf)\n"
            ),
            (
                ["internalName": "IMG 4", "altText": "A cove", "image": linkJSON("Asset", "map")],
                "![A cove](https://a.test/map.png)\n"
            ),
            (
                ["title": "Plain", "photo": linkJSON("Asset", "map"), "author": linkJSON("Entry", "q")],
                "![Map](https://a.test/map.png)\n\n**Plain**\n"
            ),
            (["internalName": "About / quote", "quote": says("Calm")], "Calm\n"),
        ] as [(JSONObject, String)])
    func anEmbeddedContainerShowsWhatItHolds(fields: JSONObject, expected: String) throws {
        let question = entryJSON("q", type: "question", ["title": "Deep?", "answer": says("Yes")])
        let input = page(
            ["body": field(.embed(entryLink("c")))], with: entryJSON("c", type: "box", fields), question)
        #expect(try run(input).text == expected)
    }

    private var withIntroAndOutro: JSONValue {
        page(
            [
                "intro": says("First"), "sections": list("c"), "outro": says("Last"),
                "author": linkJSON("Entry", "a"),
            ],
            with: entryJSON("c", type: "block", ["text": says("Middle")]),
            entryJSON("a", type: "person", ["name": "Crew", "bio": says("Bio")]))
    }

    @Test func ownTextAndComponentsFollowTheOrderOfTheFields() throws {
        #expect(try run(withIntroAndOutro).text == "First\n\nMiddle\n\nLast\n")
    }

    @Test func aFieldThatIsAskedForIsThatDocumentAlone() throws {
        #expect(try run(withIntroAndOutro, selection: DocumentSelection(field: "intro")).text == "First\n")
    }

    @Test func jsonLinesKeepTheirDocumentsAndGainTheComponents() throws {
        let lines = try run(withIntroAndOutro, format: JSONLinesFormat(MarkdownFormat())).text.split(
            separator: "\n")
        #expect(
            try lines.map { try JSONValue(json: String($0))["output"] } == ["First\n", "Last\n", "Middle\n"])
    }

    @Test func anArticlesAuthorIsNoComponent() throws {
        let author = entryJSON("a", type: "person", ["name": "Crew", "bio": says("Bio")])
        #expect(try run(page(["body": says("Text"), "writers": list("a")], with: author)).text == "Text\n")
    }

    @Test func partsReplaceTheGuess() throws {
        let input = page(
            ["sections": list("c")],
            with: entryJSON("c", type: "block", ["title": "T", "text": "No", "size": 3, "theme": "Dark"]))
        #expect(try run(input, types: ["block": ["parts": ["theme", "size"]]]).text == "Dark\n\nSize: 3\n")
    }

    @Test func graphQLNeedsNeitherIDsNorTypes() throws {
        let item: JSONValue = [
            "slug": "a",
            "sectionsCollection": ["items": [["headline": "Sail", "text": ["json": says("Now")]], .null]],
        ]
        #expect(try run(["data": ["pageCollection": ["items": [item]]]]).text == "## Sail\n\nNow\n")
    }

    @Test func aSectionThatIsNotIncludedIsAWarning() throws {
        #expect(try run(page(["sections": list("far")])).findings.map(\.rule) == [.linkNotIncluded])
    }

    @Test func aButtonLeadsThroughALinkEntry() throws {
        let input = page(
            ["body": field(.paragraph([.inlineEmbed(entryLink("b"))]))],
            with: entryJSON(
                "b", type: "button", ["internalTitle": "Button 3", "link": linkJSON("Entry", "l")]),
            entryJSON("l", type: "link", ["title": "our fees", "pageLink": linkJSON("Entry", "fees")]))
        #expect(try run(input).text == "[our fees](/fees)\n")
    }

    @Test func aComponentThatHoldsItselfIsOnlyNamed() throws {
        let input = page(
            ["sections": list("c")], with: entryJSON("c", type: "grid", ["title": "Loop", "cards": list("c")]))
        #expect(try run(input).text == "## Loop\n\n**Loop**\n")
    }

    @Test func repeatsStayInProportion() throws {
        let text = JSONValue(String(repeating: "word ", count: 2_000))
        let grids = (0..<8).map {
            entryJSON(
                "g\($0)", type: "grid", ["title": "G", "cards": list("g\($0 + 1)", "g\($0 + 1)", "g\($0 + 1)")])
        }
        let leaf = entryJSON("g8", type: "card", ["title": "Leaf", "subline": text])
        let input = collectionJSON(
            [entryJSON("p", type: "page", ["slug": "p", "sections": list("g0")])], includes: grids + [leaf])
        let result = try run(input)
        #expect(result.text.utf8.count < 150_000)
        #expect(result.findings.map(\.rule.id) == ["limit-reached"])
    }

    @Test func aLongListOfPagesInAnEmbedIsCounted() throws {
        let posts = JSONValue((0..<50).map { _ in linkJSON("Entry", "fees") })
        let input = page(
            ["body": field(.embed(entryLink("c")))],
            with: entryJSON("c", type: "category", ["title": "All", "posts": posts]))
        let text = try run(input).text
        #expect(text.ranges(of: "Fees").count == 6)
        #expect(text.hasSuffix("*… +44*\n"))
    }

    @Test func aUsersProviderGetsTheComponents() throws {
        struct Heroes: ViewProvider {
            func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
                TextView("Own " + resource.id)
            }
        }
        var format = MarkdownFormat()
        format.renderer.configuration.viewProvider = Heroes()
        #expect(
            try run(page(["sections": list("c")], with: entryJSON("c", ["title": "T"])), format: format).text
                == "Own c\n")
    }

    @Test func passagesFollowTheSections() throws {
        let input = page(
            ["sections": list("a", "b")], with: entryJSON("a", ["title": "Harbour", "text": "One"]),
            entryJSON("b", ["title": "Boats", "cards": list("c")]),
            entryJSON("c", ["title": "Yawl", "text": "Two"]))
        let lines = try run(input, format: ChunkFormat(RichTextRenderer<PlainTextTarget>(), length: 99)).text
            .split(separator: "\n")
        let passages = try lines.map { try JSONValue(json: String($0)) }
        #expect(passages.map { $0["output"] } == ["Harbour\nOne", "Boats\nYawl\nTwo"])
        #expect(passages.map { $0["url"] } == ["/harbour#harbour", "/harbour#yawl"])
    }
}
