import RichTextModel
import TestSupport
import Testing

/// The commands agree on what a page is.
struct PageCommandTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.run(
            "cp $FIXTURES/components/input.json space.json; cp $FIXTURES/blog/input.json blog.json; cp -r $FIXTURES/notes/input notes"
        )
    }

    @Test(arguments: [
        ("space.json --entry guides/before-you-sail", "Check the tide table"),
        ("blog.json --entry gezeiten", "Sie folgen"),
        ("blog.json --entry dredging", "The channel is closed"),
        ("space.json --entry home --locale de-DE", "Segeln Sie mit"),
    ])
    func anEntryIsFoundByItsSlug(arguments: String, words: String) throws {
        #expect(try scratch.run("richtext --to text \(arguments)").output.contains(words))
    }

    @Test func aWholeSpaceHasEachComponentOnItsPageOnly() throws {
        #expect(
            try scratch.run("richtext space.json --to text").output.ranges(of: "Light and quick").count == 1)
    }

    @Test func listNamesPagesAndDrafts() throws {
        let rows = try #require(JSONValue(json: scratch.run("richtext list --json space.json").output).array)
        #expect(rows.first { $0["entry"] == "dinghy" }?["page"] == "home")
        #expect(try scratch.run("richtext list space.json").output.contains(/home +landing .* Boats for hire/))
        #expect(try scratch.run("richtext list blog.json").output.contains(/plan .* draft\n/))
    }

    @Test(arguments: ["dredging", "office"])
    func listHasThePagesWithoutRichText(id: String) throws {
        let table = try scratch.run("richtext list blog.json").output
        #expect(table.lines.contains { $0.hasPrefix(id + " ") })
        // Scripts take each row of the JSON for a rich text field.
        let rows = try #require(JSONValue(json: scratch.run("richtext list --json blog.json").output).array)
        #expect(!rows.contains { $0["entry"]?.string == id })
    }

    @Test(arguments: [
        ("praise", "> The calmest water on this coast.\n\n*The pilot book*\n"),
        ("book", "[Book](https://example.com/book)\n"),
        ("fleet", "## Our boats\n\nPrices are in euros for a day.\n\n### Dinghy\n"),
    ])
    func aComponentByItselfKeepsItsFirstText(id: String, start: String) throws {
        #expect(try scratch.run("richtext space.json --to markdown --entry \(id)").output.hasPrefix(start))
    }

    @Test func aComponentByItselfHasItsHeadingOnce() throws {
        let page = try scratch.run("richtext space.json --to html --standalone --entry fleet").output
        #expect(page.matches(of: /<h(\d)[^>]*>Our boats/).map(\.1) == ["1"])
    }

    @Test func skippedEntriesAreNamedByTheirTypes() throws {
        let messages = try scratch.run("richtext blog.json --out-dir out").messages
        #expect(messages.contains("skipped 2 entries without rich text, of the types notice, team"))
    }

    @Test func theSectionsOfAnotherCMSCountAsShown() throws {
        let command = "richtext $FIXTURES/dialects/sanity/input/data.ndjson --site html --out-dir out"
        #expect(try !scratch.run(command).messages.contains("no page shows"))
        #expect(try scratch.read("out/page/harbour.html").contains("There are forty."))

        try scratch.write("hide.json", json: ["contentTypes": ["textSection": ["hide": true]]])
        let messages = try scratch.run(command + " --config hide.json").messages
        #expect(messages.contains("of the type textSection"))
    }

    @Test(arguments: [
        ("$FIXTURES/export/input.json --locale de-DE", "which fields are localised"),
        ("notes --locale de-DE", "the input has no locale de-DE"),
        ("delivered.json --locale de-DE", "in one locale"),
    ])
    func checkSaysWhereItCannotSeeTranslations(arguments: String, cause: String) throws {
        let entries = ["en-US", "de-DE"].map {
            entryJSON("a", sys: ["locale": JSONValue($0)], ["body": says("Calm")])
        }
        try scratch.write("delivered.json", json: collectionJSON(entries))
        #expect(try scratch.run("richtext check \(arguments)").messages.contains(cause))
    }

    @Test func checkHasNoSuchNoteForAnExport() throws {
        #expect(try !scratch.run("richtext check blog.json --locale de-DE").messages.contains("not checked"))
    }

    @Test func allReachesWhatAnSDKResolved() throws {
        let inner = entryJSON(
            "next", type: "page",
            ["slug": "next", "body": field(.paragraph(["Start"]), .heading(level: 2, ["Deep"]))])
        let embed: JSONValue = ["nodeType": "embedded-entry-block", "data": ["target": inner]]
        try scratch.write(
            "sdk.json", json: entryJSON("a", ["body": ["nodeType": "document", "content": [embed]]]))
        #expect(try !scratch.run("richtext sdk.json --to text").output.contains("Deep"))
        #expect(try scratch.run("richtext sdk.json --to text --all").output.contains("Deep"))
    }

    @Test func aMarkdownFolderIsASite() throws {
        try scratch.run("richtext notes --site html --base-url https://example.com --out-dir out")
        let page = try scratch.read("out/tides.html")
        #expect(page.contains("href=\"moorings/index.html\""))
        #expect(page.contains("Harbour office"))
        #expect(try scratch.read("out/feed.xml").contains("2026-03-01T08:00:00+01:00"))
        #expect(try scratch.files(in: "out").filter { $0.hasPrefix("later") } == [])
    }

    @Test func checkFollowsLinksBetweenFiles() throws {
        #expect(try scratch.run("richtext check notes").status == 0)
        try scratch.write(
            "notes/a.md", "[a](gone.md) [b](moorings/fees.md#summer) [c](later.md) ![d](gone.png)".utf8)
        let faults = try JSONValue(json: scratch.run("richtext check --json notes").output).array
        #expect(faults?.map { $0["rule"] } == ["broken-link", "broken-anchor", "broken-link", "broken-link"])
    }

    @Test func aPassageNamesItsFile() throws {
        #expect(
            try JSONValue(json: scratch.run("richtext notes/tides.md --chunks 200").output)["file"]
                == "notes/tides.md")
    }

    @Test func aMarkdownFieldIsReadAsAFileIs() throws {
        let text =
            "Shown\n\n<div style=\"display:none\">Hidden</div>\n\n<details><summary>More</summary>\n\nInside\n\n</details>\n"
        try scratch.write("a.md", text.utf8)
        try scratch.write("a.json", json: entryJSON("a", ["slug": "a", "body": JSONValue(text)]))
        let fromField = try scratch.run("richtext a.json --entry a --to html").output
        #expect(try fromField == scratch.run("richtext a.md --to html").output)
        #expect(fromField.contains("<details>"))
    }

    @Test func aHeadingOfAnotherCMSMayGiveItsLevelAsText() throws {
        let heading: JSONValue = [
            "type": "heading", "attrs": ["level": "3"], "content": [["type": "text", "text": "Fees"]],
        ]
        try scratch.write("a.json", json: ["type": "doc", "content": [heading]])
        #expect(try scratch.run("richtext a.json --to markdown").output == "### Fees\n")
    }

    @Test func hugoShowsThePagesAtOnce() throws {
        let run = try scratch.run(
            "richtext -q space.json --site hugo --out-dir out && cd out && hugo --panicOnWarning")
        try #require(run.status == 0, "\(run.output) \(run.messages)")
        #expect(
            try scratch.read("out/public/index.html").contains("<title>Boat hire in the old harbour</title>"))
        #expect(try scratch.read("out/public/de-de/index.html").contains("Segeln Sie mit"))
        #expect(
            try scratch.read("out/public/guide/guides/before-you-sail/index.html").contains(
                "Only for the ketch."))
    }
}

struct EditionTests {
    @Test func aPageInOneTranslationIsNotListedInTheOthers() throws {
        let scratch = try Scratch()
        let pages = ["en", "de", "fr"].map { code -> JSONValue in
            let values: JSONObject = ["title": "Only \(code)", "slug": JSONValue(code), "body": says("Words")]
            let fields = JSONObject(values.map { ($0.key, JSONValue(JSONObject([(code, $0.value)]))) })
            return entryJSON(code, type: "page", sys: ["version": 2, "publishedVersion": 1], fields)
        }
        let locales: JSONValue = [["code": "en", "default": true], ["code": "de"], ["code": "fr"]]
        try scratch.write("space.json", json: exportJSON(pages, more: ["locales": locales]))
        try scratch.run("richtext space.json --site html --out-dir site")
        func titles(in file: String) throws -> String {
            try scratch.run("grep -o 'Only ..' site/\(file) | sort -u | xargs").output
        }
        #expect(try titles(in: "fr/index.html") == "Only en Only fr\n")
        #expect(try titles(in: "index.html") == "Only de Only en Only fr\n")
    }
}
