import Foundation
import RichTextModel
import TestSupport
import Testing

/// Templates in every format, in folders and in sites.
struct TemplateTests {
    private let scratch: Scratch
    private let components: String = #""$FIXTURES/components/input.json""#

    init() throws {
        scratch = try Scratch()
        let body = field(.heading(level: 2, [.text("Tips & tricks")]), .embed(entryLink("tip")))
        let entries = [
            exported("page", ["title": "Knots", "slug": "knots", "body": body]),
            exported(
                "tip", type: "tip",
                ["name": "*Wet* <rope>", "text": says("It slips."), "next": linkJSON("Entry", "draft")]),
            exported("draft", type: "tip", sys: ["publishedVersion": .null], ["name": "Secret"]),
        ]
        try scratch.write("space.json", json: exportJSON(entries))
    }

    private func write(_ templates: [String: String]) throws {
        for (name, source) in templates { try scratch.write("t/" + name, source.utf8) }
    }

    private func render(_ options: String) throws -> (status: Int32, output: String, messages: String) {
        try scratch.run("richtext space.json --entry knots --templates t " + options)
    }

    @Test(arguments: [
        (
            "--to html",
            "<blockquote>\n<p><strong>*Wet* &lt;rope&gt;</strong></p>\n<p>It slips.</p>\n</blockquote>"
        ),
        ("--to markdown", "> **\\*Wet\\* &lt;rope>**"), ("--to text", "*Wet* <rope>\nIt slips.\n"),
        ("--to terminal", "┃ It slips."), ("--chunks 500", "It slips."),
    ])
    func oneMarkdownTemplateServesEveryFormat(options: String, part: String) throws {
        try write(["entries/tip.md": "> **{{ entry.name }}**\n>\n> {{ entry.text }}\n"])
        #expect(try render(options).output.contains(part))
    }

    @Test func anHTMLTemplateTakesItsPlaceAndCanWrapTheDefault() throws {
        try write([
            "nodes/heading.md": "never",
            "nodes/heading.html": "<div id=\"{{ node.anchor }}-box\">{{ next }}</div>",
        ])
        #expect(
            try render("--to html").output.hasPrefix("<div id=\"tips--tricks-box\">\n<h2 id=\"tips--tricks\">"))
    }

    @Test(arguments: ["\u{FEFF}> {{ entry.name }}\r\n>\r\n> end\r\n", "> {{ entry.name }}\r>\r> end"])
    func aTemplateFromAnotherEditorGivesTheSame(source: String) throws {
        try write(["entries/tip.md": "> {{ entry.name }}\n>\n> end\n"])
        let clean = try ["html", "markdown"].map { try render("--to " + $0).output }
        try write(["entries/tip.md": source])
        #expect(try ["html", "markdown"].map { try render("--to " + $0).output } == clean)
    }

    @Test(arguments: [
        ("paragraph", "<x-a>{{ content }}</x-a>\n"), ("list", "<x-a>{{ content }}</x-a>"),
        ("list-item", "<x-a title='{{ node.text }}'>{{ node.number }}{{ node.checked }}{{ content }}</x-a>"),
        ("bold", "<x-a>{{ content }}</x-a>"),
        ("code", "<x-a>{{ node.text }}{{ node.nothing }}{{ content }}</x-a>"),
        (
            "table-cell",
            "<x-a>{% if node.header %}<b>{% elsif node.colspan %}<i>{% else %}<u>{% endif %}{{ content }}"
        ),
        ("heading", "<x-a><h{{ node.level }} id=\"{{ node.anchor }}\">{{ content }}</h{{ node.level }}>"),
        (
            "hyperlink",
            "<x-a href=\"{{ node.url }}\"{% if node.external %} rel=\"a\"{% endif %}>{{ content }}</x-a>"
        ),
        ("hyperlink", "<x-a href=\"/go?to={{ node.url }}\" cite=\"{{ node.text }}\">{{ content }}</x-a>"),
    ])
    func aShortcutGivesWhatRunningItsTemplateWould(name: String, source: String) throws {
        try scratch.write(
            "odd.md", #"[javascript:a](<//b.example/c d"é&amp;'>) [x](javascript:y) **"<z>"**"#.utf8)
        let command = #"richtext "$FIXTURES/all-nodes/input.json" odd.md --templates t --to html"#
        try write(["nodes/\(name).html": source])
        let short = try scratch.run(command).output
        try write(["nodes/\(name).html": "{% assign slow = 1 %}" + source])
        #expect(short.contains("<x-a"))
        #expect(try scratch.run(command).output == short)
    }

    @Test func aTemplateReachesNoDraft() throws {
        try write([
            "entries/tip.html":
                "[{{ entry.next.name }}{% for tip in site.entries.tip %}{{ tip.name }}{% endfor %}]"
        ])
        try scratch.run("richtext space.json --templates t --site html --out-dir site")
        #expect(try scratch.run("grep -rl '\\[\\*Wet' site").output.contains("knots.html"))
        #expect(try scratch.run("grep -r Secret site").output.isEmpty)
    }

    @Test(arguments: ["../../space.json", "/etc/hostname", "static/../../space.json"])
    func aTemplateReachesNoFileOutsideItsFolder(name: String) throws {
        try write(["entries/tip.html": "{% include '\(name)' %}"])
        let result = try render("--to html")
        #expect(result.status == 1)
        #expect(result.messages.contains("there is no partial"))
    }

    @Test(arguments: [
        ("entries/tip.html", "\n{{ entry.name | upcas }}", "t/entries/tip.html:2: "),
        ("entries/page.html", "\n\n{{ entry.titel }}", "did you mean title?"),
        ("nodes/headng.html", "x", "did you mean heading"),
    ])
    func aMistakeIsNamed(file: String, source: String, message: String) throws {
        try write([file: source])
        #expect(try render("--to html").messages.contains(message))
    }

    @Test func theBuiltInTemplatesMakeTheBuiltInSite() throws {
        try scratch.run("richtext templates own")
        try scratch.run("richtext \(components) --site html --out-dir plain")
        let result = try scratch.run("richtext \(components) --site html --out-dir again --templates own")
        #expect(!result.messages.contains("own/"))
        #expect(try scratch.run("diff -r -x '.richtext*' plain again").output.isEmpty)
    }

    @Test func aPageWithoutALocaleHasTheDirectionOfItsTitle() throws {
        try scratch.write("notes/a.md", "# שלום עולם\n\nשלום\n".utf8)
        try scratch.run("richtext notes --site html --out-dir site")
        #expect(try scratch.read("site/a.html").contains(#"<html lang="und" dir="rtl">"#))
    }

    @Test func handingThemOutOverwritesNothing() throws {
        try scratch.write("own/pages/page.html", "mine".utf8)
        try scratch.run("richtext templates own")
        #expect(try scratch.read("own/pages/page.html") == "mine")
    }

    @Test func aComponentInMarkdownStaysOneCellOfItsGrid() throws {
        try write(["entries/boat.md": "### {{ entry.name }}\n\nA boat."])
        let html = try scratch.run("richtext \(components) --entry home --templates t --to html").output
        #expect(
            html.contains(
                "<section class=\"rt-section rt-is-boat\">\n<h3>Dinghy</h3>\n<p>A boat.</p>\n</section>"))
    }

    @Test func whatAPagesTemplateLeavesOutIsNotInItsTwin() throws {
        try write(["pages/page.md": "Only this."])
        try scratch.run("richtext space.json --templates t --site html --out-dir site")
        #expect(try scratch.run("cat $(find site -name knots.md)").output == "# Knots\n\nOnly this.\n")
    }

    @Test func hugoIsToldOfATitleThatATemplateWrites() throws {
        try write(["pages/page.md": "# {{ entry.title }}\n\n{{ content }}"])
        try scratch.run("richtext space.json --templates t --site hugo --out-dir site && hugo --quiet -s site")
        #expect(
            try scratch.run("grep -o '<h1' $(find site/public -path '*knots*' -name '*.html')").output
                == "<h1\n")
    }

    @Test(arguments: ["hugo", "mkdocs"])
    func theOtherSitesUseThemToo(generator: String) throws {
        try write(["entries/tip.md": "Tip: {{ entry.text }}"])
        try scratch.run("richtext space.json --templates t --site \(generator) --out-dir site")
        #expect(try scratch.run("cat $(find site -name 'knots*.md')").output.contains("Tip: It slips."))
    }

    @Test func watchingOutlivesAMistake() throws {
        try write(["entries/tip.md": "{{ broken"])
        let script = """
            richtext space.json --entry knots --templates t --to text -o out.txt --watch 2> log & watcher=$!
            \(waiting(until: "grep -q tip.md:1 log"))
            echo mended > t/entries/tip.md
            \(waiting(until: "grep -qs mended out.txt"))
            kill $watcher; cat out.txt
            """
        #expect(try scratch.run(script).output.contains("mended"))
    }
}
