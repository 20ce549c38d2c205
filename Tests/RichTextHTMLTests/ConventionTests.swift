import Foundation
import RichTextHTML
import RichTextImport
import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// What site generators and editors write. A case is `◆ NAME`, its input, `◇`, and its Markdown and findings.
///
/// `make goldens` writes the second halves anew.
struct ConventionTests {
    private func result(of input: String, named name: String) -> String {
        let reader: any SourceFormat =
            name.hasSuffix(".html") ? HTMLReader() : MarkdownReader()
        var collector = SourceCollector()
        collector.read(SourceInput(name: name, bytes: input.utf8), as: reader)
        let source = collector.source
        let markdown = source.documents.map { RichTextRenderer<MarkdownTarget>().render($0.document).output }
        return markdown.joined()
            + source.findings.map { "→ line \($0.place.line ?? 0): \($0.message)\n" }.joined()
    }

    @Test(arguments: ["markdown", "html"]) func readsEachCase(kind: String) throws {
        let file = URL(filePath: fixture("conventions/\(kind).txt"))
        let isRefreshing = ProcessInfo.processInfo.environment["REFRESH_GOLDENS"] != nil
        var refreshed = ""
        for text in try String(contentsOf: file, encoding: .utf8).split(separator: "◆ ") {
            let name = String(text.prefix { $0 != "\n" })
            let halves = text.dropFirst(name.count + 1).split(separator: "◇\n").map(String.init)
            let actual = result(of: halves[0], named: name)
            refreshed += "◆ \(name)\n\(halves[0])◇\n\(actual)"
            #expect(isRefreshing || actual == halves.last, "\(name)")
            #expect(
                result(of: halves[0].replacing("\n", with: "\r\n"), named: name) == actual, "\(name) with CRLF")
            #expect(result(of: "\u{FEFF}" + halves[0], named: name) == actual, "\(name) with a byte order mark")
        }
        if isRefreshing { try Data(refreshed.utf8).write(to: file) }
    }

    @Test func spacesAfterAFormulasBracketsChangeNothing() {
        #expect(result(of: "\\[ \na_1\n\\] \n", named: "a.md") == "```math\na_1\n```\n")
    }

    @Test func aHeadingKeepsItsOwnIDForLinksFromOtherPages() throws {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.headingAnchors = true
        let document = try #require(MarkdownReader().read(field: "## Fees {#dues}", limits: Limits()).document)
        #expect(renderer.render(document).output == "<h2 id=\"fees\"><span id=\"dues\"></span>Fees</h2>\n")
    }

    @Test(arguments: ["$a*b$ and $\\{c\\}$", "[[Page]]", "{{< youtube a >}}", "[a](b){.c}"])
    func textThatLooksLikeAConventionSurvivesMarkdown(text: String) {
        let markdown = RichTextRenderer<MarkdownTarget>().render(RichTextDocument([.paragraph([.text(text)])]))
            .output
        #expect(
            MarkdownReader().read(field: markdown, limits: Limits()).document?.content == [
                .paragraph([.text(text)])
            ])
    }
}
