import Foundation
import RichTextAttributed
import TestSupport
import Testing

/// The typed tree, as an app uses it.
struct BlockTests {
    /// Only an app can draw it.
    private struct Player: BlockView, ViewProvider {
        var placement: Placement { Placement(surroundingTextShouldWrap: true, side: .left, width: 20) }
        var body: some BlockView { ViewGroup() }

        func view(for entry: Resource, in _: ProviderContext) -> (any BlockView)? { self }
    }

    private let resources = ResourceSet([Resource(.entry, id: "clip", fields: ["title": "Clip"])])

    private var configuration: RenderingConfiguration {
        var configuration = RenderingConfiguration()
        configuration.viewProvider = Player()
        return configuration
    }

    private func blocks(_ content: [RichTextNode]) throws -> [TreeTarget.Node] {
        let renderer = RichTextRenderer<TreeTarget>(configuration: configuration)
        return try renderer.renderValue(RichTextDocument(content), resources: resources).get()
    }

    private func flattened(_ nodes: [TreeTarget.Node]) -> [TreeTarget.Node] {
        nodes.flatMap { [$0] + flattened($0.children) }
    }

    @Test func aParagraphIsAnAttributedString() throws {
        let link = RichTextNode.link(to: "https://example.com", [.text("b", marks: [.bold, .custom("glow")])])
        let text = try blocks([.paragraph(["a ", link, .inlineEmbed(entryLink("clip"))])])[0].attributedText
        #expect(String(text.characters) == "a bClip")
        #expect(text.runs.map(\.richTextMarks) == [nil, [.bold, .custom("glow")], nil])
        #expect(text.runs.map(\.link?.host) == [nil, "example.com", nil])
        #expect(text.runs.map(\.richTextEmbed?.resource.id) == [nil, nil, "clip"])
    }

    @Test func itemsHaveTheirMarkers() throws {
        let inner = RichTextNode.list(ordered: false, items: [[.paragraph(["c"])]])
        let list = RichTextNode.list(
            ordered: false, items: [[.paragraph(["a"]), inner, .list(ordered: true, items: [["x"], ["y"]])]])
        let markers = flattened(try blocks([list])).compactMap { node -> String? in
            if case .item(let item) = node.kind { item.marker } else { nil }
        }
        #expect(markers == ["•", "◦", "1.", "2."])
    }

    @Test func cellsKnowTheirPlaces() throws {
        var tall = TableCellNode([.paragraph(["tall"])])
        tall.rowSpan = 2
        let plain = RichTextNode.tableCell(TableCellNode([.paragraph(["x"])]))
        let rows = [[.tableCell(tall), plain], [plain]].map { RichTextNode.tableRow(TableRowNode($0)) }
        let table = try blocks([.table(TableNode(rows))])[0]
        let places = flattened([table]).compactMap { node -> [Range<Int>]? in
            if case .cell(let cell) = node.kind { [cell.rows, cell.columns] } else { nil }
        }
        #expect(places == [[0..<2, 0..<1], [0..<1, 1..<2], [1..<2, 1..<2]])
        guard case .table(let shape) = table.kind else { return #expect(Bool(false)) }
        #expect(shape.columnCount == 2)
    }

    @Test func aFloatHoldsItsEmbedAndTheTextBesideIt() throws {
        let result = try blocks([
            .embed(entryLink("clip")), .paragraph(["one"]), .paragraph(["two"]), .heading(level: 2, ["Next"]),
        ])
        #expect(result.map(\.type) == ["float", "heading"])
        #expect(result[0].children.map(\.type) == ["entry", "paragraph", "paragraph"])
        guard case .float(let placement) = result[0].kind, case .embed(_, let view) = result[0].children[0].kind
        else { return #expect(Bool(false)) }
        #expect(view is Player)
        #expect(placement.side == .left)
        #expect(placement.width(in: 800, characterWidth: 10) == 200)
        #expect(placement.width(in: 360, characterWidth: 10) == nil)
    }

    @Test func aFloatChangesSidesBesideRightToLeftText() throws {
        let float = try blocks([.embed(entryLink("clip")), .paragraph(["שלום"])])[0]
        #expect(float.properties["side"] == "right")
        #expect(float.children[1].isRightToLeft)
    }

    @Test func aNodeOfOnesOwnIsKept() throws {
        let node = try blocks([.unknown(UnknownNode(nodeType: "aside", [.paragraph(["a"])], data: ["n": 1]))])[
            0]
        guard case .custom(let custom) = node.kind else { return #expect(Bool(false)) }
        #expect(custom.data["n"] == 1)
        #expect(node.plainText == "a")
    }

    @Test func idsSurviveAnEditElsewhere() throws {
        func list(_ last: String) -> RichTextNode {
            .list(ordered: false, items: [[.paragraph(["first"])], [.paragraph([.text(last)])]])
        }
        let kept: [RichTextNode] = [.heading(level: 2, ["Same"]), .rule, .rule, .embed(entryLink("clip"))]
        let before = try blocks([list("old")] + kept)
        let after = try blocks([.paragraph(["New"]), list("new")] + kept + [.paragraph(["Beside"])])
        #expect(after.dropFirst().map(\.id) == before.map(\.id))
        #expect(Set(after.map(\.id)).count == after.count)
        #expect(after[1].children[1].id != before[0].children[1].id)
    }

    @Test func oneStringGivesItsFloatsWithTheirAnchors() throws {
        let document = RichTextDocument([.paragraph(["🌊 a"]), .embed(entryLink("clip")), .paragraph(["b"])])
        let renderer = RichTextRenderer<AttributedTarget>(configuration: configuration)
        let (text, floats) = try renderer.renderValue(document, resources: resources).get().separatingFloats
        #expect(String(text.characters) == "🌊 a\nb")
        #expect(floats.map(\.anchor) == [5])
        #expect(floats.map(\.placement.columns) == [20])
        #expect(floats.map(\.embed.resource.id) == ["clip"])
    }
}
