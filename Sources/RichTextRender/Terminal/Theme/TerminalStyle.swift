/// A colour of text or of its background.
public struct TerminalColor: Sendable, Hashable {
    /// The top byte is 1 for an index into the palette, and 2 for red, green and blue. Zero is no colour.
    let bits: UInt32

    /// One of the terminal's 256 colours. The first 16 follow the user's own scheme.
    public static func palette(_ index: UInt8) -> TerminalColor { TerminalColor(bits: 1 << 24 | UInt32(index)) }

    /// An exact colour. It is reduced to the nearest where the terminal has fewer.
    public static func rgb(_ red: UInt8, _ green: UInt8, _ blue: UInt8) -> TerminalColor {
        TerminalColor(bits: 2 << 24 | UInt32(red) << 16 | UInt32(green) << 8 | UInt32(blue))
    }

    /// The terminal's own red.
    public static var red: TerminalColor { palette(1) }
    /// The terminal's own green.
    public static var green: TerminalColor { palette(2) }
    /// The terminal's own yellow.
    public static var yellow: TerminalColor { palette(3) }
    /// The terminal's own blue.
    public static var blue: TerminalColor { palette(4) }
    /// The terminal's own magenta.
    public static var magenta: TerminalColor { palette(5) }
    /// The terminal's own cyan.
    public static var cyan: TerminalColor { palette(6) }
}

/// How text looks in the terminal. What a style leaves unset comes from the text around it.
public struct TerminalStyle: Sendable, Hashable {
    /// The attributes that terminals know.
    public struct Attributes: OptionSet, Sendable, Hashable {
        /// The bits of the set.
        public let rawValue: UInt16
        /// Creates a set from its bits.
        public init(rawValue: UInt16) { self.rawValue = rawValue }

        // Each bit's position is its SGR code.

        /// Bold.
        public static var bold: Attributes { Attributes(rawValue: 1 << 1) }
        /// Faint.
        public static var dim: Attributes { Attributes(rawValue: 1 << 2) }
        /// Italic.
        public static var italic: Attributes { Attributes(rawValue: 1 << 3) }
        /// Underlined.
        public static var underline: Attributes { Attributes(rawValue: 1 << 4) }
        /// With foreground and background swapped.
        public static var reverse: Attributes { Attributes(rawValue: 1 << 7) }
        /// Struck through.
        public static var strikethrough: Attributes { Attributes(rawValue: 1 << 9) }

        static var known: Attributes { [.bold, .dim, .italic, .underline, .reverse, .strikethrough] }
    }

    private var foregroundBits: UInt32
    private var backgroundBits: UInt32
    /// The attributes.
    public var attributes: Attributes

    /// The colour of the text.
    public var foreground: TerminalColor? {
        get { foregroundBits == 0 ? nil : TerminalColor(bits: foregroundBits) }
        set { foregroundBits = newValue?.bits ?? 0 }
    }

    /// The colour behind the text.
    public var background: TerminalColor? {
        get { backgroundBits == 0 ? nil : TerminalColor(bits: backgroundBits) }
        set { backgroundBits = newValue?.bits ?? 0 }
    }

    /// Creates a style.
    public init(
        _ attributes: Attributes = [], foreground: TerminalColor? = nil, background: TerminalColor? = nil
    ) {
        self.attributes = attributes
        foregroundBits = foreground?.bits ?? 0
        backgroundBits = background?.bits ?? 0
    }

    /// This style with `inner` on top of it.
    package func applying(_ inner: TerminalStyle) -> TerminalStyle {
        var style = inner
        style.attributes.formUnion(attributes)
        if inner.foregroundBits == 0 { style.foregroundBits = foregroundBits }
        if inner.backgroundBits == 0 { style.backgroundBits = backgroundBits }
        return style
    }
}
