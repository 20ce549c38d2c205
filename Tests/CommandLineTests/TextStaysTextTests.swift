import RichTextModel
import TestSupport
import Testing

/// Every text of a space is made of what means something in XML, HTML, YAML, TOML, a template or a terminal.
struct TextStaysTextTests {
    private static let words =
        "]]></title><script>&amp; \"\\ ' {{< x >}} !!python/name:os: #\u{1B}[31m\u{FFFF}\n[table]\nkey: 1"

    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let text = JSONValue(Self.words)
        let body = field(.paragraph([.text(Self.words), .link(to: entryLink("gone"), [.text(Self.words)])]))
        var type = pageType.object ?? [:]
        type["name"] = text
        for (name, value) in [("space.json", body), ("old.json", says("Calm"))] {
            let entry = exported(
                "a", ["title": text, "slug": text, "date": "2026-01-02", "tags": [text], "body": value])
            try scratch.write(name, json: exportJSON(types: [JSONValue(type)], [entry]))
        }
        try scratch.write("config.json", json: ["site": ["title": text]])
    }

    private func site(_ kind: String, then command: String) throws -> String {
        let result = try scratch.run(
            "richtext space.json --config config.json --site \(kind) --base-url 'https://example.com/a&b/' --out-dir out && cd out && \(command)"
        )
        try #require(result.status == 0, "\(result.messages)")
        return result.output
    }

    private func expectInert(_ output: String) {
        #expect(
            !output.contains("<script>"),
            "\(output)")
        #expect(
            !output.utf8.contains(0x1B),
            "\(output)")
        #expect(
            output.contains("&lt;script"),
            "\(output)")
    }

    @Test func inFeedsAndSitemaps() throws {
        let texts = try site(
            "html",
            then:
                "python3 -c 'import sys, xml.etree.ElementTree as tree; [print(*tree.parse(name).getroot().itertext()) for name in sys.argv[1:]]' feed.xml sitemap.xml"
        )
        #expect(texts.contains("]]></title><script>&amp; \"\\"))
        #expect(texts.contains("https://example.com/a&b/"))
        expectInert(try site("html", then: "find . -name '*.html' -exec cat {} +"))
    }

    @Test func inHugosConfiguration() throws {
        let layout =
            "mkdir -p layouts/_default && echo '{{ .Site.Title }} {{ .Title }} {{ .Content }}' >layouts/_default/single.html"
        let page = try site(
            "hugo",
            then: layout
                + " && hugo --quiet && find public/page -mindepth 2 -name index.html ! -path '*/page/page/*' -exec cat {} +"
        )
        expectInert(page.replacing("\u{1B}", with: ""))
        #expect(page.ranges(of: "!!python/name:os").count == 4)
    }

    @Test func inTheConfigurationOfMkDocs() throws {
        let page = try site(
            "mkdocs", then: "mkdocs build --strict --quiet && cat site/index.html site/page/*.html")
        #expect(!page.contains("</title><script>"))
        #expect(page.contains("&lt;script&gt;"))
    }

    @Test func inDiffsAndFindings() throws {
        expectInert(try scratch.run("richtext diff old.json space.json --to html").output)
        for command in ["diff old.json space.json", "check space.json"] {
            let text = try scratch.run("richtext \(command)").output
            let json = try scratch.run("richtext \(command) --json").output
            #expect(
                text.contains("<script>"),
                "\(text)")
            #expect(
                !(text + json).utf8.contains(0x1B),
                "\(text)")
            #expect(
                !text.contains("\n[table]"),
                "\(text)")
            let first = try JSONValue(json: json).array?.first
            #expect((first?["title"] ?? first?["new"])?.string?.contains("<script>&amp; \"\\ ") == true)
        }
    }
}
