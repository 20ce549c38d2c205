import RichTextImport
import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextReview
import TestSupport
import Testing

/// Which pages a site has, where they are, and what it says about the rest.
struct SiteTests {
    private func site(_ source: RichTextSource, _ settings: JSONValue = [:], kind: Site.Kind = .html) throws
        -> (files: [String: String], findings: [Finding])
    {
        var options = Folder.Options()
        options.site = Site(kind, baseURL: "https://example.com/")
        let pipeline = Pipeline(format: HTMLFormat(), configuration: try ProjectConfiguration(json: settings))
        var files: [String: String] = [:]
        let findings = try Folder(of: source, pipeline: pipeline, options: options).forEachFile {
            files[$0] = String(decoding: $1, as: UTF8.self)
        }
        return (files, findings)
    }

    private func space(_ entries: JSONValue...) throws -> RichTextSource { try source(of: exportJSON(entries)) }

    private func post(_ id: String, _ fields: JSONObject = [:]) -> JSONValue {
        var all: JSONObject = ["title": JSONValue(id), "slug": JSONValue(id), "body": says("Words")]
        for (name, value) in fields { all[name] = value }
        return exported(id, all)
    }

    /// The titles on a list, in their order.
    private func titles(in html: String?) -> [String] {
        (html ?? "").matches(of: /<h[23][^>]*><a [^>]*>([^<]*)<\/a><\/h[23]>/).map { String($0.1) }
    }

    @Test(arguments: [
        ("2026-03-01", "2026-03-01T00:00:00Z"), ("2026-03-01T08:00", "2026-03-01T08:00:00Z"),
        ("2026-03-01T08:00+01:00", "2026-03-01T08:00:00+01:00"),
    ])
    func aFeedsDatesHaveSecondsAndAZone(date: String, expected: String) throws {
        let feed = try #require(site(space(post("a", ["date": JSONValue(date)]))).files["feed.xml"])
        #expect(feed.contains("<updated>\(expected)</updated>"))
    }

    @Test(arguments: [("page/index.html", Site.Kind.html), ("docs/page/index.md", .mkdocs)])
    func aCardHasAPictureFromFarDownItsPage(list: String, kind: Site.Kind) throws {
        let filler = RichTextNode.paragraph([.text(String(repeating: "wave ", count: 200))])
        let body = RichTextDocument(
            Array(repeating: filler, count: 30) + [.embed(ResourceLink(.asset, id: "map"))])
        let map: JSONValue = [
            "sys": ["id": "map", "type": "Asset"], "fields": ["file": ["en": ["url": "//a.test/map.png"]]],
        ]
        let export = exportJSON([post("a", ["body": JSONValue(body)])], more: ["assets": [map]])
        let files = try site(source(of: export), kind: kind).files
        #expect(try #require(files[list]).contains("a.test/map.png"))
    }

    @Test func aLongListHasPages() throws {
        let posts = (10..<75).map { post("p\($0)") }
        let files = try site(source(of: exportJSON(posts))).files
        let pages = ["page/index.html", "page/index~2.html", "page/index~3.html"].map { titles(in: files[$0]) }
        #expect(pages.map(\.count) == [30, 30, 5])
        #expect(pages.flatMap(\.self) == (10..<75).map { "p\($0)" })
        #expect(try #require(files["page/index.html"]).contains("href=\"index~2.html\""))
    }

    @Test(
        arguments: [(nil, "b a c"), ("rank", "c b a"), ("-rank", "a b c"), ("title", "a b c")]
            as [(String?, String)])
    func listsAreInOrder(order: String?, expected: String) throws {
        // By the clock, a is the latest. By the instant, b is.
        let source = try space(
            post("a", ["rank": 10, "date": "2026-03-01T12:00+09:00"]),
            post("b", ["rank": 9, "date": "2026-03-01T08:00"]),
            post("c", ["rank": 1, "date": "2026-02-01"]))
        let files = try site(source, order.map { ["site": ["order": JSONValue($0)]] } ?? [:]).files
        #expect(titles(in: files["page/index.html"]).joined(separator: " ") == expected)
    }

    @Test(
        arguments: [
            ("/learn/${slug}/", "learn/a/b/index.html", "https://example.com/learn/a/b/"),
            ("/learn${slug}", "learn/a/b/index.html", "https://example.com/learn/a/b"),
            ("https://example.com/${slug}.html", "a/b.html", "https://example.com/a/b.html"),
            (nil, "page/a/b.html", "https://example.com/page/a/b.html"),
        ] as [(String?, String, String)])
    func aPageHasOneAddress(url: String?, path: String, address: String) throws {
        let link = field(.paragraph([.link(to: entryLink("x"), ["there"])]))
        let source = try space(
            post("x", ["slug": "/a/b"]), exported("n", type: "note", ["slug": "n", "body": link]))
        let files = try site(source, url.map { ["contentTypes": ["page": ["url": JSONValue($0)]]] } ?? [:])
            .files
        #expect(try #require(files[path]).contains("rel=\"canonical\" href=\"\(address)\""))
        #expect(try #require(files["sitemap.xml"]).contains("<loc>\(address)</loc>"))
        #expect(try #require(files["note/n.html"]).contains("href=\"../\(path)\">there"))
    }

    @Test func aTranslationWithTheSameAddressGoesIntoItsLocale() throws {
        let source = try space(post("x", ["title": ["en": "Tides", "de": "Gezeiten"]]))
        let files = try site(source, ["contentTypes": ["page": ["url": "/${slug}/"]]]).files
        #expect(try #require(files["x/index.html"]).contains("Tides</h1>"))
        #expect(try #require(files["de/x/index.html"]).contains("Gezeiten</h1>"))
    }

    @Test(arguments: [Site.Kind.html, .hugo, .mkdocs], ["/${slug}/", "/${slug}", "/${slug}.html"])
    func aPageThatLosesItsAddressToAnotherIsNamed(kind: Site.Kind, url: String) throws {
        let source = try space(
            post("a", ["slug": "Tides"]), post("b", ["slug": "Tides"]), post("c", ["slug": "Été"]))
        let findings = try site(source, ["contentTypes": ["page": ["url": JSONValue(url)]]], kind: kind)
            .findings
        #expect(findings.filter { $0.rule == .sameName }.map(\.place.entry) == ["b"])
    }

    @Test func anAddressCannotLeaveTheSite() throws {
        let files = try site(
            space(post("x", ["slug": "../../up"])), ["contentTypes": ["page": ["url": "/${slug}"]]]
        ).files
        #expect(files.keys.filter { $0.contains("..") } == [])
        #expect(files["page/up.html"] != nil)
    }

    @Test func theHomePageIsTheOneThatIsNamed() throws {
        let source = try space(post("a"), post("b", ["slug": "start", "body": says("Welcome")]))
        #expect(try #require(site(source, ["site": ["home": "start"]]).files["index.html"]).contains("Welcome"))
        #expect(throws: DocumentSelection.NoMatch.self) { try site(source, ["site": ["home": "strat"]]) }
    }

    @Test func anEntryThatListsComponentsIsAPageButAMenuIsNot() throws {
        let files = try site(source(fixture: "components/input.json")).files
        #expect(files["about/about-us.html"] != nil)
        #expect(files.keys.filter { $0.hasPrefix("menu/") || $0.hasPrefix("hero/") } == [])
    }

    @Test func theComponentsOfADraftStayUnpublished() throws {
        let source = try space(
            post("a"),
            exported(
                "soon", sys: ["publishedVersion": .null],
                ["slug": "soon", "sections": [linkJSON("Entry", "g")]]),
            exported("g", type: "grid", ["cards": [linkJSON("Entry", "c")]]),
            exported("c", type: "card", ["text": says("Secret")]))
        #expect(try !site(source).files.values.contains { $0.contains("Secret") })
    }

    @Test func anSEOEntryGivesTheHead() throws {
        let seo = exported(
            "s", type: "seo", ["name": "Editors", "title": "Found", "description": "By all", "noIndex": true])
        let files = try site(space(post("a", ["seo": linkJSON("Entry", "s")]), seo)).files
        let page = try #require(files["page/a.html"])
        #expect(page.contains("<title>Found</title>"))
        #expect(page.contains("name=\"description\" content=\"By all\""))
        #expect(page.contains("name=\"robots\" content=\"noindex\""))
        #expect(!page.contains("Editors"))
        #expect(try !#require(files["sitemap.xml"]).contains("page/a.html"))
    }

    @Test(arguments: [Site.Kind.html, .hugo, .mkdocs])
    func anAuthorWithoutAPageShowsUnderTheArticle(kind: Site.Kind) throws {
        let source = try space(
            post("a", ["author": linkJSON("Entry", "p"), "notes": says("Shown too")]),
            exported("p", type: "person", ["name": "Crew", "bio": says("Bio")]))
        let written = try site(source, kind: kind)
        #expect(written.findings.filter { $0.rule == .notShown } == [])
        #expect(written.files.values.contains { $0.contains("<p>Bio</p>") || $0.contains("\nBio\n") })
    }

    @Test(
        arguments: ["tides", "notes", "further-reading", "in-a-box", "section", "draft", "nowhere"],
        [false, true])
    func checkAgreesWithTheSite(anchor: String, hasSections: Bool) throws {
        var fields: JSONObject = [
            "body": field(
                .paragraph(["Long enough to be the body ", .link(to: "#" + anchor, ["jump"])]),
                .embed(entryLink("box"))),
            "notes": field(.heading(level: 2, ["Further reading"])),
        ]
        if hasSections { fields["sections"] = [linkJSON("Entry", "s"), linkJSON("Entry", "d")] }
        let source = try space(
            post("tides", fields),
            exported("box", type: "box", ["text": field(.heading(level: 3, ["In a box"]))]),
            exported("s", type: "box", ["title": "Section", "text": says("a")]),
            exported("d", type: "box", sys: ["publishedVersion": .null], ["title": "Draft", "text": says("a")]))
        let isOnSite = try #require(site(source).files["page/tides.html"]).contains("id=\"\(anchor)\"")
        let isReported = SpaceChecker().faults(in: source).contains { $0.finding.rule == .brokenAnchor }
        #expect(isReported != isOnSite)
    }

    @Test func sourceMapsLeaveTheTitleOfAMarkdownPage() throws {
        let entry = exported(
            "a", type: "note",
            ["title": "Tides\u{200B}\u{200C}\u{200B}\u{200D}", "slug": "a", "text": "One\n\ntwo"])
        let files = try site(space(entry), ["stripSourceMaps": true]).files
        #expect(try #require(files["note/a.html"]).contains(">Tides</h1>"))
    }
}
