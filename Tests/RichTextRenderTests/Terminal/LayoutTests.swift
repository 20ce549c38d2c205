import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct LayoutTests {
    private static func words(_ count: Int) -> RichTextNode {
        .paragraph([.text((1...count).map { "w\($0)" }.joined(separator: " "))])
    }

    private struct Ruler: TerminalView {
        let label: String
        var body: some BlockView { TextView(label) }
        func lines(width: Int) -> [TerminalLine] {
            [TerminalLine([.init(label + String(repeating: "=", count: width))])]
        }
    }

    /// One of several compositions, each of which shows the entry's title and summary.
    private static func view(for entry: Resource) -> any BlockView {
        let title = entry.title ?? ""
        let summary = entry["summary"]?.string ?? ""
        let number = Int(entry.id.dropFirst()) ?? 0
        let content = ViewGroup {
            switch number % 4 {
            case 0: CardView { for text in [title, summary] { TextView(text) } }
            case 1:
                HorizontalStack {
                    TextView(title).columnWidth(number % 8 == 1 ? .fixed(number % 13) : .natural)
                    CardView { TextView(summary) }
                }
            case 2: DisclosureView(title) { CodeView(summary) }
            default:
                VerticalStack(spacing: 2) {
                    Ruler(label: title)
                    TextView(summary).placed(Placement(surroundingTextShouldWrap: true, side: .left, width: 6))
                }
            }
        }
        return content.placed(
            Placement(
                surroundingTextShouldWrap: number % 5 > 0, side: number % 3 == 0 ? .left : .right,
                width: number % 40))
    }

    private func counts(_ text: String) -> [Unicode.Scalar: Int] {
        text.decomposedStringWithCompatibilityMapping.replacing("\u{2212}", with: "-").unicodeScalars.reduce(
            into: [:]) { if !$1.properties.isWhitespace { $0[$1, default: 0] += 1 } }
    }

    /// The first letter of the running text that the lines lack in its order. Tables and floats set text side by
    /// side, so they are left out, and whatever stands between the letters is skipped.
    private func firstOutOfOrder(_ document: RichTextDocument, in lines: [TerminalLine]) -> Unicode.Scalar? {
        func letters(_ text: String) -> [Unicode.Scalar] {
            text.decomposedStringWithCompatibilityMapping.unicodeScalars.filter(\.properties.isAlphabetic)
        }
        let running = document.rewritten { if case .table = $0 { [] } else { [$0] } }
        var shown = letters(lines.map(\.text).joined()).makeIterator()
        return letters(running.content.plainText).first { letter in
            while let next = shown.next() { if next == letter { return false } }
            return true
        }
    }

    @Test func theCheckOfOrderSeesSwappedWords() {
        let document = RichTextDocument([.paragraph(["one two"])])
        #expect(firstOutOfOrder(document, in: [TerminalLine([.init("two one")])]) == "t")
    }

    @Test(arguments: 0..<20) func fitsAndLosesNothing(batch: Int) throws {
        let count = ProcessInfo.processInfo.environment["SEEDS"].flatMap { Int($0) } ?? 5
        for seed in batch * count..<(batch + 1) * count {
            var writer = RandomDocuments(seed: seed, isRich: true)
            let document = writer.document(blocks: 2...7)
            var renderer = RichTextRenderer(
                target: TerminalTarget(width: 80, colors: seed % 2 == 0 ? .plain : .ansi16))
            renderer.configuration.viewProvider = Views(make: Self.view)
            if seed % 3 == 0 {
                renderer.target.theme.spacing.marginLeft = 3
                renderer.target.theme.spacing.listIndent = 2
                renderer.target.theme.spacing.line = 1
            }
            var text = document.content.plainText
            document.walk { text += $0.target?.resolved?.fields.compactMap(\.value.string).joined() ?? "" }

            let page = renderer.record(document).output
            for width in [10, 11, writer.number(12...30), writer.number(31...70), writer.number(71...140)] {
                let lines = page.lines(width: width)
                let shown = counts(lines.map(\.text).joined())
                try #require(lines.first { $0.width > width }?.text == nil, "seed \(seed), width \(width)")
                try #require(
                    counts(text).filter { shown[$0.key, default: 0] < $0.value }.isEmpty,
                    "seed \(seed), width \(width)")
                try #require(firstOutOfOrder(document, in: lines) == nil, "seed \(seed), width \(width)")
                guard renderer.target.colors == .plain else { continue }
                renderer.target.width = width
                let written = renderer.render(document).output.lines
                let same = zip(written, lines).prefix { $0 == $1.text }.count
                try #require(
                    written.dropLast().dropFirst(same).prefix(4).map(\.self)
                        == lines.dropFirst(same).prefix(4).map(\.text), "seed \(seed), width \(width)")
            }
        }
    }

    @Test func textFlowsAroundAFloatAndRegainsTheWidth() {
        #expect(
            terminal(
                width: 36, floats: .always(.left), card("Tern"), Self.words(2), .blockquote([Self.words(17)]))
                == [
                    "╭──────╮  w1 w2",
                    "│ Tern │",
                    "╰──────╯  ┃ w1 w2 w3 w4 w5 w6 w7 w8",
                    "┃ w9 w10 w11 w12 w13 w14 w15 w16 w17",
                ])
    }

    @Test func rulesAndFurtherFloatsClearAFloat() {
        #expect(
            terminal(width: 34, floats: .always(.right), card("Auk"), Self.words(1), card("Eel"), .rule).map {
                $0.replacing(/\ {9,}/, with: "…")
            } == [
                "w1…╭─────╮", "…│ Auk │", "…╰─────╯", "", "…╭─────╮", "…│ Eel │", "…╰─────╯", "",
                String(repeating: "─", count: 34),
            ])
    }

    @Test func aFloatInAnItemEndsWithTheItem() {
        let list = RichTextNode.list(items: [[card("Auk"), Self.words(1)], [Self.words(2)]])
        #expect(
            terminal(width: 40, floats: .always(.left), list) == [
                "• ╭─────╮  w1", "  │ Auk │", "  ╰─────╯", "• w1 w2",
            ])
    }

    @Test func aViewFloatsByItselfOnlyWithRoomAndText() {
        func floats(width: Int, words: Int) -> Bool {
            terminal(width: width, card("Auk"), Self.words(words))[0].hasPrefix("w1")
        }
        #expect(floats(width: 60, words: 80))
        #expect(!floats(width: 60, words: 5))
        #expect(!floats(width: 32, words: 80))
    }

    @Test func tablesWrapAndThenBecomeRecords() {
        let table = RichTextNode.table(
            header: ["Bird", "Diet"], rows: [["Puffin", "sand-eels and sprats"], ["Auk", "fish"]])
        #expect(terminal(width: 80, table).map(DisplayWidth.of) == Array(repeating: 33, count: 6))
        #expect(terminal(width: 23, table)[3...4] == ["│ Puffin │ sand-eels  │", "│        │ and sprats │"])
        #expect(
            terminal(width: 18, table) == [
                "Bird: Puffin", "Diet: sand-eels", "      and sprats", String(repeating: "─", count: 18),
                "Bird: Auk", "Diet: fish",
            ])
    }

    @Test func columnsKeepTheirAlignment() {
        var table = RichTextNode.table(header: ["Bird", "Coast", "Pairs"], rows: [["Auk", "N", "12"]])
        table.data[Annotation.alignments] = ["left", "center", "right"]
        #expect(terminal(width: 80, table)[3] == "│ Auk  │   N   │    12 │")
    }

    @Test func aCellThatSpansRowsStandsInEachRecord() {
        var table = RichTextNode.table(header: ["Coast", "Bird"], rows: [["North", "Puffin"], ["Auk"]])
        table.content[1].content[0] = .tableCell(TableCellNode([.paragraph(["North"])], data: ["rowspan": 2]))
        #expect(terminal(width: 16, table).suffix(2) == ["Coast: North", "Bird:  Auk"])
    }

    @Test func markersVaryByDepthAndAlign() {
        func list(_ count: Int, _ inner: [RichTextNode] = []) -> RichTextNode {
            .list(ordered: true, items: (1...count).map { [Self.words(1)] + ($0 == count ? inner : []) })
        }
        let lines = terminal(width: 60, list(10, [list(28, [list(4, [list(1, [list(1)])])])]))
        #expect(
            [0, 9, 10, 37, 40, 41, 42, 43].map { lines[$0].dropLast(3) } == [
                " 1.", "10.", "     A.", "    AB.", "        iii.", "         iv.", "             a.",
                "                1.",
            ])
    }

    @Test func codeKeepsItsSpacingAndMarksWraps() {
        let code = RichTextNode.paragraph([.text("if a {\n\tcall(one,  two)\n\n}\n", marks: [.code])])
        #expect(terminal(width: 16, code) == ["│ if a {", "│     call(one,", "↳      two)", "│", "│ }"])
    }

    @Test func marksAndHeadingsDifferWithAndWithoutColour() {
        let marks: [[Mark]] = [
            [], [.bold], [.italic], [.underline], [.code], [.strikethrough], [.superscript], [.subscript],
        ]
        let blocks: [RichTextNode] =
            marks.map { .paragraph([.text("x", marks: $0)]) } + (1...6).map { .heading(level: $0, ["x"]) }
        for colors in [ColorDepth.plain, .ansi16] {
            let renderer = RichTextRenderer(target: TerminalTarget(width: 20, colors: colors))
            #expect(Set(blocks.map { renderer.render(RichTextDocument([$0])).output }).count == blocks.count)
        }
        #expect(
            terminal(
                width: 40,
                .paragraph(["m", .text("2", marks: [.superscript]), .text(" a ", marks: [.bold]), "b"])) == [
                    "m² **a** b"
                ])
    }

    @Test func linksAreNotesWithoutColourAndCloseOnEachLineWithIt() {
        let paragraph = RichTextNode.paragraph([.link(to: "/ä", ["first second "]), .link(to: "/b", ["/b"])])
        #expect(terminal(width: 40, paragraph) == ["first second[1] /b", "", "[1] /ä"])
        let output = RichTextRenderer(target: TerminalTarget(width: 10, colors: .ansi16)).render(
            RichTextDocument([paragraph])
        ).output
        #expect(
            output.hasPrefix(
                "\u{1B}[4;94m\u{1B}]8;id=1;/%C3%A4\u{1B}\\first\u{1B}]8;;\u{1B}\\\u{1B}[0m\n\u{1B}[4;94m\u{1B}]8;id=1;"
            ))
    }

    @Test func aBorderAfterADisputedEmojiIsPlacedByTheCursor() {
        var renderer = RichTextRenderer(target: TerminalTarget(width: 20, colors: .ansi16))
        renderer.target.movesCursor = true
        #expect(renderer.render(RichTextDocument([card("👍🏽")])).output.contains("\u{1B}[20G│"))
        #expect(!renderer.render(RichTextDocument([card("👍")])).output.contains("G"))
    }
}
