import Foundation
import RichTextImport
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct MarkdownTests {
    /// The blocks, and each visible character with its marks and its link. A run of white space is one entry.
    private func meaning(of nodes: [RichTextNode]) -> [String] {
        var result: [String] = []
        func visit(_ node: RichTextNode, link: String) {
            switch node {
            case .text(let text):
                for scalar in text.value.unicodeScalars {
                    guard scalar.properties.isWhitespace else {
                        result.append("\(scalar) \(text.marks.map(\.name).sorted()) \(link)")
                        continue
                    }
                    let last = result.last == " " || result.last == "\n" ? result.removeLast() : ""
                    if result.last?.hasPrefix("<block") == false {
                        result.append(scalar == "\n" || last == "\n" ? "\n" : " ")
                    }
                }
            case .hyperlink(let hyperlink):
                // GFM links bare addresses by itself.
                let isBare = ["", "http://"].contains { hyperlink.uri == $0 + node.plainText }
                for child in node.content { visit(child, link: isBare ? "" : hyperlink.uri.percentDecoded) }
            default:
                result.append("<block \(node.nodeType) \(node.data["colspan"]?.json ?? "")")
                for child in node.content { visit(child, link: link) }
                if result.last == " " || result.last == "\n" { result.removeLast() }
                result.append("<block end")
            }
        }
        for node in nodes { visit(node, link: "") }
        return result
    }

    @Test(arguments: 0..<20) func cmarkReadsItBack(batch: Int) throws {
        let count = ProcessInfo.processInfo.environment["SEEDS"].flatMap { Int($0) } ?? 25
        for seed in batch * count..<(batch + 1) * count {
            var writer = RandomDocuments(seed: seed)
            let document = writer.document(blocks: 1...3)
            let output = RichTextRenderer<MarkdownTarget>().render(document).output
            let wanted = meaning(of: document.content)
            let got = meaning(of: try MarkdownImporter().convert(output).document.content)
            let index = zip(wanted, got).prefix { $0 == $1 }.count
            let before = wanted[..<index].suffix(20).map { $0.unicodeScalars.prefix(1) }.map(String.init)
                .joined()
            try #require(
                wanted.dropFirst(index).first == got.dropFirst(index).first,
                "seed \(seed), after \(before.debugDescription) in \(output.debugDescription)")
        }
    }

    @Test(arguments: [1, 79, 80, 200]) func codeHoldsAnyRunOfBackticks(count: Int) throws {
        let code = RichTextNode.text(String(repeating: "`", count: count) + "*x*", marks: [.code])
        let document = RichTextDocument([.paragraph(["a ", code])])
        let output = RichTextRenderer<MarkdownTarget>().render(document).output
        let read = try MarkdownImporter().convert(output).document
        #expect(meaning(of: read.content) == meaning(of: document.content))
    }

    @Test(arguments: [
        ("2 * 3 < 7, snake_case, R&D [sic] a\\b", "2 * 3 < 7, snake_case, R&D [sic] a\\b"),
        ("1. *a* <b> &amp; {c}", "1\\. \\*a\\* \\<b> \\&amp; \\{c}"),
        ("see www.a.test/b_c now", "see www.a.test/b_c now"), ("www.a.test/*", "www\\.a.test/\\*"),
        ("a\n- b", "a\\\n\\- b"), ("import x", "&#105;mport x"),
    ])
    func escapesOnlyWhereNeeded(text: String, expected: String) {
        #expect(markdown(.paragraph([.text(text)])) == expected + "\n")
    }

    @Test func marksSpanLinksAndKeepOffSpaces() {
        let bold: [RichTextNode] = [
            "x", .text(" a ", marks: [.bold]), .link(to: "/b", [.text("b", marks: [.bold])]),
            .text(" c ", marks: [.bold, .italic]), "d",
        ]
        #expect(markdown(.paragraph(bold)) == "x **a [b](/b) *c*** d\n")
        #expect(markdown(.paragraph(["a", .text("(b)", marks: [.italic]), "c"])) == "a<em>(b)</em>c\n")
    }

    @Test func keepsNeighbouringListsAndEmptyItemsApart() {
        let list = RichTextNode.list(items: [[.paragraph(["a"]), .list(items: [[]])], []])
        #expect(markdown(list, .paragraph([""]), .list(items: [[.rule]])) == "- a\n  - &nbsp;\n-\n\n* ___\n")
    }

    @Test func aTableWithoutAHeaderGetsAnEmptyOne() {
        #expect(
            markdown(.table(rows: [["a|b", "東京"]])) == "|      |      |\n| ---- | ---- |\n| a\\|b | 東京 |\n")
    }

    @Test func aTableWithSpansComesBackFromHTML() throws {
        let cell = TableCellNode(
            [.paragraph([.text("*a*\n<b>", marks: [.bold]), .link(to: "/?a&b", ["{c}"])])], data: ["colspan": 2]
        )
        let table = RichTextNode.table(TableNode([.tableRow(TableRowNode([.tableCell(cell)]))]))
        #expect(try MarkdownImporter().convert(markdown(table)).document.content == [table])
    }
}
