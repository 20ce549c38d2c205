import RichTextModel
import TestSupport
import Testing

private func link(_ id: String) -> JSONValue { linkJSON("Entry", id) }

/// Every output goes by the same roles, and `explain` tells them.
struct ExplainTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let post: JSONObject = [
            "title": "Tides", "slug": "tides", "subtitle": "A subtitle", "excerpt": "An excerpt",
            "summary": "The summary",
            "body": says("Twice a day"), "steps": says("Look first"), "gear": ["A watch"],
            "internalNotes": says("Secret, and far longer than the body"),
        ]
        let entries = [
            exported(
                "home", ["title": "Harbour", "slug": "/", "sections": [link("hero")], "footer": link("foot")]),
            exported(
                "hero", type: "hero",
                [
                    "internalName": "Secret name", "headline": "Sail",
                    "text": field(.embed(entryLink("tides"))), "buttons": [link("go")],
                    "nt_variants": [link("other")],
                ]),
            exported("other", type: "hero", ["headline": "Secret variant", "text": says("Secret offer")]),
            exported("go", type: "button", ["buttonText": "Read on", "slug": "/tides"]),
            exported("tides", type: "post", post),
            exported("nav", type: "menu", ["name": "Main menu", "items": [link("go")]]),
            exported("foot", type: "footer", ["legal": says("All rights reserved")]),
            exported("q", type: "faq", ["question": "Is it deep?", "answer": says("At high water")]),
        ]
        try scratch.write("space.json", json: exportJSON(types: [], entries))
    }

    private func written(_ options: String) throws -> String {
        try scratch.run("richtext space.json \(options); find out -type f ! -name '.*' -exec cat {} +").output
    }

    @Test func anEntryHasOneSummary() throws {
        _ = try written("--site html --out-dir out")
        #expect(try scratch.read("out/post/tides.html").contains("<p class=\"lead\">The summary</p>"))
        #expect(try scratch.read("out/post/index.html").contains("<p>The summary</p>"))
        #expect(try scratch.read("out/index.html").contains("<p>The summary</p>"))
    }

    @Test(arguments: ["html", "hugo", "mkdocs"]) func aSiteHasAllThatIsForVisitorsAndNothingElse(kind: String)
        throws
    {
        let site = try written("--site \(kind) --out-dir out")
        for words in ["Look first", "A watch", "A subtitle", "All rights reserved", "At high water", "Read on"]
        {
            #expect(site.contains(words))
        }
        #expect(!site.contains("Secret variant"))
        #expect(!site.contains("Secret, and"))
    }

    @Test func theSpacesOwnMenuLeadsToItsPages() throws {
        _ = try written("--site html --out-dir out")
        let menu = try scratch.read("out/index.html").split(separator: "class=\"menu\"")[1].split(
            separator: "</nav>")[0]
        #expect(menu.contains("<a href=\"post/tides.html\">Read on</a>"))
    }

    @Test(arguments: ["--chunks 200", "--to text --content-type post --out-dir out"])
    func anIndexHasEveryTextAndNoNotes(options: String) throws {
        let text = try written(options)
        #expect(text.contains("Look first"))
        #expect(!text.contains("Secret"))
    }

    @Test func aTypeThatIsLeftOutOfThePagesIsEmbeddedWhole() throws {
        try scratch.write("c.json", json: ["site": ["pages": ["page"]]])
        #expect(try written("--site html --out-dir out --config c.json").contains("Look first"))
    }

    @Test func oneLineHidesAFieldInAllTypes() throws {
        try scratch.write("c.json", json: ["contentTypes": ["*": ["roles": ["headline": "hidden"]]]])
        #expect(try !written("--entry home --to text --config c.json").contains("Sail"))
    }

    @Test func itsConfigurationGivesTheSameSite() throws {
        let result = try scratch.run(
            """
            richtext explain space.json --as-config >c.json
            richtext space.json --site html --out-dir a && richtext space.json --site html --out-dir b --config c.json && diff -r a b
            """)
        #expect(result.status == 0)
    }

    @Test func itNamesRolesReasonsAndWhatIsLeftOver() throws {
        let text = try scratch.run("richtext explain space.json").output
        #expect(text.contains("button (1 entry): link, because its slug is where it leads"))
        #expect(text.contains("internalName  hidden   it is named for editors"))
        #expect(text.contains("reaches them: other"))
    }

    @Test func itSaysWhereAnEntryIsUsed() throws {
        let usage = try JSONValue(json: scratch.run("richtext explain space.json --entry go --json").output)
        #expect(
            usage["referrers"] == [["entry": "hero", "field": "buttons"], ["entry": "nav", "field": "items"]])
        #expect(usage["pages"] == ["home", "nav"])
    }
}
