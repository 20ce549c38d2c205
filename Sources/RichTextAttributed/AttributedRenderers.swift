import RichTextModel
import RichTextRender

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension AttributedTarget {
    /// Sets the slots for attributed text.
    public static func installRenderers(in renderer: inout RichTextRenderer<AttributedTarget>) {
        renderer.override(\.paragraphRenderer) { node, context, _ in
            context.block(.paragraph, direction: context.direction(of: node.content)) {
                $0.render(node.content)
            }
        }
        renderer.override(\.headingRenderer) { node, context, _ in
            context.block(.heading(level: node.level), direction: context.direction(of: node.content)) {
                $0.render(node.content)
            }
        }
        renderer.override(\.blockquoteRenderer) { node, context, _ in
            context.block(.quote, direction: context.direction(of: node.content)) { $0.render(node.content) }
        }
        renderer.override(\.horizontalRuleRenderer) { _, context, _ in context.block(.rule) { $0.write("⸻") } }
        renderer.override(\.codeRenderer) { view, context, _ in
            context.block(.code(language: view.language), direction: .leftToRight) {
                $0.surrounded(by: { $0.marks = [.code] }, { $0.write(view.code) })
            }
        }
        renderer.override(\.markRenderer) { marked, context, _ in
            context.surrounded(by: { $0.marks.insert(marked.mark) }, { $0.renderContent(of: marked) })
        }
        renderer.override(\.hyperlinkRenderer) { link, context, _ in
            let url = context.address(link.uri).flatMap { URL(string: $0) }
            context.surrounded(by: { $0.link = url }, { $0.render(link.content) })
        }
        renderer.override(\.imageRenderer) { image, context, next in
            let url = context.address(image.url).flatMap { URL(string: $0) }
            context.surrounded(by: { $0.picture = url }, { next(image, &$0) })
        }
        installListsAndTables(in: &renderer)
        installEmbeds(in: &renderer)
    }

    private static func installListsAndTables(in renderer: inout RichTextRenderer<AttributedTarget>) {
        renderer.override(\.listRenderer) { list, context, _ in
            context.block(
                list.isOrdered ? .orderedList : .unorderedList, direction: context.direction(of: list.content)
            ) {
                $0.render(list.content)
            }
        }
        renderer.override(\.listItemRenderer) { item, context, _ in
            let list = context.environment.list
            context.block(.listItem(number: list?.number ?? 1)) { context in
                if let list, context.target.writesListMarkers {
                    context.target.pending.marker +=
                        String(repeating: "\t", count: list.depth) + list.marker + " "
                }
                context.render(item.content)
                // An empty item still shows its marker.
                context.write(exchange(&context.target.pending.marker, with: ""))
            }
        }
        renderer.override(\.tableRenderer) { table, context, _ in
            let headers = table.headerRowCount
            let columns = table.content.map(\.content.count).max() ?? 0
            context.block(.table(columns: columns), direction: context.direction(of: table.content)) {
                context in
                for (index, row) in table.content.enumerated() {
                    context.block(index < headers ? .tableHeaderRow : .tableRow(index: index)) {
                        $0.render(row)
                    }
                }
            }
        }
        renderer.override(\.tableRowRenderer) { row, context, _ in
            for (column, cell) in row.content.enumerated() {
                context.block(.tableCell(column: column)) { context in
                    let count = context.target.runs.count
                    if column > 0 { context.target.pending.separator = "\t" }
                    context.render(cell)
                    // An empty cell must keep its column.
                    if context.target.runs.count == count { context.write(" ") }
                }
            }
        }
    }

    private static func installEmbeds(in renderer: inout RichTextRenderer<AttributedTarget>) {
        renderer.override(\.embeddedInlineRenderer) { embed, context, next in
            guard let resource = context.resource(for: embed.target) else { return next(embed, &context) }
            context.embed(resource, view: nil) { next(embed, &$0) }
        }
        renderer.embeddedBlockRenderer = EmbeddedBlockRenderer(standIn: TextView("\u{FFFC}").body) {
            resource, view, context, content in
            context.embed(resource, view: view, content)
        }
        renderer.override(\.floatRenderer) { view, context, next in
            // A float within an embed is a part of that one's view.
            let isWholeEmbed =
                context.environment.embeds.count == 1
                && context.target.runs.last?.surroundings.embed != context.target.current.embed
            if isWholeEmbed { context.target.current.embed?.float = FloatPlacement(view) }
            next(view, &context)
        }
    }
}

extension RenderContext<AttributedTarget> {
    /// Marks what `content` writes as a block, and separates it from the text around it.
    public mutating func block(_ kind: AttributedBlock.Kind, _ content: (inout Self) throws -> Void) {
        target.blockCount += 1
        let block = AttributedBlock(kind: kind, identity: target.blockCount)
        let separator = target.current.blocks.allSatisfy { $0.kind == .quote } ? target.blockSeparator : "\n"
        if target.pending.separator.isEmpty { target.pending.separator = separator }
        surrounded(by: { $0.blocks.insert(block, at: 0) }, { $0.attempt(content) })
        target.pending.separator = separator
    }

    /// Marks a block whose first strong letter has the direction `own`.
    fileprivate mutating func block(
        _ kind: AttributedBlock.Kind, direction own: TextDirection?, _ content: (inout Self) -> Void
    ) {
        let surrounding = target.current.direction ?? environment.localeDirection
        // A row is one paragraph of the string, so its cells have the direction of their table.
        let isInRow = target.current.blocks.contains { if case .tableCell = $0.kind { true } else { false } }
        guard own == .rightToLeft || surrounding == .rightToLeft, !isInRow else { return block(kind, content) }
        surrounded(by: { $0.direction = own ?? surrounding }, { $0.block(kind, content) })
    }

    fileprivate mutating func surrounded(
        by change: (inout AttributedTarget.Surroundings) -> Void, _ content: (inout Self) -> Void
    ) {
        let outer = target.current
        change(&target.current)
        content(&self)
        target.current = outer
    }

    /// An embed inside another is part of the outer one's view.
    fileprivate mutating func embed(
        _ resource: Resource, view: (any BlockView)?, _ content: (inout Self) -> Void
    ) {
        target.embedCount += 1
        let embed = AttributedEmbed(id: target.embedCount, resource: resource, view: view)
        surrounded(by: { $0.embed = $0.embed ?? embed }, content)
    }
}
