import RichTextModel
import TestSupport
import Testing

struct WholeSiteTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let body = field(
            .paragraph([
                .text("Gone", marks: [.strikethrough]), " {{< x >}} ", .link(to: entryLink("note"), ["next"]),
            ]), .code("{{< param x >}}", language: nil),
            .list(items: [[.paragraph(["fruit"]), .list(items: [[.paragraph(["pear"])]])]]),
            .embed(entryLink("box")))
        let types = [
            contentTypeJSON("page", ["title": "Symbol", "body": "RichText"]),
            contentTypeJSON(
                "note", ["title": "Symbol", "text": "Text", "secret": ["type": "Text", "omitted": true]]),
        ]
        let entries = [
            exported(
                "tides",
                [
                    "title": ["en": "Tides <script>", "de": "Gezeiten"], "slug": "index",
                    "date": "2020-05-01T10:00+02:00", "tags": ["sea"], "author": linkJSON("Entry", "crew"),
                    "body": body,
                ]),
            exported(
                "note", type: "note",
                [
                    "title": "Note", "slug": "note", "text": "A **note**",
                    "secret": "Withheld, and the longer one",
                ]),
            exported("crew", type: "team", ["name": "The crew"]),
            exported("box", type: "box", ["title": "Box", "text": says("Inside")]),
        ]
        try scratch.write("space.json", json: exportJSON(types: types, entries))
    }

    private func write(_ kind: String, then command: String = "true") throws {
        let result = try scratch.run(
            "richtext space.json --site \(kind) --base-url https://example.com/docs --out-dir out && cd out && \(command)"
        )
        try #require(result.status == 0, "\(result.messages) \(result.output)")
    }

    private func expectBody(in path: String, linkingTo address: String) throws {
        let page = try scratch.read(path)
        #expect(page.contains("href=\"\(address)\""))
        #expect(page.contains("Inside"))
        #expect(page.contains("param x"))
        #expect(!page.contains("Tides <script>"))
        #expect(page.contains(/<(s|del)>Gone/))
        #expect(page.contains(/fruit(<\/p>)?\s*<ul/))
    }

    @Test func htmlNeedsNothingElse() throws {
        try write("html")
        #expect(
            try scratch.files(in: "out").filter { !$0.hasPrefix("de/") } == [
                "404.html", "feed.xml", "index.html", "llms.txt", "note/index.html", "note/note.html",
                "note/note.md",
                "page/index-page.html", "page/index-page.md", "page/index.html", "sitemap.xml", "style.css",
                "tags/sea/index.html",
            ])
        try expectBody(in: "out/de/page/index-page.html", linkingTo: "../../note/note.html")
        let page = try scratch.read("out/page/index-page.html")
        #expect(
            [
                "1 May 2020", "The crew", "hreflang=\"de\"",
                "canonical\" href=\"https://example.com/docs/page/index-page.html",
            ].allSatisfy { page.contains($0) })
        #expect(try scratch.read("out/note/note.html").contains("<strong>note</strong>"))
        #expect(try scratch.run("grep -r Withheld out").output == "")
        #expect(try scratch.run("grep -r --include '*.html' --include '*.xml' '<script' out").output == "")
    }

    @Test func aLanguageThatTheInputLeavesUnnamedIsTheOriginal() throws {
        let story = """
            {"uuid":"u","slug":"tides","content":{"component":"post","title":"Tides","title__i18n__de":"Gezeiten",
              "text":{"type":"doc","content":[{"type":"paragraph","content":[{"type":"text","text":"Ebb"}]}]}}}
            """
        try scratch.write("story.json", story.utf8)
        try scratch.run("richtext story.json --site html --out-dir out")
        let page = try scratch.read("out/index.html")
        #expect(page.contains(">Original</a>"))
        #expect(page.contains(">de</a>"))
    }

    @Test func hugoBuildsItsProject() throws {
        try write(
            "hugo",
            then:
                "mkdir -p layouts/_default && echo '{{ .Date.Year }} {{ .Params.author.name }} {{ len .Translations }} {{ .Content }}' >layouts/_default/single.html && hugo"
        )
        try expectBody(in: "out/public/page/index-page/index.html", linkingTo: "/docs/note/note/")
        #expect(try scratch.read("out/public/de/page/index-page/index.html").hasPrefix("2020 The crew 1 "))
    }

    @Test func mkdocsBuildsItsProject() throws {
        try write("mkdocs", then: "mkdocs build --strict")
        try expectBody(in: "out/site/page/index-page.html", linkingTo: "../note/note.html")
    }

    @Test func aPictureInAMarkdownFieldIsCopied() throws {
        try scratch.write(
            "space.json",
            json: exportJSON(
                types: [contentTypeJSON("page", ["title": "Symbol", "text": "Text"])],
                [exported("a", ["title": "A", "text": "See ![Map](//images.example/map.png)"])]))
        try scratch.run(
            "mkdir -p files/images.example; touch files/images.example/map.png; richtext space.json --site html --out-dir out --assets files"
        )
        #expect(try scratch.read("out/page/a.html").contains(/src="..\/assets\/\w+\/map.png"/))
    }

    @Test func aBodyThatOnlyATranslationHasGetsItsPage() throws {
        try scratch.write(
            "space.json",
            json: exportJSON(
                types: [contentTypeJSON("note", ["title": "Symbol", "text": "Text"])],
                [exported("a", type: "note", ["title": "A", "text": ["de": "**Ebbe**"]])]))
        try scratch.write("config.json", json: ["contentTypes": ["note": ["body": "text"]]])
        try scratch.run(
            "richtext space.json --site html --out-dir site; richtext space.json --config config.json --out-dir out"
        )
        #expect(try scratch.read("site/de/note/a.html").contains("<strong>Ebbe</strong>"))
        #expect(try scratch.run("cat out/*de*.md out/de/*.md").output == "**Ebbe**\n")
    }

    @Test func anAuthorsLinkFollowsTheFallback() throws {
        let entries = [
            exported(
                "post",
                [
                    "title": ["en": "Post", "de-CH": "Beitrag"], "slug": "post",
                    "author": linkJSON("Entry", "crew"), "body": says("a"),
                ]),
            exported(
                "crew", ["title": ["en": "Crew", "de": "Mannschaft"], "slug": "crew", "body": says("b")]),
        ]
        let locales: JSONValue = [
            ["code": "en", "default": true], ["code": "de", "fallbackCode": "en"],
            ["code": "de-CH", "fallbackCode": "de"],
        ]
        try scratch.write("space.json", json: exportJSON(entries, more: ["locales": locales]))
        try write("html")
        #expect(
            try scratch.read("out/de-ch/page/post.html").contains(
                #"<a href="../../de/page/crew.html">Mannschaft"#))
    }

    @Test func aChangedFileIsKept() throws {
        try write("hugo", then: "echo mine >hugo.toml")
        try write("hugo")
        #expect(try scratch.read("out/hugo.toml") == "mine\n")
    }

    @Test func aFolderHasAConfiguredMarkdownBody() throws {
        try scratch.write("config.json", json: ["contentTypes": ["note": ["body": "text"]]])
        try scratch.run("richtext space.json --config config.json --out-dir out")
        #expect(try scratch.read("out/note.md") == "A **note**\n")
    }
}
