import Foundation
import RichTextImport
import RichTextModel
import TestSupport
import Testing

struct ImportTests {
    private func blocks(_ markdown: String) throws -> [RichTextNode] {
        try MarkdownImporter().convert(markdown).document.content
    }

    @Test func convertsWhatRichTextHas() throws {
        #expect(try blocks("") == [.paragraph([""])])
        #expect(
            try blocks("a  \nb\nc ~~d~~ <u>e</u><br>f") == [
                .paragraph([
                    "a\nb c ", .text("d", marks: [.strikethrough]), " ", .text("e", marks: [.underline]), "\nf",
                ])
            ])
        #expect(
            try blocks("```\nls\n```\n\n    a\n    b") == [
                .paragraph([.text("ls\n", marks: [.code])]), .paragraph([.text("a\nb", marks: [.code])]),
            ])
        #expect(
            try blocks("- [x] done\n- [ ] due") == [
                .list(items: [[.paragraph(["☑ done"])], [.paragraph(["☐ due"])]])
            ])
        #expect(try blocks("| h |\n|---|\n| c |") == [.table(header: ["h"], rows: [["c"]])])
        #expect(try blocks("<table><tr><td>a &amp; b<td>c</table>") == [.table(rows: [["a & b", "c"]])])
    }

    @Test func numbersFootnotesByUseAndKeepsUnusedOnes() throws {
        let notes = RichTextNode.list(
            ordered: true, items: ["second", "first", "unused"].map { [.paragraph([.text($0)])] })
        let text = RichTextNode.paragraph([
            "a", .text("1", marks: [.superscript]), " b", .text("2", marks: [.superscript]),
        ])
        #expect(try blocks("a[^y] b[^x]\n\n[^z]: unused\n[^x]: first\n[^y]: second") == [text, .rule, notes])
    }

    @Test(arguments: [
        ("![heron](h.png)", "heron", "images"), ("> # title", "title", "a heading in a quote"),
        ("> - item", "• item", "a list in a quote"),
        ("- a|b\n  -|-", "a | b", "a table in a list"), ("```swift\na\nb\n```", "a\nb", "language"),
        ("7. seven", "seven", "starts at 7"),
        ("a|b\n-:|-", "a\nb", "align"), ("[a](b \"title\")", "a", "title"),
    ])
    func fallsBackWithAWarningAndItsLine(markdown: String, text: String, warning: String) throws {
        let result = try MarkdownImporter().convert("---\ntitle: x\n---\n\n" + markdown)
        #expect(result.document.content.plainText == text)
        #expect(result.document.violations() == [])
        #expect(result.warnings.map(\.place.line) == [5])
        #expect(result.warnings.first?.message.contains(warning) == true)
    }

    @Test func theReaderKeepsWhatOnlyConformanceRemoves() throws {
        var collector = SourceCollector()
        let markdown = "> # a\n\n7. b\n\n```sh\nls\n```\n\n![c](d.png)\n\n<!-- e -->"
        collector.read(SourceInput(bytes: markdown.utf8), as: MarkdownReader())
        var found = collector.source.documents[0]
        let blocks = found.document.content
        #expect(blocks[0].content.map(\.nodeType) == ["heading-1"])
        #expect((blocks[1].data[Annotation.start], blocks[2].data[Annotation.language]) == (7, "sh"))
        #expect(blocks[3].target?.resolved?.file?.url == "d.png")
        #expect(collector.source.findings == [])

        #expect(found.apply([SchemaConformance()], resources: ResourceSet()).map(\.place.line) == [1, 3, 5, 9])
        #expect(found.violations() == [])
        #expect(!found.document.json.contains(Annotation.line))
    }

    @Test func whatContentfulLacksIsAPropertyOfItsNode() throws {
        let markdown = """
            ```sh
            ls
            ```

            7. [x] Done

            > [!TIP]
            > Wait.

            | a | b |
            |---|--:|

            [Tides](/tides "Today's")
            """
        var collector = SourceCollector()
        collector.read(SourceInput(bytes: markdown.utf8), as: MarkdownReader())
        let blocks = collector.source.documents[0].document.content
        guard case .paragraph(let code) = blocks[0], case .list(let list) = blocks[1],
            case .listItem(let item) = list.content[0], case .blockquote(let quote) = blocks[2],
            case .table(let table) = blocks[3],
            case .hyperlink(let link)? = blocks[4].content.first(where: { $0.nodeType == "hyperlink" })
        else {
            _ = Issue.record("The blocks are \(blocks.map(\.nodeType)).")
            return
        }
        #expect(code.language == "sh")
        #expect(list.start == 7)
        #expect(item.isChecked == true)
        #expect(quote.callout == "tip")
        #expect(table.alignments == [.leading, .trailing])
        #expect(link.title == "Today's")
    }

    @Test func keepsCellsThatARowHasTooManyOf() throws {
        #expect(try blocks("a|b\n-|-\n1|2|3").plainText == "a\nb\n1\n2\n3")
    }
    @Test func aTagThatNothingClosesIsAWord() throws {
        let sentence = "Set <label> and <time> in the <table> element."
        #expect(try blocks(sentence) == [.paragraph([.text(sentence)])])
        #expect(try blocks("Set <time>noon</TIME>.").plainText == "Set noon.")
    }

    @Test func aCaptionGoesAboveItsTable() throws {
        #expect(
            try blocks("<table><caption>Prices</caption><tr><th>Item</th></tr><tr><td>Tea</td></tr></table>")
                == [.paragraph(["Prices"]), .table(header: ["Item"], rows: [["Tea"]])])
    }

    @Test func aRuleAtTheTopIsNoFrontMatter() throws {
        #expect(try blocks("---\nJust words\n\n---").plainText == "Just words")
    }

    @Test func aHookTurnsImagesIntoAssets() throws {
        var importer = MarkdownImporter()
        importer.asset = { ResourceLink(.asset, id: $0.url) }
        let asset = ResourceLink(.asset, id: "p")
        let result = try importer.convert("a ![b](p) c\n\n> ![d](p)")
        #expect(
            result.document.content == [
                .paragraph(["a"]), .embed(asset), .paragraph(["c"]),
                .blockquote([.paragraph([.link(to: asset, ["d"])])]),
            ])
        #expect(result.warnings == [])
    }

    @Test(arguments: [
        (String(repeating: "> 1. ", count: 40) + "a", "markdownDepth"),
        (String(repeating: "<blockquote>", count: 2_000), "htmlDepth"),
        (
            String(repeating: "x|", count: 300) + "\n" + String(repeating: "-|", count: 300),
            "markdownTableColumns"
        ),
        (String(repeating: "[a\n", count: 5_000), "markdownOpeners"),
        ("<div>\n```\n\n" + String(repeating: "*www.", count: 5_000), "markdownOpeners"),
    ])
    func refusesWhatCMarkWouldChokeOn(markdown: String, limit: String) {
        #expect(#expect(throws: ReadingError.self) { try blocks(markdown) }?.message.contains(limit) == true)
    }

    @Test func longListsTablesAndCodeAreNoSingleParagraph() throws {
        let rows = String(repeating: "[a](b) | *c*\n", count: 3_000)
        #expect(
            try blocks(
                "a|b\n-|-\n\(rows)\n```\n\(rows)```\n" + String(repeating: "- [a](b) *c*\n", count: 3_000)
            ).count == 3)
    }

    @Test func refusesInvalidUTF8() {
        #expect(
            #expect(throws: ReadingError.self) { try MarkdownImporter().convert(bytes: [0x61, 0x0A, 0xE9]) }?
                .line == 2)
    }

    @Test(arguments: 0..<10) func anyMarkdownGivesValidRichText(seed: Int) throws {
        let pieces =
            RandomDocuments.tokens + [
                "\n", "\n\n", "\n> ", "\n- ", "\n  1. ", "\n# ", "\n-|-\n", " ", "![a](b)", "[^n]: ",
            ]
            + ["ul", "li", "table", "tr", "td", "p", "h2", "b", "a href=x", "pre", "blockquote", "hr"].flatMap {
                ["<\($0)>", "</\($0)>"]
            }
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let markdown = (0..<40).compactMap { _ in pieces.randomElement(using: &random) }.joined()
            try #require(
                try MarkdownImporter().convert(markdown).document.violations() == [],
                "\(markdown.debugDescription)")
        }
    }

    @Test(arguments: [
        ("<table>\n", "<tr><td>a</td></tr>\n"), ("", "[a]: https://a.test/b_c\n"),
        ("- a\n\n  ```\n", "  a[0] = *b;\n"),
        ("", "> [a](b) *c*\n>\n"), ("", "# [a](b)\n"), ("", "snake_case * "),
    ])
    func countsOnlyWhatIsParsedAsInlines(start: String, line: String) throws {
        #expect(try !blocks(start + String(repeating: line, count: 4_500)).isEmpty)
    }

    @Test(arguments: ["# ", "a|b\n-|-\n", "> - ", "[a]: b\n"]) func findsOpenersInEveryBlock(start: String) {
        #expect(
            #expect(throws: ReadingError.self) {
                try blocks("a\n\n" + start + String(repeating: "[a ", count: 5_000))
            }?.kind == .limitExceeded)
    }

    @Test func boundsTheWholeInputToo() {
        var importer = MarkdownImporter()
        importer.limits.markdownPieces = 100
        #expect(
            #expect(throws: ReadingError.self) {
                try importer.convert(String(repeating: "a|b\n-|-\n1|2\n\n", count: 20))
            }?.message.contains("markdownPieces") == true)
    }
}
