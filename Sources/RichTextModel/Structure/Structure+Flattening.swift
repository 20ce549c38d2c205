// The plainer form of a block, for a container that holds nothing but paragraphs.
extension Structure {
    /// A block as paragraphs: a heading in bold, items after their markers, and a row's cells between bars.
    package static func paragraphs(of block: RichTextNode) -> [RichTextNode] {
        switch block {
        case .paragraph: return [block]
        case .heading(let heading): return [.paragraph(heading.content.map(bold))]
        case .horizontalRule: return [.paragraph(["* * *"])]
        case .embeddedBlock(let embed): return [.paragraph([.link(to: embed.target, [.text(embed.target.id)])])]
        case .list(let list):
            return list.content.enumerated().flatMap { index, item in
                var paragraphs = paragraphs(of: item)
                if paragraphs.isEmpty { paragraphs = [.paragraph([""])] }
                paragraphs[0].content.insert(.text(list.isOrdered ? "\(index + 1). " : "• "), at: 0)
                return paragraphs
            }
        case .tableRow(let row):
            let cells = row.content.map { Array(paragraphs(of: $0).map(\.content).joined(separator: ["\n"])) }
            return [.paragraph(Array(cells.joined(separator: [" | "])))]
        default: return block.content.flatMap(paragraphs)
        }
    }

    private static func bold(_ node: RichTextNode) -> RichTextNode {
        if case .text(let text) = node {
            return .text(text.value, marks: text.marks.contains(.bold) ? text.marks : [.bold] + text.marks)
        }
        var link = node
        link.content = node.content.map(bold)
        return link
    }
}
