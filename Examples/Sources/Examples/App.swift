import Foundation
import RichTextAttributed
import RichTextModel
import RichTextRender

/// An article as typed blocks.
func blocks(ofResponse data: Data) throws -> [TreeTarget.Node] {
    let source = try RichTextSource(json: data)
    let renderer = RichTextRenderer<TreeTarget>()
    return try source.select(field: "body").flatMap {
        try renderer.render($0, resources: source.resources).get()
    }
}

/// An article as the children of a stack. It takes the bytes of the response, whatever fetched them.
func segments(ofResponse data: Data) throws -> [AttributedSegment] {
    let source = try RichTextSource(json: data)
    let renderer = RichTextRenderer<AttributedTarget>(configuration: shopConfiguration())
    return source.select(field: "body").prefix(1).flatMap {
        renderer.renderValue($0, resources: source.resources).output.richTextSegments
    }
}

/// A format whose result is a value of your own: here, the words in bold.
struct KeyPhrases: ValueTarget {
    var phrases: [String] = []

    static func installRenderers(in renderer: inout RichTextRenderer<KeyPhrases>) {
        renderer.override(\.markRenderer) { marked, context, next in
            if marked.mark == .bold { context.target.phrases.append(marked.value) }
            next(marked, &context)
        }
    }

    func write(_ text: String) {}

    func makeValue() -> [String] { phrases }
}

#if canImport(SwiftUI)
import SwiftUI

struct BlocksView: View {
    let blocks: [TreeTarget.Node]

    var body: some View {
        VStack(alignment: .leading, spacing: 12) {
            ForEach(blocks) { view(of: $0) }
        }
    }

    @ViewBuilder private func view(of block: TreeTarget.Node) -> some View {
        let inside = BlocksView(blocks: block.children)
        switch block.kind {
        case .paragraph: Text(block.attributedText)
        case .heading(let level, _): Text(block.attributedText).font(level < 3 ? .title : .headline)
        case .code(let view): Text(view.code).font(.body.monospaced())
        case .picture(let view): AsyncImage(url: URL(string: view.url)).accessibilityLabel(view.description)
        case .rule: Divider()
        case .quote, .card: GroupBox { inside }
        case .item(let item):
            HStack(alignment: .firstTextBaseline) {
                Text(item.marker)
                inside
            }
        case .table:
            Grid(alignment: .topLeading) {
                ForEach(block.children) { row in
                    GridRow { ForEach(row.children) { view(ofCell: $0) } }
                }
            }
        case .float(let placement):
            let float = BlocksView(blocks: [block.children[0]]).frame(maxWidth: 220)
            HStack(alignment: .top) {
                if placement.side == .left { float }
                BlocksView(blocks: Array(block.children.dropFirst()))
                if placement.side == .right { float }
            }
        default: inside
        }
    }

    @ViewBuilder private func view(ofCell node: TreeTarget.Node) -> some View {
        if case .cell(let cell) = node.kind {
            BlocksView(blocks: node.children).bold(cell.isHeader).gridCellColumns(cell.columns.count)
        }
    }
}
#endif
