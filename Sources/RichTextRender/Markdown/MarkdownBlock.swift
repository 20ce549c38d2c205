import RichTextModel

/// A block of Markdown, for `RenderContext.block(_:_:)`.
public struct MarkdownBlock: Sendable {
    enum Kind {
        case paragraph
        case heading(Int)
        case quote, list, item
        case table(isHTML: Bool)
        case row
        case cell(TableCellNode)
    }

    let kind: Kind

    /// A paragraph of inline content.
    public static var paragraph: MarkdownBlock { MarkdownBlock(kind: .paragraph) }
    /// A heading of inline content.
    public static func heading(level: Int) -> MarkdownBlock { MarkdownBlock(kind: .heading(level)) }
    /// A quotation of blocks.
    public static var quote: MarkdownBlock { MarkdownBlock(kind: .quote) }
    /// The list that `environment.list` describes.
    public static var list: MarkdownBlock { MarkdownBlock(kind: .list) }
    /// The item that `environment.list` describes.
    public static var listItem: MarkdownBlock { MarkdownBlock(kind: .item) }
    /// A table of rows: with pipes, or as HTML, which alone can have spans.
    public static func table(asHTML: Bool = false) -> MarkdownBlock {
        MarkdownBlock(kind: .table(isHTML: asHTML))
    }
    /// A row of cells.
    public static var tableRow: MarkdownBlock { MarkdownBlock(kind: .row) }
    /// A cell of the same kind and spans as `cell`.
    public static func tableCell(like cell: TableCellNode) -> MarkdownBlock { MarkdownBlock(kind: .cell(cell)) }
}
