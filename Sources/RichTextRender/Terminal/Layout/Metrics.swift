import RichTextModel

/// A theme made safe for layout: distances within bounds, and line glyphs that are one column wide.
final class Metrics: Sendable {
    /// The fewest columns that text beside a float may have.
    static let narrowestFlow: Int = 24

    let theme: Theme
    let styles: Theme.Styles
    let spacing: Theme.Spacing
    let headingRules: [String]
    let rule: String
    let quoteBar: String
    let codeBar: String
    let codeWrap: String
    let table: [String]
    let card: [String]
    let disclosure: [String]

    init(_ theme: Theme) {
        func glyphs(_ text: String, or ascii: String) -> [String] {
            var glyphs: [String] = []
            glyphs.reserveCapacity(ascii.utf8.count)
            for scalar in text.unicodeScalars where !ControlCharacters.drivesTerminal(scalar.value) {
                if ScalarProperties(scalar.value).width == 1 { glyphs.append(String(scalar)) }
            }
            return glyphs.count == ascii.utf8.count ? glyphs : ascii.map(String.init)
        }
        func bounded(_ distance: inout Int, from least: Int = 0) { distance = min(max(distance, least), 40) }

        var spacing = theme.spacing
        bounded(&spacing.marginLeft)
        bounded(&spacing.marginRight)
        bounded(&spacing.marginTop)
        bounded(&spacing.marginBottom)
        bounded(&spacing.block)
        bounded(&spacing.line)
        bounded(&spacing.listIndent)
        bounded(&spacing.markerGap)
        bounded(&spacing.quoteInset)
        bounded(&spacing.floatGap, from: 1)
        self.spacing = spacing
        self.theme = theme
        styles = theme.styles
        headingRules = glyphs(theme.glyphs.heading1Rule + theme.glyphs.heading2Rule, or: "=-")
        rule = glyphs(theme.glyphs.rule, or: "-")[0]
        quoteBar = glyphs(theme.glyphs.quoteBar, or: ">")[0]
        codeBar = glyphs(theme.glyphs.codeBar, or: "|")[0]
        codeWrap = glyphs(theme.glyphs.codeWrap, or: "\\")[0]
        table = glyphs(theme.glyphs.table, or: "-|+++++++++")
        card = glyphs(theme.glyphs.card, or: "-|++++")
        disclosure = glyphs(theme.glyphs.disclosure, or: ">v")
    }

    /// An empty page with the theme's margins, which give way to leave 20 columns.
    func filler(width: Int) -> LineFiller {
        let width = min(max(width, 10), 10_000)
        let spare = max(width - 20, 0)
        let left = min(spacing.marginLeft, max(spare / 2, spare - spacing.marginRight))
        var filler = LineFiller(width: width - min(spacing.marginRight, spare - left))
        if left > 0 { filler.push(LineFiller.Prefix(width: left)) }
        filler.requestTopMargin(spacing.marginTop)
        return filler
    }
}
