import RichTextModel

/// A part of a terminal page, for `RenderContext.box(_:_:)`. It is laid out later, at any width.
public struct TerminalBox: Sendable {
    /// What layout needs to know of a `FloatingView`.
    struct Floating: Hashable {
        let side: Placement.Side
        let width: Int?
        let shrinksToFit: Bool
        let textAfter: Int?
        let isMirrored: Bool
    }

    enum Kind: Hashable {
        case paragraph, label
        case heading(level: Int)
        case code(language: String?)
        case list(isNested: Bool)
        case item(marker: String)
        case quote, rule
        case table, row
        case cell(isHeader: Bool, alignment: ColumnAlignment, columns: Int, rows: Int)
        case card
        case stack(spacing: Int?)
        case columns
        case column(HorizontalStack.Width)
        indirect case float(Floating)
        case disclosure(key: String, isOpen: Bool)
        /// A `TerminalView`, by its index in the display list.
        case drawing(Int)

        var holdsText: Bool {
            switch self {
            case .paragraph, .label, .heading, .code: true
            default: false
            }
        }
    }

    let kind: Kind

    init(_ kind: Kind) { self.kind = kind }

    /// Wrapped text.
    public static var paragraph: TerminalBox { TerminalBox(.paragraph) }
    /// Wrapped text with no blank row between it and another label.
    public static var label: TerminalBox { TerminalBox(.label) }
    /// Wrapped text with the rule or the hashes of a heading.
    public static func heading(level: Int) -> TerminalBox {
        TerminalBox(.heading(level: min(max(level, 1), 6)))
    }
    /// Text that keeps its spacing, and marks where it wraps.
    public static func code(language: String? = nil) -> TerminalBox {
        TerminalBox(.code(language: language.map(ControlCharacters.neutralized)))
    }
    /// Items, whose markers are aligned. A nested list stands close under the text before it.
    public static func list(isNested: Bool = false) -> TerminalBox { TerminalBox(.list(isNested: isNested)) }
    /// Blocks that hang from a marker.
    public static func item(marker: String) -> TerminalBox {
        TerminalBox(.item(marker: ControlCharacters.neutralized(marker)))
    }
    /// Blocks beside a bar.
    public static var quote: TerminalBox { TerminalBox(.quote) }
    /// A line across the page.
    public static var rule: TerminalBox { TerminalBox(.rule) }
    /// Rows of a table.
    public static var table: TerminalBox { TerminalBox(.table) }
    /// Cells of a row.
    public static var tableRow: TerminalBox { TerminalBox(.row) }
    /// Blocks in a cell of the same kind and spans as `cell`.
    public static func tableCell(like cell: TableCellNode) -> TerminalBox {
        TerminalBox(
            .cell(
                isHeader: cell.isHeader, alignment: cell.alignment, columns: cell.columnSpan, rows: cell.rowSpan
            ))
    }
    /// Blocks inside a border.
    public static var card: TerminalBox { TerminalBox(.card) }
    /// Blocks with a number of blank rows between them, or with the usual ones.
    public static func stack(spacing: Int? = nil) -> TerminalBox {
        TerminalBox(.stack(spacing: spacing.map { min(max($0, 0), 40) }))
    }
    /// Columns, side by side.
    public static var columns: TerminalBox { TerminalBox(.columns) }
    /// Blocks in one of those columns.
    public static func column(_ width: HorizontalStack.Width) -> TerminalBox { TerminalBox(.column(width)) }
    /// Blocks that the text after them flows around.
    public static func float(like view: FloatingView) -> TerminalBox {
        TerminalBox(
            .float(
                Floating(
                    side: view.side, width: view.width, shrinksToFit: view.shrinksToFit,
                    textAfter: view.textAfter, isMirrored: view.isMirrored)))
    }
}
