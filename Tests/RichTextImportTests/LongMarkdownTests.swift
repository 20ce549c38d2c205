import RichTextImport
import RichTextModel
import Testing

/// Long Markdown is parsed in sections, unless it has a link definition.
struct LongMarkdownTests {
    private let filler = String(repeating: "Words about the tide.\n\n", count: 1_420)

    private func convert(_ markdown: String) throws -> MarkdownImporter.Conversion {
        try MarkdownImporter().convert(markdown)
    }

    @Test(
        arguments: [
            "```\nfirst\n\nsecond\n```", "<pre>\nfirst\n\nsecond\n</pre>", "<!--\nfirst\n\nsecond -->",
            "- item\n\n  more\n\n- next",
            "<blockquote>\n\nfirst\n\nsecond\n\n</blockquote>", "a | b\n-|-\n1 | 2 | 3", "Title\n=====",
            "> ```\n> code\n\nafter www.site.test",
        ], ["\n", "\r\n"])
    func sectionsReadAsTheWhole(block: String, newline: String) throws {
        let markdown = (filler + String(repeating: block + "\n\n", count: 30) + "End ![](a.png)\n").replacing(
            "\n", with: newline)
        let sections = try convert(markdown)
        let whole = try convert(markdown + "\n[unused]: /a\n")
        #expect(sections.document == whole.document)
        #expect(sections.warnings == whole.warnings)
        #expect(!whole.warnings.isEmpty)
    }

    @Test func anEmptyHeadingOrCellHasNoText() throws {
        let document = try convert(
            String(repeating: "*a* *b* *c* *d* *e* *f*\n\n#\n\n|||\n|-|-|\n|a|\n\n", count: 200)
        ).document
        #expect(
            document.content.filter { $0.nodeType == "heading-1" }.map(\.plainText)
                == Array(repeating: "", count: 200))
    }

    @Test func aDefinitionAtTheEndServesTheStart() throws {
        let document = try convert("[tide][t]\n\n" + filler + filler + "[t]: /tide").document
        #expect(document.content[0].content.contains(.link(to: "/tide", ["tide"])))
    }

    @Test(arguments: [
        "see http://site.test", "www.site.test", "a@site.test", "a&#64;site.test", "a](http://site.test)",
        "\\[a](http://site.test)",
        "`[`a](http://site.test)", "[a] b](http://site.test)", "[a](/b) http://site.test",
        "[a\\\\]](http://site.test)",
    ])
    func aBareAddressIsFoundAmongLookalikes(markdown: String) throws {
        let links = try convert(markdown).document.content[0].content.filter { $0.nodeType == "hyperlink" }
        #expect(links.last?.plainText.hasSuffix("site.test") == true)
    }
}
