import RichTextModel

/// SplitMix64, so that a seed gives the same documents everywhere.
package struct SeededGenerator: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }
}

/// Writes documents that are hard to escape, measure and wrap.
package struct RandomDocuments {
    package static let tokens = [
        "oak", "elm", "x", "Q", "7", "river", "one_two", "_", "__", "*", "**", "3*4", "`", "```", "~", "~~~",
        "\\", "\\|", "|", "[", "]",
        "[a]", "](b)", "]:", "![", "[^n]", "^", "<", ">", "<i>", "&", "&lt;", "&#38;", "#", "###", "-", "--",
        "+", "=", ":-", "4.", "12)", "!",
        "(", ")", "\"", ".", "{x}", "€", "…", "«", "import ", "www.site.test", "https://site.test/p_q",
        "ftp://", "naïve", "o\u{308}", "東京の空、",
        "（括弧）", "서울", "🙂", "🧑‍🚀", "🇳🇴", "a\u{A0}b", "\u{A0}", "\u{3000}", "Donaudampfschifffahrtsgesellschaft",
    ]

    private var random: SeededGenerator
    /// Whether to add what only some formats can hold: spans, lists in cells and embeds.
    private let isRich: Bool

    package init(seed: Int, isRich: Bool = false) {
        random = SeededGenerator(seed: seed)
        self.isRich = isRich
    }

    package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
    private mutating func pick<Element>(_ elements: [Element]) -> Element {
        elements[number(0...elements.count - 1)]
    }

    private mutating func several<Element>(_ range: ClosedRange<Int>, _ make: (inout Self) -> Element)
        -> [Element]
    {
        (0..<number(range)).map { _ in make(&self) }
    }

    package mutating func words(_ count: ClosedRange<Int> = 1...4) -> String {
        pick(["", "", "", " "])
            + several(count) { $0.pick(Self.tokens) + $0.pick([" ", " ", " ", " ", "", "", "", "  ", "\n"]) }
            .joined()
    }

    private mutating func text() -> RichTextNode {
        let all: [Mark] = [.bold, .italic, .strikethrough, .code, .underline, .superscript, .subscript]
        let likely = number(0...1) == 0 ? Array(all.prefix(3)) : all
        return .text(words(), marks: Array(likely.shuffled(using: &random).prefix(pick([0, 0, 1, 1, 2, 3]))))
    }

    private mutating func inlines() -> [RichTextNode] {
        let addresses = [
            "https://site.test/", "/a(b", "/a(b)c", "#top", "/?x=1&copy;=2", "/with space", "/a|b\\c",
        ]
        return several(1...5) {
            $0.number(0...6) == 0 ? .link(to: $0.pick(addresses), $0.several(1...2) { $0.text() }) : $0.text()
        }
    }

    /// A paragraph that is never a code block, and never blank.
    private mutating func paragraph() -> RichTextNode {
        var content = inlines()
        content.insert("p", at: number(0...content.count))
        return .paragraph(content)
    }

    private mutating func table(depth: Int) -> RichTextNode {
        let columns = number(1...4)
        let rows = (0..<number(1...4)).map { row in
            let cells = several(columns...columns) { writer in
                var cell = TableCellNode(
                    isHeader: row == 0, writer.several(1...writer.pick([1, 1, 1, 2])) { $0.paragraph() })
                if writer.isRich, writer.number(0...4) == 0 {
                    cell.columnSpan = writer.number(1...3)
                    cell.rowSpan = writer.number(1...3)
                }
                if writer.isRich, writer.number(0...9) == 0 {
                    cell.content.append(writer.block(depth: depth + 1))
                }
                return RichTextNode.tableCell(cell)
            }
            return RichTextNode.tableRow(TableRowNode(cells))
        }
        return .table(TableNode(rows))
    }

    private mutating func block(depth: Int) -> RichTextNode {
        switch number(0...(depth > 3 ? 2 : 11)) {
        case 2: return .heading(level: number(1...6), inlines() + ["h"])
        case 3, 4:
            return .list(
                ordered: number(0...1) == 0,
                items: several(1...3) { $0.several(1...2) { $0.block(depth: depth + 1) } })
        case 5: return .blockquote(several(1...2) { $0.paragraph() })
        case 6: return .rule
        case 7 where depth == 0 || isRich: return table(depth: depth)
        case 8: return .paragraph([.text("c\(words(2...6))\nd", marks: [.code])])
        case 9 where isRich, 10 where isRich:
            let fields: JSONObject = [
                "title": JSONValue("t" + words().split(separator: "\n").joined()),
                "summary": JSONValue("s" + words(1...12)),
            ]
            return .embed(ResourceLink(Resource(.entry, id: "e\(number(0...9999))", fields: fields)))
        default: return paragraph()
        }
    }

    package mutating func document(blocks: ClosedRange<Int> = 1...5) -> RichTextDocument {
        RichTextDocument(several(blocks) { $0.block(depth: 0) })
    }
}
