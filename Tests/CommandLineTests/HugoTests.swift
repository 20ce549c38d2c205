import RichTextModel
import TestSupport
import Testing

/// Hugo builds what `--site hugo` writes, with its starter theme and with no warning.
struct HugoTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func build(_ input: String = "space.json") throws {
        let run = try scratch.run(
            "richtext -q \(input) --site hugo --out-dir out && cd out && hugo --panicOnWarning --printPathWarnings"
        )
        try #require(run.status == 0, "\(run.output) \(run.messages)")
    }

    private func build(entries: JSONValue...) throws {
        try scratch.write("space.json", json: exportJSON(entries))
        try build()
    }

    @Test(arguments: ["blog/input.json", "notes/input"]) func buildsAFixture(input: String) throws {
        try build("$FIXTURES/" + input)
        #expect(try scratch.read("out/public/index.html").contains("Tides"))
    }

    @Test func aFieldThatIsNamedLikeADateNeedNotBeOne() throws {
        let fields: JSONObject = [
            "slug": "a", "body": says("Calm"), "publishDate": "Spring", "pubdate": "Soon", "modified": true,
            "lastmod": "Never", "sites": ["north"],
        ]
        try build(entries: exported("a", fields))
        #expect(try scratch.read("out/public/page/a/index.html").contains("Calm"))
    }

    @Test func theLanguagesHaveTheKeysThatAreNotDeprecated() throws {
        try build(entries: exported("a", ["slug": "a", "body": says("Calm")]))
        let settings = try scratch.read("out/hugo.toml")
        #expect(settings.contains("locale = \"en\"\nlabel = \"en\""))
        #expect(!settings.contains("languageCode"))
        #expect(!settings.contains("languageName"))
    }

    @Test func aSlugThatNamesAnIndexHidesNoOtherPage() throws {
        try build(
            entries: exported("a", ["slug": "index.html", "body": ["en": says("Calm"), "de": says("Ruhig")]]),
            exported("b", ["slug": "b", "body": ["en": says("Rough"), "de": says("Rau")]]))
        #expect(try scratch.read("out/public/de/page/b/index.html").contains("Rau"))
        #expect(try scratch.read("out/public/de/page/index-html-page/index.html").contains("Ruhig"))
    }

    @Test func aPageShowsItsExcerptAndAListOnlyItsOwnWords() throws {
        try build(
            entries: exported(
                "a", ["title": "A", "slug": "a", "excerpt": "In short & plain", "body": says("Calm")]),
            exported(
                "b", ["title": "B", "slug": "b", "body": says("Rough"), "related": [linkJSON("Entry", "a")]]))
        #expect(
            try scratch.read("out/public/page/a/index.html").contains(
                "<p class=\"lead\">In short &amp; plain</p>"))
        #expect(try scratch.read("out/public/page/index.html").contains("<p>Rough</p>"))
    }
}
