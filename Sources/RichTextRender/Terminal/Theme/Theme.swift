/// The look of terminal output: styles, spacing and glyphs.
///
///     var theme = Theme.dark
///     theme.styles.link = TerminalStyle(.underline, foreground: .green)
///     renderer.target.theme = theme
public struct Theme: Sendable, Hashable {
    /// The style of each part of a page. The defaults use no backgrounds, and only the user's own colours.
    public struct Styles: Sendable, Hashable {
        /// All text.
        public var text: TerminalStyle = TerminalStyle()
        /// The mark `bold`.
        public var bold: TerminalStyle = TerminalStyle(.bold)
        /// The mark `italic`.
        public var italic: TerminalStyle = TerminalStyle(.italic)
        /// The mark `underline`.
        public var underline: TerminalStyle = TerminalStyle(.underline)
        /// The mark `strikethrough`.
        public var strikethrough: TerminalStyle = TerminalStyle(.strikethrough)
        /// The mark `code`.
        public var code: TerminalStyle = TerminalStyle(foreground: .red)
        /// The mark `superscript`, which also changes the characters.
        public var superscript: TerminalStyle = TerminalStyle()
        /// The mark `subscript`, which also changes the characters.
        public var `subscript`: TerminalStyle = TerminalStyle()
        /// Headings of level 1.
        public var heading1: TerminalStyle = TerminalStyle(.bold, foreground: .magenta)
        /// Headings of level 2.
        public var heading2: TerminalStyle = TerminalStyle(.bold, foreground: .magenta)
        /// Headings of level 3.
        public var heading3: TerminalStyle = TerminalStyle(.bold, foreground: .magenta)
        /// Headings of level 4.
        public var heading4: TerminalStyle = TerminalStyle(.bold)
        /// Headings of level 5.
        public var heading5: TerminalStyle = TerminalStyle([.bold, .italic])
        /// Headings of level 6.
        public var heading6: TerminalStyle = TerminalStyle(.italic)
        /// The words of a link.
        public var link: TerminalStyle = TerminalStyle(.underline, foreground: .palette(12))
        /// Bullets and numbers.
        public var listMarker: TerminalStyle = TerminalStyle(foreground: .magenta)
        /// The text of a quotation.
        public var quote: TerminalStyle = TerminalStyle()
        /// The bar beside a quotation.
        public var quoteBar: TerminalStyle = TerminalStyle(foreground: .green)
        /// The text of a code block.
        public var codeBlock: TerminalStyle = TerminalStyle()
        /// Keywords in code.
        public var codeKeyword: TerminalStyle = TerminalStyle(foreground: .magenta)
        /// Strings in code.
        public var codeString: TerminalStyle = TerminalStyle(foreground: .green)
        /// Numbers and constants in code.
        public var codeLiteral: TerminalStyle = TerminalStyle(foreground: .yellow)
        /// Comments in code.
        public var codeComment: TerminalStyle = TerminalStyle(.dim)
        /// The names of types in code.
        public var codeType: TerminalStyle = TerminalStyle(foreground: .cyan)
        /// The names of functions, keys and attributes in code.
        public var codeSymbol: TerminalStyle = TerminalStyle(foreground: .palette(12))
        /// The lines that a diff adds.
        public var codeInserted: TerminalStyle = TerminalStyle(foreground: .green)
        /// The lines that a diff removes.
        public var codeDeleted: TerminalStyle = TerminalStyle(foreground: .red)
        /// Rules, and the bar beside a code block.
        public var rule: TerminalStyle = TerminalStyle(.dim)
        /// The lines of a table.
        public var tableBorder: TerminalStyle = TerminalStyle(.dim)
        /// The text of header cells.
        public var tableHeader: TerminalStyle = TerminalStyle(.bold)
        /// The border of a card.
        public var cardBorder: TerminalStyle = TerminalStyle(.dim)
        /// The title of a card or another view.
        public var cardTitle: TerminalStyle = TerminalStyle(.bold)
        /// Captions.
        public var caption: TerminalStyle = TerminalStyle(.dim)
        /// What stands in for something missing.
        public var placeholder: TerminalStyle = TerminalStyle([.dim, .italic])

        func style(of kind: SyntaxToken.Kind?) -> TerminalStyle {
            switch kind {
            case .keyword?: codeKeyword
            case .string?: codeString
            case .literal?: codeLiteral
            case .comment?: codeComment
            case .type?: codeType
            case .symbol?: codeSymbol
            case .inserted?: codeInserted
            case .deleted?: codeDeleted
            default: TerminalStyle()
            }
        }

        /// The style of headings of a level.
        public func heading(_ level: Int) -> TerminalStyle {
            switch level {
            case ...1: heading1
            case 2: heading2
            case 3: heading3
            case 4: heading4
            case 5: heading5
            default: heading6
            }
        }
    }

    /// Distances in columns and rows. Margins and indents give way where room runs out.
    public struct Spacing: Sendable, Hashable {
        /// The columns left of the page, within its width.
        public var marginLeft: Int = 0
        /// The columns right of the page, within its width.
        public var marginRight: Int = 0
        /// The rows above the page.
        public var marginTop: Int = 0
        /// The rows below the page.
        public var marginBottom: Int = 0
        /// The rows between blocks.
        public var block: Int = 1
        /// The rows between the lines of a paragraph.
        public var line: Int = 0
        /// The columns before the markers of an outermost list.
        public var listIndent: Int = 0
        /// The columns between a marker and its item.
        public var markerGap: Int = 1
        /// The columns between a quotation's bar and its text.
        public var quoteInset: Int = 1
        /// The columns between a float and the text beside it.
        public var floatGap: Int = 2
    }

    /// The characters that are drawn. A line glyph that isn't one column wide gives way to ASCII.
    public struct Glyphs: Sendable, Hashable {
        /// The bullets, one character for each depth in turn.
        public var bullets: String = "•◦▪"
        /// The numbering for each depth in turn: `1`, `A`, `a`, `I` or `i`.
        public var numbering: String = "1Aia"
        /// The line under headings of level 1.
        public var heading1Rule: String = "━"
        /// The line under headings of level 2.
        public var heading2Rule: String = "─"
        /// A horizontal rule.
        public var rule: String = "─"
        /// The bar beside a quotation.
        public var quoteBar: String = "┃"
        /// The bar beside a code block.
        public var codeBar: String = "│"
        /// What replaces that bar where a line of code is wrapped.
        public var codeWrap: String = "↳"
        /// A table's lines: across, down, then corners and crossings by rows from the top left.
        public var table: String = "─│┌┬┐├┼┤└┴┘"
        /// A card's lines: across, down, then corners by rows from the top left.
        public var card: String = "─│╭╮╰╯"
        /// The sign of a picture that isn't drawn.
        public var image: String = "▣"
        /// The signs of a closed and of an open disclosure.
        public var disclosure: String = "▸▾"
        /// Whether digits are raised and lowered with Unicode's own characters, and not as `^(2)` and `_(2)`.
        public var usesScriptCharacters: Bool = true
    }

    /// The styles.
    public var styles: Styles = Styles()
    /// The distances.
    public var spacing: Spacing = Spacing()
    /// The glyphs.
    public var glyphs: Glyphs = Glyphs()
}
