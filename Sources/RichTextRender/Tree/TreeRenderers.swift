import RichTextModel

extension TreeTarget {
    /// Sets every slot to add a node.
    public static func installRenderers(in renderer: inout RichTextRenderer<TreeTarget>) {
        installText(in: &renderer)
        installContainers(in: &renderer)
        installViews(in: &renderer)
        installEmbeds(in: &renderer)
    }

    private static func installText(in renderer: inout RichTextRenderer<TreeTarget>) {
        renderer.override(\.paragraphRenderer) { paragraph, context, _ in
            context.add(.paragraph(exchange(&context.target.role, with: .body)), holding: paragraph.content)
        }
        renderer.override(\.headingRenderer) { heading, context, _ in
            let anchor = context.environment.headingAnchor
            context.add(.heading(level: heading.level, anchor: anchor), holding: heading.content)
        }
        renderer.override(\.markRenderer) { marked, context, _ in
            context.add(.mark(marked.mark)) { $0.renderContent(of: marked) }
        }
        renderer.override(\.hyperlinkRenderer) { link, context, _ in
            guard let address = context.address(link.uri) else { return context.render(link.content) }
            context.add(.link(address)) { $0.render(link.content) }
        }
        renderer.override(\.horizontalRuleRenderer) { _, context, _ in context.add(.rule) }
        renderer.override(\.codeRenderer) { view, context, _ in context.add(.code(view)) }
        renderer.override(\.unknownRenderer) { node, context, next in
            guard node.isOpen == nil, !node.lacksTarget else {
                return next(node, &context)
            }
            context.add(.custom(node)) { $0.renderContent(of: node) }
        }
    }

    private static func installContainers(in renderer: inout RichTextRenderer<TreeTarget>) {
        renderer.override(\.blockquoteRenderer) { quote, context, _ in
            context.add(.quote(callout: quote.callout), holding: quote.content)
        }
        renderer.override(\.listRenderer) { list, context, _ in
            let place = context.environment.list
            let kind = Kind.list(
                List(isOrdered: list.isOrdered, start: place?.start ?? 1, depth: place?.depth ?? 0))
            context.add(kind, holding: list.content)
        }
        renderer.override(\.listItemRenderer) { item, context, _ in
            let place = context.environment.list
            let task = item.task
            let marker = task.map { $0.isChecked ? "☑" : "☐" } ?? place?.marker ?? ""
            let kind = Kind.item(Item(marker: marker, number: place?.number ?? 1, isChecked: task?.isChecked))
            context.add(kind, holding: task?.content ?? item.content)
        }
        renderer.override(\.tableRenderer) { table, context, _ in
            let kind = Kind.table(Table(columnCount: 0, headerRowCount: table.headerRowCount))
            context.add(kind, holding: table.withAlignedCells.content)
            context.target.siblings[context.target.siblings.count - 1].placeCells()
        }
        renderer.override(\.tableRowRenderer) { row, context, _ in context.add(.row) { $0.render(row.content) }
        }
        renderer.override(\.tableCellRenderer) { cell, context, _ in
            // The spans stand in for the place, until the table is complete.
            let spans = Cell(
                isHeader: cell.isHeader, alignment: cell.alignment, rows: 0..<max(cell.rowSpan, 1),
                columns: 0..<max(cell.columnSpan, 1))
            context.add(.cell(spans), holding: cell.content)
        }
    }

    private static func installViews(in renderer: inout RichTextRenderer<TreeTarget>) {
        renderer.override(\.textViewRenderer) { view, context, next in
            context.target.role = view.role
            next(view, &context)
            context.target.role = .body
        }
        renderer.override(\.imageRenderer) { view, context, next in
            guard let address = context.address(view.url) else { return next(view, &context) }
            var picture = view
            picture.url = address
            context.add(.picture(picture)) { $0.write(view.caption ?? "") }
        }
        renderer.override(\.mediaRenderer) { view, context, next in
            guard let address = context.address(view.url) else { return next(view, &context) }
            var media = view
            media.url = address
            context.add(.media(media)) { $0.write(view.title) }
        }
        renderer.override(\.cardRenderer) { view, context, next in context.add(.card) { next(view, &$0) } }
        renderer.override(\.disclosureRenderer) { view, context, next in
            context.add(.disclosure(isOpen: view.isOpen)) { next(view, &$0) }
        }
        renderer.override(\.horizontalStackRenderer) { stack, context, _ in
            context.add(.columns) { context in
                for column in stack.columns {
                    context.add(.column(column.width)) { $0.render(view: column.content) }
                }
            }
        }
        renderer.override(\.floatRenderer) { view, context, next in
            let content = context.children { next(view, &$0) }
            // A float has one node at its side, so several blocks become a column.
            let floated = content.count == 1 ? content[0] : Node(kind: .column(.flexible), children: content)
            context.target.siblings.append(Node(kind: .float(FloatPlacement(view)), children: [floated]))
        }
    }

    private static func installEmbeds(in renderer: inout RichTextRenderer<TreeTarget>) {
        let nothing = RawView { ViewGroup() }.body
        renderer.embeddedBlockRenderer = EmbeddedBlockRenderer(standIn: nothing) {
            resource, view, context, content in
            // An asset shows as the picture, the video or the link that it is.
            guard resource.kind == .entry || !(view is ResourceView) else { return content(&context) }
            var embed = Node(kind: .embed(resource, view: view), children: context.children(content))
            guard embed.children.count == 1, case .float = embed.children[0].kind else {
                return context.target.siblings.append(embed)
            }
            // It is the whole embed that floats, so that an app can draw its own view there.
            var float = embed.children[0]
            let floated = float.children[0]
            embed.children = if case .column = floated.kind { floated.children } else { [floated] }
            float.children[0] = embed
            context.target.siblings.append(float)
        }
        renderer.override(\.embeddedInlineRenderer) { embed, context, next in
            guard let resource = context.resource(for: embed.target) else { return next(embed, &context) }
            context.add(.inlineEmbed(resource)) { next(embed, &$0) }
        }
    }
}

extension RenderContext<TreeTarget> {
    /// The nodes that `content` adds, in place of their being added.
    fileprivate mutating func children(_ content: (inout Self) -> Void) -> [TreeTarget.Node] {
        let outer = exchange(&target.siblings, with: [])
        content(&self)
        return TreeTarget.wrappingFloats(in: exchange(&target.siblings, with: outer))
    }

    fileprivate mutating func add(_ kind: TreeTarget.Kind, _ content: (inout Self) -> Void = { _ in }) {
        let node = TreeTarget.Node(kind: kind, children: children(content))
        target.siblings.append(node)
    }

    fileprivate mutating func add(_ kind: TreeTarget.Kind, holding content: [RichTextNode]) {
        add(kind) { $0.render(content) }
        let direction = direction(of: content) ?? environment.localeDirection
        target.siblings[target.siblings.count - 1].isRightToLeft = direction == .rightToLeft
    }
}

extension TreeTarget.Node {
    /// Turns the spans of a table's cells into their rows and columns.
    fileprivate mutating func placeCells() {
        guard case .table(var table) = kind else { return }
        var cursor = ColumnCursor(rowCount: children.count)
        for row in children.indices {
            cursor.beginRow()
            for index in children[row].children.indices {
                guard case .cell(var cell) = children[row].children[index].kind else { continue }
                (cell.rows, cell.columns) = cursor.place(
                    columnSpan: cell.columns.count, rowSpan: cell.rows.count)
                children[row].children[index].kind = .cell(cell)
                table.columnCount = max(table.columnCount, cell.columns.upperBound)
            }
        }
        kind = .table(table)
    }
}
