extension Theme {
    /// The user's own palette and no backgrounds, which reads on light and dark alike.
    public static let `default`: Theme = Theme()

    /// Soft exact colours for a dark background.
    public static let dark: Theme = Theme(
        accent: .rgb(199, 160, 255), link: .rgb(121, 192, 255), code: .rgb(255, 180, 130),
        codeBackground: .rgb(48, 52, 60),
        quote: .rgb(126, 211, 155), lines: .rgb(105, 113, 128), muted: .rgb(150, 158, 170))

    /// Deep exact colours for a light background.
    public static let light: Theme = Theme(
        accent: .rgb(110, 50, 190), link: .rgb(9, 95, 205), code: .rgb(170, 55, 20),
        codeBackground: .rgb(238, 240, 243),
        quote: .rgb(26, 127, 55), lines: .rgb(150, 157, 168), muted: .rgb(96, 104, 116))

    /// The default styles, with nothing but ASCII drawn.
    public static let ascii: Theme = Theme(
        glyphs: Glyphs(
            bullets: "*-+", heading1Rule: "=", heading2Rule: "-", rule: "-", quoteBar: ">", codeBar: "|",
            codeWrap: "\\",
            table: "-|+++++++++", card: "-|++++", image: "[image]", disclosure: ">v",
            usesScriptCharacters: false))

    /// The built-in themes by name.
    package static var builtIn: KeyValuePairs<String, Theme> {
        ["default": .default, "dark": .dark, "light": .light, "ascii": .ascii]
    }

    package static func named(_ name: String) -> Theme? { builtIn.first { $0.key == name }?.value }

    private init(
        accent: TerminalColor, link: TerminalColor, code: TerminalColor, codeBackground: TerminalColor,
        quote: TerminalColor,
        lines: TerminalColor, muted: TerminalColor
    ) {
        self.init()
        for heading in [\Styles.heading1, \.heading2, \.heading3] {
            styles[keyPath: heading].foreground = accent
        }
        for line in [\Styles.rule, \.tableBorder, \.cardBorder] {
            styles[keyPath: line] = TerminalStyle(foreground: lines)
        }
        styles.link.foreground = link
        styles.listMarker.foreground = link
        styles.code = TerminalStyle(foreground: code, background: codeBackground)
        styles.codeKeyword.foreground = accent
        styles.codeString.foreground = quote
        styles.codeLiteral.foreground = code
        styles.codeType.foreground = code
        styles.codeSymbol.foreground = link
        styles.codeComment = TerminalStyle(foreground: muted)
        styles.quoteBar.foreground = quote
        styles.caption = TerminalStyle(foreground: muted)
        styles.placeholder = TerminalStyle(.italic, foreground: muted)
    }
}
