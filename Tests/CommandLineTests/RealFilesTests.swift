import RichTextModel
import TestSupport
import Testing

/// Files and spaces as people have them.
struct RealFilesTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func converted(_ text: String, from name: String, _ options: String) throws -> String {
        try scratch.write(name, text.utf8)
        return try scratch.run("richtext \(name) \(options)").output
    }

    // MARK: Direction

    @Test(arguments: [
        ("GPS הוא מכשיר", "rtl"), ("iPhone 15 Pro Max חדש", "rtl"),
        ("The sign on the door says שלום to all", "ltr"),
    ])
    func aLatinWordDoesNotTurnASentence(sentence: String, direction: String) throws {
        let entry = entryJSON("a", sys: ["locale": "he"], ["body": says(sentence)])
        #expect(try converted(entry.json, from: "a.json", "--to html").hasPrefix("<p dir=\"\(direction)\">"))
    }

    @Test func aLatinCellDoesNotTurnATable() throws {
        let entry = entryJSON("a", sys: ["locale": "he"], ["body": field(.table(rows: [["ID", "שם"]]))])
        #expect(try converted(entry.json, from: "a.json", "--to html").contains("<table dir=\"rtl\">"))
    }

    @Test func theAuthorsDirectionIsKept() throws {
        let html = try converted("<p>חייגו <span dir=ltr>+972 3 555</span></p>", from: "a.html", "--to html")
        #expect(html.contains("\u{2066}+972 3 555\u{2069}"))
    }

    // MARK: Dates

    @Test(arguments: [
        ("publishDate: 03/05/2999", false), ("publishDate: 5 mars 2999", false), ("pubDate: soon", false),
        ("expiryDate: 03/05/2001", false), ("expiryDate: 5 mars 2001", false),
        ("publishDate: 03/05/2001", true), ("pubDate: Tue, 10 Jun 2003 04:00:00 EST", true),
        ("expiryDate: 03/05/2999", true), ("expiryDate: never", true),
    ])
    func anUnclearDateIsNamedAndReadWithCaution(line: String, isPublished: Bool) throws {
        try scratch.write("in/a.md", "---\n\(line)\n---\nEmbargoed".utf8)
        try scratch.write("in/b.md", "Other".utf8)
        let result = try scratch.run("richtext in --to html")
        #expect(result.output.contains("Embargoed") == isPublished)
        #expect(result.messages.contains("write it as YYYY-MM-DD"))
    }

    @Test(arguments: ["2023/03/05", "Mar 05 2023", "5 Mar 2023"]) func aWrittenDateIsRead(date: String) throws {
        try scratch.write("in/a.md", "---\ntitle: A\ndate: \(date)\n---\nText".utf8)
        _ = try scratch.run("richtext in --site html --out-dir out")
        #expect(try scratch.read("out/a.html").contains("datetime=\"2023-03-05"))
    }

    @Test func aDateInANameNeedsNoZeros() throws {
        try scratch.write("in/2014-3-3-a.md", "# A\n\nText".utf8)
        _ = try scratch.run("richtext in --site html --out-dir out")
        #expect(try scratch.run("cat out/*a.html").output.contains("datetime=\"2014-03-03"))
    }

    @Test func anAmbiguousDateIsNamed() throws {
        try scratch.write("in/a.md", "---\ntitle: A\ndate: 03/05/2023\n---\nText".utf8)
        #expect(try scratch.run("richtext in --site html --out-dir out").messages.contains("03/05/2023"))
    }

    // MARK: Addresses, lists and order

    @Test(arguments: ["。次へ", "، ثم"]) func aBareAddressEndsBeforeTheSentenceGoesOn(rest: String) throws {
        let html = try converted("https://example.com/a" + rest, from: "a.md", "--to html")
        #expect(html.contains("<a href=\"https://example.com/a\">https://example.com/a</a>" + rest))
    }

    @Test func anEncodedSlugIsNotEncodedAgain() throws {
        let pages = [
            exported(
                "a", ["title": "A", "slug": "a", "body": field(.paragraph([.link(to: entryLink("b"), ["b"])]))]),
            exported("b", ["title": "B", "slug": "caf%C3%A9", "body": says("b")]),
        ]
        try scratch.write("c.json", json: ["contentTypes": ["page": ["url": "/p/${slug}"]]])
        let html = try converted(exportJSON(pages).json, from: "a.json", "--entry a --to html --config c.json")
        #expect(html.contains("href=\"/p/caf%C3%A9\""))
    }

    @Test(arguments: [
        ("<ol reversed><li>x<li>y</ol>", ["2.", "x", "1.", "y"]),
        ("<ol><li>x<li value=7>y<li>z</ol>", ["1.", "x", "7.", "y", "8.", "z"]),
        ("<ol type=i start=3><li>x<li>y</ol>", ["iii.", "x", "iv.", "y"]),
    ])
    func aListKeepsItsNumbers(html: String, words: [String]) throws {
        #expect(try converted(html, from: "a.html", "--to terminal").words == words)
    }

    @Test func aNumberedWordHeadingKeepsItsNumber() throws {
        let html = """
            <h1 style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>2.1<span>&nbsp;&nbsp;
            </span></span><![endif]>Scope</h1>
            """
        #expect(try converted(html, from: "a.html", "--to text") == "2.1 Scope\n")
    }

    @Test func accentedTitlesSortAmongTheirLetter() throws {
        for (number, title) in ["Zebra", "Éclair", "Apple"].enumerated() {
            try scratch.write("in/\(number).md", "---\ntitle: \(title)\n---\nText".utf8)
        }
        try scratch.write("c.json", json: ["site": ["order": "title"]])
        _ = try scratch.run("richtext in --site html --out-dir out --config c.json")
        let titles = try scratch.read("out/llms.txt").matches(of: /- \[(\w+)\]/).map(\.1)
        #expect(titles == ["Apple", "Éclair", "Zebra"])
    }

    // MARK: Spaces

    @Test func conceptsReachFrontMatterAndTemplates() throws {
        var entry = exported("a", ["title": "A", "slug": "a", "body": says("a")]).object ?? [:]
        entry["metadata"] = ["tags": [], "concepts": [linkJSON("TaxonomyConcept", "sailing")]]
        let space = exportJSON([JSONValue(entry)]).json
        #expect(try converted(space, from: "a.json", "--to markdown --standalone").contains("sailing"))
        try scratch.write("t/pages/page.html", "{{ entry.sys.concepts | join }}".utf8)
        #expect(
            try scratch.run("richtext a.json --to html --standalone --templates t").output.trimmed == "sailing")
    }

    @Test func aFieldCalledRichTextDoesNotBreakHugo() throws {
        let entry = exported("a", ["title": "A", "slug": "a", "body": says("Long words"), "richText": "x"])
        try scratch.write("a.json", json: exportJSON(types: [], [entry]))
        #expect(
            try scratch.run("richtext a.json --site hugo --out-dir out && hugo --quiet --source out").status
                == 0)
    }

    @Test(arguments: [
        ("_redirects", "{{ page.url }} {{ page.entry.title }}", "/p/a/ A \"&\" B"),
        ("find.json", #"["{{ page.entry.title }}", {{ page.url | json }}]"#, #"["A \"&\"\nB", "/p/a/"]"#),
        ("map.xml", "<a>{{ page.entry.title }}</a>", "<a>A \"&amp;\"\nB</a>"),
    ])
    func aTemplateInStaticIsRendered(name: String, line: String, output: String) throws {
        try scratch.write("t/static/\(name).liquid", "{% for page in site.pages %}\(line){% endfor %}".utf8)
        try scratch.write(
            "a.json",
            json: exportJSON([exported("a", ["title": "A \"&\"\nB", "slug": "a", "body": says("a")])]))
        try scratch.write("c.json", json: ["contentTypes": ["page": ["url": "/p/${slug}/"]]])
        _ = try scratch.run("richtext a.json --site html --out-dir out --templates t --config c.json")
        #expect(try scratch.read("out/" + name).trimmed == output)
    }

    @Test func aLongTextIsNoTitle() throws {
        let terms = JSONValue("__Terms__\n\n" + String(repeating: "Chips are left at the gate. ", count: 20))
        let space = exportJSON(
            types: [contentTypeJSON("woodChips", ["terms": "Text"])],
            [exported("a", type: "woodChips", ["terms": terms])])
        #expect(
            try converted(space.json, from: "a.json", "--entry a --to html --standalone").contains(
                "<title>Wood chips</title>"))
    }

    @Test func postsAreNoPartsOfTheCategoryThatTheyEmbed() throws {
        let posts = ["a", "b"].map {
            entryJSON(
                $0, type: "post",
                ["title": "Post", "body": field(.paragraph([.text("Text of " + $0)]), .embed(entryLink("c")))])
        }
        let category = entryJSON(
            "c", type: "category", ["title": "All", "posts": [linkJSON("Entry", "a"), linkJSON("Entry", "b")]])
        #expect(
            try converted(collectionJSON(posts, includes: [category]).json, from: "a.json", "--to html")
                .contains("rt-teasers"))
    }

    @Test func aPageIsInEachLocaleOfItsSharedComponents() throws {
        func page(_ id: String, holding part: String) -> JSONValue {
            exported(
                id, type: "landing",
                ["title": JSONValue(id), "slug": JSONValue(id), "sections": [linkJSON("Entry", part)]])
        }
        let entries = [
            page("first", holding: "outer"), page("second", holding: "inner"), page("third", holding: "plain"),
            exported("outer", type: "band", ["headline": "Outer", "items": [linkJSON("Entry", "inner")]]),
            exported(
                "inner", type: "band",
                ["headline": "Inner", "items": [linkJSON("Entry", "outer"), linkJSON("Entry", "leaf")]]),
            exported("leaf", type: "band", ["headline": ["en": "Leaf", "de": "Blatt"]]),
            exported("plain", type: "band", ["headline": "Plain"]),
        ]
        try scratch.write("a.json", json: exportJSON(types: [], entries))
        _ = try scratch.run("richtext a.json --out-dir out")
        #expect(try scratch.files(in: "out").filter { $0.contains(".de.") } == ["first.de.md", "second.de.md"])
    }

    // MARK: Folders and copies

    @Test(arguments: ["--to text", "list", "validate", "view", "--jsonl --to html", "--chunks 100"])
    func aFolderIsAnInput(command: String) throws {
        try scratch.write("in/a.md", "# First\n\nOne".utf8)
        try scratch.write("in/more/b.md", "---\ntitle: Second\n---\n# Second\n\nTwo".utf8)
        let result = try scratch.run("richtext \(command) in")
        #expect(result.status == 0, "\(result.messages)")
        #expect(command == "validate" || result.output.contains("Second"))
    }

    @Test func diffComparesTheFilesOfTwoFolders() throws {
        for (folder, word) in [("old", "calm"), ("new", "rough")] {
            try scratch.write(folder + "/a.md", "Same".utf8)
            try scratch.write(folder + "/b.md", "It is \(word)".utf8)
        }
        #expect(try scratch.run("richtext diff old new").output.contains("[-calm-]{+rough+}"))
    }

    @Test func aCopiedPictureCanBeServed() throws {
        try scratch.write("in/a.md", "![Quay](quay.png)".utf8)
        try scratch.write("in/quay.png", "picture".utf8)
        let run = "chmod 600 in/quay.png; umask 022; richtext in --to html --out-dir out; ls -l out/quay.png"
        #expect(try scratch.run(run).output.hasPrefix("-rw-r--r--"))
    }
}
