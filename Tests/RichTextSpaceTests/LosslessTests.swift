import Foundation
import RichTextImport
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct LosslessTests {
    private func read(_ markdown: String) -> RichTextSource {
        var collector = SourceCollector()
        collector.read(SourceInput(bytes: markdown.utf8), as: LosslessMarkdownReader())
        return collector.source
    }

    private func write(_ document: RichTextDocument) -> String {
        RichTextRenderer.losslessFlavor().render(document).output
    }

    @Test(arguments: 0..<20) func anyDocumentComesBackTheSame(batch: Int) throws {
        let count = ProcessInfo.processInfo.environment["SEEDS"].flatMap { Int($0) } ?? 15
        let odd = [
            "\t", "\r", "\n\n", " \n ", "\u{1B}", "\u{2028}", "\u{FEFF}", "\u{85}", "+++", "](entry:a)", "<br>",
            "&#32;", "\0", "!", "\u{2003}",
        ]
        for seed in batch * count..<(batch + 1) * count {
            var writer = RandomDocuments(seed: seed, isRich: true)
            let document = writer.document().rewritten { node in
                guard case .text(var text) = node else {
                    return writer.number(0...20) == 0 && Structure.isParagraph(node)
                        ? [node, .paragraph([""])] : [node]
                }
                switch writer.number(0...24) {
                case 0...2: text.value += odd[writer.number(0...odd.count - 1)]
                case 3: text.value = odd[writer.number(0...odd.count - 1)]
                case 4: text.marks.append(.custom("a \"b\""))
                case 5: return [node, .inlineEmbed(entryLink("e_1"))]
                case 6: return [node, .link(to: odd[writer.number(0...odd.count - 1)], [""])]
                case 7: return [.link(to: ResourceLink(.asset, id: "a"), [node])]
                default: break
                }
                return [.text(text)]
            }
            let markdown = write(document)
            let expected = document.normalized.content
            let source = read(markdown)
            let back = source.documents.first?.document.normalized.content ?? []
            let wrong = expected.indices.first {
                !back.indices.contains($0) || back[$0].jsonValue.json != expected[$0].jsonValue.json
            }
            try #require(
                wrong == nil && back.count == expected.count,
                "seed \(seed) \(source.findings): \(wrong.map { write(RichTextDocument([expected[$0]])).debugDescription + " read as " + write(RichTextDocument(Array(back.dropFirst($0).prefix(1)))).debugDescription } ?? "")"
            )
        }
    }

    /// The stored format. Later versions must read this file as this document, so never refresh the two.
    @Test func aSpaceKeepsAMarkThatIsOpenedAgainAfterALink() {
        let document = RichTextDocument([
            .paragraph([
                .link(to: "/a", [.text("a", marks: [.subscript])]),
                .text("b", marks: [.superscript, .subscript]),
                .text(" c", marks: [.superscript]),
            ])
        ])
        #expect(
            read(write(document)).documents.first?.document.normalized.content == document.normalized.content)
    }

    @Test func readsVersion1() throws {
        let markdown = try String(contentsOfFile: fixture("lossless/version-1.md"), encoding: .utf8)
        let document = try source(fixture: "lossless/version-1.json").documents[0]
        let found = try #require(read(markdown).documents.first)
        #expect(found.document.normalized == document.document.normalized)
        #expect(markdown.contains("body=" + JSONValue(found.document).checksum))
    }

    @Test(arguments: [
        ("a\n\n> # b", 3, "heading-1 in blockquote"), ("[a](entry:b/c)", 1, "no valid id"),
        ("a\nb [c](entry: d)", 2, "is broken"),
        ("a ![b](asset:c)", 1, "paragraph of its own"), ("<table>\n<tr><td>\n\na", 2, "not closed"),
        ("```richtext\n{,\n```", 2, "JSON"),
        ("a|b\n-|-\n1|2|3", 3, "more cells"),
    ])
    func aMistakeIsAnErrorWithItsLine(markdown: String, line: Int, message: String) {
        let source = read(markdown)
        #expect(source.documents.isEmpty, "\(source.findings)")
        #expect(source.findings.first?.place.line == line, "\(source.findings)")
        #expect(source.findings.first?.message.contains(message) == true, "\(source.findings)")
    }
}
