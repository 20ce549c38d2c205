import Foundation
import RichTextModel
import TestSupport
import Testing

@testable import RichTextRender

/// The expected lines are in visual order, so an editor that reorders shows their Hebrew backwards.
struct VisualOrderTests {
    private func renderer(width: Int, colors: ColorDepth = .plain, isVisual: Bool = true) -> RichTextRenderer<
        TerminalTarget
    > {
        var target = TerminalTarget(width: width, colors: colors)
        target.usesVisualOrder = isVisual
        return RichTextRenderer(target: target)
    }

    private func visual(width: Int = 20, locale: String? = nil, _ blocks: RichTextNode...) -> [String] {
        renderer(width: width).render(RichTextDocument(blocks), locale: locale).output.lines.dropLast()
    }

    private func line(_ inlines: RichTextNode...) -> String {
        visual(width: 80, .paragraph(inlines))[0].trimmed
    }

    // MARK: Lines

    @Test(arguments: [
        ("אב גד", "דג בא"), ("אב 12.5% גד", "דג 12.5% בא"), ("אב (גד) ה", "ה (דג) בא"),
        ("אב «ג» <ד>", "<ד> «ג» בא"),
        ("אב Ann Lee, גד.", ".דג ,Ann Lee בא"), ("Ann (אב גד) 3", "Ann (דג בא) 3"),
        ("אב port (west)", "port (west) בא"),
        ("ש\u{5B8}\u{5C1}ל", "לש\u{5B8}\u{5C1}"), ("אב 👨‍👩‍👧 🇳🇴 ג", "ג 🇳🇴 👨‍👩‍👧 בא"), ("א\u{AD}ב", "בא"),
        ("אב C++\u{200E}", "C++ בא"), ("אב \u{2066}-5\u{2069} ג", "ג -5 בא"),
        ("a \u{2067}אב\u{2069}\u{2067}גד\u{2069}", "a באדג"),
    ])
    func reorders(text: String, shown: String) { #expect(line(.text(text)) == shown) }

    @Test(arguments: [
        ("ببب", "\u{FE90}\u{FE92}\u{FE91}"), ("باب", "\u{FE8F}\u{FE8E}\u{FE91}"), ("لا", "\u{FEFB}"),
        ("سلام", "\u{FEE1}\u{FEFC}\u{FEB3}"), ("ب\u{64E}ب", "\u{FE90}\u{FE91}\u{64E}"),
        ("ب\u{200C}ب", "\u{FE8F}\u{FE8F}\u{200C}"), ("پک", "\u{FB8F}\u{FB58}"),
        ("ل\u{64E}ا", "\u{FEFB}\u{64E}"),
    ])
    func joinsArabicLetters(text: String, shown: String) {
        #expect(Array(line(.text(text)).unicodeScalars) == Array(shown.unicodeScalars))
    }

    @Test func lettersJoinAcrossAStyleButNotAcrossParagraphs() {
        let document = RichTextDocument([.paragraph(["ب", .text("ب", marks: [.bold])]), .paragraph(["ب"])])
        let lines = renderer(width: 10, colors: .ansi16).record(document).output.lines(width: 10)
        #expect(lines.map(\.text.trimmed) == ["\u{FE90}\u{FE91}", "", "\u{FE8F}"])
    }

    @Test func breaksLinesFirstAndAlignsThemRight() {
        #expect(
            visual(width: 10, .paragraph(["אבג דהו Ann Lee זח\nטי"])) == [
                "   והד גבא", "חז Ann Lee", "        יט",
            ])
    }

    @Test func aSoftHyphenShowsAtTheLeftEnd() {
        #expect(visual(width: 10, .paragraph(["אבג דהו\u{AD}זחטי"])) == ["  -והד גבא", "      יטחז"])
    }

    @Test func stylesAndLinksStayOnTheirLetters() {
        let paragraph = RichTextNode.paragraph([
            "א ", .text("בג Ann", marks: [.bold]), " Lee ", .link(to: "/x", ["דה"]),
        ])
        let spans = renderer(width: 20, colors: .ansi16).record(RichTextDocument([paragraph])).output.lines(
            width: 20)[0].spans
        #expect(spans.filter { $0.style.attributes.contains(.bold) }.map(\.text) == ["Ann", " גב"])
        #expect(spans.filter { $0.link == "/x" }.map(\.text) == ["הד"])
    }

    @Test func inlineCodeStaysLeftToRight() {
        #expect(
            line(.text("--all ", marks: [.bold, .code]), "אב ", .text("f()", marks: [.code]))
                == "`f()` בא **`--all`**")
    }

    @Test func codeInSeveralNodesIsOneIsolate() {
        #expect(
            line("אב ", .text("a ", marks: [.code]), .text("b", marks: [.code, .italic])) == "`a` `*b*` בא")
    }

    @Test func anInlineTitleIsIsolated() {
        let entry = ResourceLink(Resource(.entry, id: "a", fields: ["title": "אב"]))
        #expect(line(.inlineEmbed(entry), " 3 times") == "בא 3 times")
    }

    @Test func controlsCannotDisguiseText() {
        #expect(line("אב a\u{202E}bc") == "a\u{FFFD}bc בא")
        #expect(line("\u{2067}\u{2066}ab\u{2069} \u{2066}cd\u{2069}\u{2069}") == "ab cd")
        let code = RichTextNode.paragraph([
            .text("\u{2067}\u{2066}a\u{2069} \u{2066}b\u{2069}\u{2069} \"אב\"\nc", marks: [.code])
        ])
        #expect(visual(code) == ["│ a b \"בא\"", "│ c"])
    }

    @Test func thousandsOfBracketsKeepTheirPlaces() {
        let text = "א" + String(repeating: "(a) ", count: 2_000) + String(repeating: "(", count: 1_000) + "ב"
        let shown = visual(width: 10_000, .paragraph([.text(text)]))[0].trimmed
        #expect(
            shown == "ב" + String(repeating: ")", count: 1_000) + String(repeating: " (a)", count: 2_000) + "א")
    }

    // MARK: Blocks

    @Test func aBlockWithoutLettersFollowsItsLocale() {
        #expect(
            visual(width: 10, locale: "he-IL", .paragraph(["1 2"]), .paragraph(["a"])) == [
                "       2 1", "", "a",
            ])
        #expect(visual(width: 10, locale: "en-US", .paragraph(["1 2"])) == ["1 2"])
    }

    @Test func anItemInAnotherScriptStaysAtItsMarker() {
        let items: [[RichTextNode]] = [[.paragraph(["אב"])], [.paragraph(["Ann!"])]]
        #expect(visual(width: 10, .list(ordered: true, items: items)) == ["     בא .1", "   Ann! .2"])
        #expect(visual(width: 10, .list(items: items.reversed())) == ["• Ann!", "• בא"])
    }

    @Test func aCellOfOneColumnStaysInItsBorders() {
        #expect(visual(width: 10, .table(rows: [["א", "1"]])) == [" ┌───┬───┐", " │ 1 │ א │", " └───┴───┘"])
    }

    @Test func aFloatIsMirroredUnlessItsSideIsForced() {
        let document = RichTextDocument([
            card("מפה"), .paragraph([.text(String(repeating: "אבג ", count: 80))]),
        ])
        var renderer = renderer(width: 60)
        #expect(renderer.render(document).output.hasPrefix("╭"))
        renderer.configuration.floats = .always(.right)
        #expect(renderer.render(document).output.lines[0].hasSuffix("╮"))
    }

    // MARK: Random documents

    private static let seeds = 0..<(ProcessInfo.processInfo.environment["SEEDS"].flatMap { Int($0) } ?? 20)

    /// A random document in which `change` has rewritten each text and each card.
    private func document(seed: Int, _ change: @escaping (String) -> String, keepsCode: Bool)
        -> RichTextDocument
    {
        var random = RandomDocuments(seed: seed, isRich: true)
        return random.document().rewritten { node in
            switch node {
            case .text(let text):
                [.text(change(text.value), marks: text.marks.filter { keepsCode || $0 != .code })]
            case .embeddedBlock(let embed): [card(change(embed.target.resolved?.title ?? ""))]
            default: [node]
            }
        }
    }

    /// The text with Hebrew or Arabic in place of the ASCII characters that `isReplaced` picks.
    private func transliterated(_ text: String, from first: UInt32, where isReplaced: (Unicode.Scalar) -> Bool)
        -> String
    {
        let scalars = text.unicodeScalars.map {
            isReplaced($0) ? Unicode.Scalar(first + $0.value % 18) ?? $0 : $0
        }
        return String(String.UnicodeScalarView(scalars))
    }

    @Test(arguments: seeds, [12, 31, 70])
    func hebrewIsTheMirrorImageOfItsLogicalLayout(seed: Int, width: Int) {
        let document = document(
            seed: seed,
            { text in
                "א" + transliterated(text, from: 0x5D0) { $0 != " " && $0 != "\n" }
            }, keepsCode: false)
        func lines(isVisual: Bool) -> [String] {
            let page = renderer(width: width, colors: .ansi16, isVisual: isVisual).record(
                document, locale: "he")
            return page.output.lines(width: width).map(\.text)
        }
        let turned = Dictionary(uniqueKeysWithValues: zip("()┌┐└┘├┤╭╮╰╯", ")(┐┌┘└┤├╮╭╯╰"))
        func padded(_ line: String) -> String { line + String(repeating: " ", count: width - line.count) }
        let mirrored = lines(isVisual: false).map { String(padded($0).reversed().map { turned[$0] ?? $0 }) }
        #expect(lines(isVisual: true).map(padded) == mirrored)
    }

    @Test(arguments: seeds, [10, 23, 70])
    func mixedTextFitsAndReadsBackAsItWasWritten(seed: Int, width: Int) {
        let document = document(
            seed: seed,
            { text in
                transliterated(text, from: text.utf8.count % 2 == 0 ? 0x5D0 : 0x627) {
                    ("e"..."p").contains($0)
                }
            }, keepsCode: true)
        func lines(isVisual: Bool) -> [TerminalLine] {
            renderer(width: width, colors: .ansi16, isVisual: isVisual).record(document).output.lines(
                width: width)
        }
        func letters(of lines: [TerminalLine]) -> [Unicode.Scalar] {
            var letters: [Unicode.Scalar] = []
            for line in lines {
                // A float stands on the other side in one order, so the boxes of a row are taken by their numbers.
                let spans = line.readingOrder.map { line.spans[$0] }.sorted { $0.box < $1.box }
                for span in spans { span.forEachWrittenScalar { scalar, _ in letters.append(scalar) } }
            }
            return letters.filter { $0 != " " }
        }
        let visual = lines(isVisual: true)
        #expect(visual.filter { $0.width > width }.map(\.text) == [])
        #expect(letters(of: visual) == letters(of: lines(isVisual: false)))
    }

    @Test(arguments: 0..<10) func leftToRightTextIsTheSameInBothOrders(seed: Int) {
        let document = document(seed: seed, { $0 }, keepsCode: true)
        #expect(
            renderer(width: 40).render(document).output
                == renderer(width: 40, isVisual: false).render(document).output)
    }
}
