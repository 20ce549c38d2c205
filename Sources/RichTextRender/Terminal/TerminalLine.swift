import RichTextModel

/// One row of a laid-out page, or of a `TerminalView`.
public struct TerminalLine: Sendable, Hashable {
    /// Text of one style.
    public struct Span: Sendable, Hashable {
        /// The text.
        public var text: String
        /// How it looks.
        public var style: TerminalStyle
        /// The address that it links to.
        public var link: String?
        package var role: SpanRole = .text
        /// A number that the spans of one paragraph share, and no others near them.
        package var box: Int = -1
        package var order: ReadingOrder = .unchanged

        /// Compares text, style and link.
        public static func == (left: Span, right: Span) -> Bool {
            (left.text, left.style, left.link) == (right.text, right.style, right.link)
        }

        /// Hashes the text.
        public func hash(into hasher: inout Hasher) { hasher.combine(text) }

        /// Creates a span.
        public init(_ text: String, style: TerminalStyle = TerminalStyle(), link: String? = nil) {
            self.text = text
            self.style = style
            self.link = link
        }

        package init(
            _ text: String, style: TerminalStyle = TerminalStyle(), link: String? = nil, role: SpanRole
        ) {
            self.init(text, style: style, link: link)
            self.role = role
        }
    }

    /// The spans, from left to right.
    public var spans: [Span]

    /// Creates a line.
    public init(_ spans: [Span] = []) { self.spans = spans }

    /// The text without its styles.
    public var text: String { spans.reduce(into: "") { if $1.role != .escape { $0 += $1.text } } }

    /// The width in columns.
    public var width: Int { DisplayWidth.of(text) }
}

/// What a span is for.
package enum SpanRole: UInt8, Sendable {
    /// Words, which the viewer searches.
    case text
    /// Markers, bars and padding.
    case decoration
    /// A border that must stand in its column, whatever width the terminal gave the text before it.
    case border
    /// The cells of a picture, which are trusted and not checked.
    case picture
    /// A trusted escape sequence without width.
    case escape
}
