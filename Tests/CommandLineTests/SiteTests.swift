import RichTextModel
import TestSupport
import Testing

struct SiteTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func writesAFileForEachPublishedEntryAndLocale() throws {
        let result = try scratch.run("richtext $FIXTURES/export/input.json --standalone --out-dir site")
        #expect(try scratch.files(in: "site") == ["knots.md", "tides.de-CH.md", "tides.de-DE.md", "tides.md"])
        #expect(
            result.messages.hasSuffix(
                "withheld 2 draft or archived entries (see --drafts)\nrichtext: wrote 4 documents to site, with 1 warning\n"
            ))
        #expect(
            try scratch.read("site/knots.md") == """
                ---
                title: "Knots: \\"the basics\\""
                slug: "knots"
                intro: "Start with **three**."
                related:
                  - "tides"
                photo: "https://images.ctfassets.net/demo/lighthouse/1/lighthouse.png"
                "on": true
                id: "knots"
                contentType: "guide"
                locale: "en-US"
                createdAt: "2026-03-01T08:00:00Z"
                ---

                A bowline holds at [any tide](tides.md), unlike this one.

                """)
        try scratch.run("richtext $FIXTURES/export/input.json --out-dir all --drafts --locale en-US")
        #expect(try scratch.files(in: "all") == ["knots.md", "old.md", "secret.md", "tides.md"])
    }

    @Test func aLocaleKeepsItsFileNamesWhenItIsWrittenAlone() throws {
        try scratch.run("richtext $FIXTURES/export/input.json --out-dir site --locale de-DE --entry tides")
        #expect(try scratch.files(in: "site") == ["tides.de-DE.md"])
    }

    @Test func linksAndAssetsAreRelativeToEachPage() throws {
        try scratch.run(
            "richtext $FIXTURES/export/input.json --standalone --out-dir site --name '${locale}/${slug}.html' --assets $FIXTURES/article/assets"
        )
        let asset = try #require(try scratch.files(in: "site").first { $0.hasSuffix("/lighthouse.png") })
        let german = try scratch.read("site/de-DE/tides.html")
        let english = try scratch.read("site/en-US/knots.html")
        #expect(german.contains("<html lang=\"de-DE\" dir=\"ltr\">"))
        #expect(german.contains("href=\"../en-US/knots.html\""))
        #expect(english.contains("src=\"../\(asset)\""))
        #expect(english.contains("href=\"tides.html\""))
        #expect(english.contains("<p>Start with <strong>three</strong>.</p>"))
    }

    @Test func namesStayInsideDifferAndFit() throws {
        let slugs = [
            "../../up", "Same", "same", "SAME", "/", "", "CON", ".hidden", String(repeating: "長", count: 300),
        ]
        try scratch.write(
            "in.json",
            json: JSONValue(
                slugs.enumerated().map { entryJSON("e\($0)", ["slug": JSONValue($1), "body": field(.rule)]) }))
        #expect(try scratch.run("richtext in.json --out-dir site").status == 0)
        let expected = [
            "SAME-e3", "Same", "_CON", "e5", "hidden", "index", "same-e2", "up",
            String(repeating: "長", count: 40),
        ]
        #expect(try scratch.files() == ["in.json"] + expected.map { "site/\($0).md" })
    }

    @Test func neverOverwritesAnInput() throws {
        try scratch.write("note.md", "*note*".utf8)
        #expect(try scratch.run("richtext note.md --out-dir .").status == 1)
        #expect(try scratch.read("note.md") == "*note*")
    }

    @Test func aFolderKeepsItsStructureAndItsLinks() throws {
        try scratch.write(
            "docs/index.md", "[a](guide/a%20b.md#top) [b](guide/) ![p](img/p.png) [out](../hello.txt)".utf8)
        try scratch.write("docs/guide/a b.md", "# Top\n\n[home](../index.md)".utf8)
        try scratch.write("docs/guide/index.html", "<p>Guide".utf8)
        for name in ["docs/img/p.png", "docs/package.json", "hello.txt"] { try scratch.write(name, "{}".utf8) }
        for _ in 0..<2 {
            #expect(try scratch.run("richtext docs --out-dir docs/site -t html --strict").status == 0)
        }
        #expect(
            try scratch.files(in: "docs/site") == [
                "guide/a b.html", "guide/index.html", "img/p.png", "index.html",
            ])
        #expect(
            try scratch.read("docs/site/index.html").contains(
                #"<a href="guide/a%20b.html#top">a</a> <a href="guide/index.html">b</a> <img src="img/p.png" alt="p">"#
            ))
        #expect(
            try scratch.read("docs/site/guide/a b.html")
                == "<h1 id=\"top\">Top</h1>\n<p><a href=\"../index.html\">home</a></p>\n")
        #expect(
            try scratch.run("richtext docs/index.md docs/guide/index.html --out-dir two").messages.contains(
                "another input has the same name"))
    }
}
