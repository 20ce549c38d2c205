import RichTextModel
import TestSupport
import Testing

@testable import RichTextReview

struct DiffTests {
    private func diff(_ old: [RichTextNode], _ new: [RichTextNode]) -> SpaceDiff {
        SpaceDiff(
            old: RichTextSource(documents: [SourceDocument(RichTextDocument(old))]),
            new: RichTextSource(documents: [SourceDocument(RichTextDocument(new))]))
    }

    private func text(_ old: RichTextNode, _ new: RichTextNode) -> String {
        diff([old], [new]).text(isColored: false).trimmed
    }

    @Test func showsEachKindOfChange() {
        #expect(
            text(.paragraph(["The sea is calm."]), .paragraph(["The sea is very rough."]))
                == "~ The sea is [-calm-]{+very rough+}.")
        #expect(text(.paragraph(["Go"]), .paragraph([.text("Go", marks: [.bold])])) == "~ [-Go-]{+Go ‹bold›+}")
        #expect(
            text(.paragraph([.link(to: "/a", ["x"])]), .paragraph([.link(to: "/b", ["x"])]))
                == "~ [-x ‹→ /a›-]{+x ‹→ /b›+}")
        #expect(text(.paragraph(["Go"]), .heading(level: 2, ["Go"])) == "~ [-¶ -]{+## +}Go")
        #expect(text(.paragraph(["今日は晴れ"]), .paragraph(["今日は雨"])) == "~ 今日は[-晴れ-]{+雨+}")
        #expect(text(.table(rows: [["a", "b"]]), .table(rows: [["a", "c"]])) == "~ | a | [-b-]{+c+} |")
        #expect(text(.paragraph(["One two"]), .paragraph(["One", "", " two"])) == "")
    }

    @Test func aMovedBlockIsAMove() {
        let blocks = ["One", "Two", "Three"].map { RichTextNode.paragraph([.text($0)]) }
        #expect(diff(blocks, blocks.dropFirst() + [blocks[0]]).text(isColored: false) == "  ↕ (moved) One\n")
    }

    @Test func matchesEntriesByIDFieldAndLocale() throws {
        let old = try source(
            of: exportJSON([exported("a", ["title": ["en": "A", "de": "Ah"]]), exported("b", ["title": "B"])]))
        let edited = exported("a", sys: ["version": 9], ["title": ["en": "A", "de": "Oh"]])
        let changes = SpaceDiff(old: old, new: try source(of: exportJSON([edited]))).changes
        #expect(
            changes.map { "\($0.kind) \($0.owner?.id ?? "") \($0.locale ?? "")" } == [
                "changed a de", "removed b en",
            ])
        let file: JSONValue = [
            "entries": [exported("a", sys: ["version": .null], ["title": ["en": "A", "de": "Oh"]])],
            "assets": [],
        ]
        #expect(SpaceDiff(old: old, new: try source(of: file)).changes.map(\.new) == ["Oh"])
    }

    @Test func aValueThatOnlyReadsTheSameIsAChange() throws {
        let sides = try [1, "1"].map { (value: JSONValue) in
            try source(of: exportJSON([exported("a", ["size": ["width": value]])]))
        }
        #expect(SpaceDiff(old: sides[0], new: sides[1]).text(isColored: false).contains(#"{+"+}1{+"+}"#))
    }

    @Test func textStaysText() {
        let diff = diff([.paragraph(["a"])], [.paragraph([.link(to: "<script>", ["<script>\u{1B}[2J"])])])
        #expect(!diff.html(title: "<script>").contains("<script>"))
        #expect(!diff.text(isColored: false).contains("\u{1B}"))
    }

    @Test(arguments: 1...20) func theGapsTurnTheOldIntoTheNew(seed: Int) {
        let old = (0..<seed * 30).map { $0 * $0 * seed % 211 }
        let new = old.enumerated().flatMap { $0 % 7 == 0 ? [] : $0 % 11 == 0 ? [$1, $0] : [$1] }
        var matcher = Matcher()
        var result = old
        for gap in matcher.gaps(old, new).reversed() { result.replaceSubrange(gap.old, with: new[gap.new]) }
        #expect(result == new)
    }
}
