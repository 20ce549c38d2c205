import RichTextModel
import TestSupport
import Testing

/// A site generator's whole project as a folder of inputs. The site, `check` and `import` read it alike.
struct GeneratorProjectTests {
    private static let jekyll: KeyValuePairs<String, String> = [
        "_posts/2026-03-01-tides.md": """
        ---
        title: Tides
        tags: [moon, sea]
        ---
        ![Light]({{ site.baseurl }}/assets/img/light.png)

        See [knots]({% post_url 2026-04-02-knots %}) and [us](/about-us/).
        """,
        "_posts/2026-04-02-knots.markdown": "---\ntitle: Knots\ntags: rope sea\n---\nThe bowline.",
        "about.md":
            "---\ntitle: About\npermalink: /about-us/\n---\nRead [this]({% post_url 2026-04-02-knots %}).",
        "_drafts/idea.md": "---\ntitle: Idea\n---\nUnfinished.",
        "_layouts/post.html": "<main>{{ content }}</main>",
        "_site/about.html": "<p>Built.</p>",
        "assets/img/light.png": "png",
    ]

    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        for (name, text) in Self.jekyll { try scratch.write("blog/" + name, text.utf8) }
    }

    /// The entries by their titles, the whole file, and the messages.
    private func imported(_ arguments: String) throws -> (
        entries: [String: JSONValue], file: JSONValue, messages: String
    ) {
        let run = try scratch.run("richtext import \(arguments) --content-type post --assets up")
        try #require(run.status == 0, "\(run.messages)")
        let file = try JSONValue(json: run.output)
        var entries: [String: JSONValue] = [:]
        for entry in file["entries"]?.array ?? [] {
            entries[entry["fields"]?["title"]?.object?.first?.value.string ?? ""] = entry
        }
        return (entries, file, run.messages)
    }

    // MARK: What is content

    @Test func importLeavesOutLayoutsAndKeepsDraftsUnpublished() throws {
        let (entries, _, messages) = try imported("blog --create-model --publish")
        #expect(entries.keys.sorted() == ["About", "Idea", "Knots", "Tides"])
        #expect(entries["Idea"]?["sys"]?["publishedVersion"] == nil)
        #expect(entries["Knots"]?["sys"]?["publishedVersion"] != nil)
        #expect(messages.contains("left out 2 files in _layouts, _site"))
    }

    @Test func aSiteLeavesOutLayoutsAndWithholdsDrafts() throws {
        let messages = try scratch.run("richtext blog --site html --out-dir out").messages
        let files = try scratch.files(in: "out")
        #expect(files.filter { $0.hasPrefix("_") && !$0.hasPrefix("_posts/") } == [])
        #expect(messages.contains("left out 2 files in _layouts, _site"))
        #expect(messages.contains("withheld 1 draft file"))
    }

    @Test(arguments: [
        ("hugo.toml", "content/a.md", ["archetypes/default.md", "layouts/list.html", "public/a.html"]),
        ("config/_default/hugo.toml", "content/a.md", ["themes/plain/README.md"]),
        ("config.toml", "content/a.md", ["templates/page.html"]),
        ("mkdocs.yml", "docs/site/a.md", ["site/index.html", "overrides/main.html"]),
        ("eleventy.config.js", "src/a.md", ["src/_includes/base.html", "_site/a/index.html"]),
    ])
    func otherGeneratorsAreKnownByTheirSettings(settings: String, page: String, others: [String]) throws {
        try scratch.write("project/" + settings, "# No settings".utf8)
        for name in [page] + others { try scratch.write("project/" + name, "Words".utf8) }
        let messages = try scratch.run("richtext project --out-dir out").messages
        #expect(try scratch.files(in: "out") == [page])
        #expect(messages.contains("left out \(others.count) file"))
    }

    @Test func ordinaryFoldersMayHaveSuchNames() throws {
        let names = ["layouts/a.md", "public/a.md", "site/a.md"]
        for name in names + ["config.yml"] { try scratch.write("notes/" + name, "Words".utf8) }
        try scratch.run("richtext notes --out-dir out")
        #expect(try scratch.files(in: "out") == names)
    }

    @Test func aFolderThatIsNamedIsRead() throws {
        try scratch.run("richtext blog/_site --out-dir out")
        #expect(try scratch.files(in: "out") == ["about.md"])
    }

    // MARK: Links and pictures

    @Test func aSiteHasTheLinksThePicturesAndTheDates() throws {
        try scratch.run("richtext blog --site html --out-dir out")
        let page = try scratch.read("out/_posts/2026-03-01-tides.html")
        #expect(page.contains("href=\"2026-04-02-knots.html\">knots"))
        #expect(page.contains("href=\"../about.html\">us"))
        #expect(page.contains("src=\"../assets/img/light.png\""))
        #expect(page.contains("datetime=\"2026-03-01"))
        #expect(try scratch.read("out/assets/img/light.png") == "png")
        #expect(try scratch.read("out/about.html").contains("href=\"_posts/2026-04-02-knots.html\">this"))
    }

    @Test(arguments: [
        "image: /assets/img/light.png", "heroImage: assets/img/light.png",
        "cover:\n  image: assets/img/light.png\n  alt: A light",
    ])
    func aSiteShowsACoverOnce(line: String) throws {
        try scratch.write("blog/light.md", "---\n\(line)\n---\n# Light\n\nWords.".utf8)
        try scratch.write(
            "blog/own.md", "---\nimage: assets/img/light.png\n---\n![](assets/img/light.png)".utf8)
        try scratch.run("richtext blog --site html --out-dir out")
        #expect(try scratch.read("out/light.html").contains(/(?s)<h1.*src="assets\/img\/light.png".*Words/))
        #expect(try scratch.read("out/own.html").ranges(of: "<img").count == 1)
    }

    @Test func aPlainFolderHasACopyOfACover() throws {
        try scratch.write("blog/light.md", "---\nimage: assets/img/light.png\n---\nWords.".utf8)
        try scratch.run("richtext blog --out-dir out")
        #expect(try scratch.read("out/assets/img/light.png") == "png")
        #expect(try scratch.read("out/light.md") == "Words.\n")
    }

    @Test func aSiteNamesAPictureThatItLacks() throws {
        let messages = try scratch.run("richtext blog/_posts --site html --out-dir out").messages
        #expect(messages.contains("the picture /assets/img/light.png is not in a folder of inputs"))
    }

    @Test func aPlainFolderLeavesTheRootToTheSiteThatItGoesInto() throws {
        try scratch.run("richtext blog --out-dir out")
        #expect(try scratch.read("out/_posts/2026-03-01-tides.md").contains("(/assets/img/light.png)"))
    }

    @Test(arguments: ["--site html", "--to html"])
    func aLinkToADraftDoesNotPublishIt(options: String) throws {
        try scratch.write("blog/news.md", "An [idea](_drafts/idea.md).".utf8)
        let messages = try scratch.run("richtext blog \(options) --out-dir out").messages
        #expect(try scratch.files(in: "out").filter { $0.contains("idea") } == [])
        #expect(try scratch.read("out/news.html").contains("An idea."))
        #expect(messages.contains("_drafts/idea.md is a draft"))
    }

    @Test func checkFindsPostsAsTheSiteDoes() throws {
        #expect(try scratch.run("richtext check blog").status == 0)
        try scratch.write(
            "blog/news.md", "[a]({% post_url 2026-05-01-gone %}) [b]({% link about.md %}#crew)".utf8)
        let faults = try JSONValue(json: scratch.run("richtext check --json blog").output).array
        #expect(faults?.map { $0["rule"] } == ["broken-link", "broken-anchor"])
    }

    @Test(arguments: ["blog/assets", "blog/assets/img"])
    func postsAreImportedWithAFolderOfPictures(folder: String) throws {
        let (entries, file, _) = try imported("blog/_posts \(folder)")
        #expect(file["assets"]?.array?.count == 1)
        #expect(try #require(entries["Tides"]).json.contains("entry-hyperlink"))
    }

    @Test func aMissingPictureIsOneErrorThatNamesTheFolders() throws {
        let messages = try scratch.run("richtext import blog/_posts --content-type post --assets up").messages
        #expect(messages.contains("there is no file /assets/img/light.png in blog/_posts"))
        #expect(!messages.contains("warning"))
    }

    // MARK: Tags

    @Test func tagsInOneTextBecomeTags() throws {
        try scratch.write("space.json", json: exportJSON([]))
        try scratch.run(
            "richtext import blog/_posts/*knots* --content-type page --with space.json -o import.json")
        let tags = try JSONValue(json: scratch.read("import.json"))["tags"]?.array
        #expect(tags?.map { $0["name"] } == ["rope", "sea"])
    }

    @Test func aKeyThatIsAListInSomeFilesIsOneInAll() throws {
        try scratch.write("blog/a.md", "---\ntitle: A\ntags: open water\ncrew: Mate\n---\nText".utf8)
        try scratch.write("blog/b.md", "---\ntitle: B\ncrew: [Mate, Cook]\n---\nText".utf8)
        let (entries, file, _) = try imported("blog --create-model")
        let fields = try #require(file["contentTypes"]?.array?.first?["fields"]?.array)
        #expect(fields.first { $0["id"] == "tags" }?["type"] == "Array")
        #expect(fields.first { $0["id"] == "crew" }?["type"] == "Array")
        #expect(entries["Knots"]?["fields"]?["tags"]?["en-US"] == ["rope", "sea"])
        #expect(entries["A"]?["fields"]?["tags"]?["en-US"] == ["open water"])
        #expect(entries["A"]?["fields"]?["crew"]?["en-US"] == ["Mate"])
    }
}
