import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct ThemeTests {
    @Test func loadsFromJSON() throws {
        let theme = try Theme(json: [
            "base": "ascii", "styles": ["link": "bold #ff8000 on bright-black"],
            "spacing": ["marginLeft": 2, "block": 0], "glyphs": ["bullets": "o"],
        ])
        #expect(
            theme.styles.link == TerminalStyle(.bold, foreground: .rgb(255, 128, 0), background: .palette(8)))
        #expect(
            terminal(
                width: 30, theme: theme, .blockquote([.paragraph(["a"])]), .list(items: [[.paragraph(["b"])]]))
                == ["  > a", "  o b"])
    }

    @Test(
        arguments: [
            (["styles": ["link": "sparkly"]], "styles.link"), (["spacing": ["gutter": 1]], "spacing.gutter"),
            (["base": "sepia"], "base"),
            (["glyphs": ["rule": "東"]], "glyphs.rule"), (["glyphs": ["bullets": "\u{1B}"]], "glyphs.bullets"),
        ] as [(JSONValue, String)])
    func namesTheKeyOfAMistake(json: JSONValue, key: String) {
        #expect(#expect(throws: SettingError.self) { try Theme(json: json) }?.key == key)
    }

    @Test(arguments: [(ColorDepth.trueColor, "38;2;255;135;0"), (.ansi256, "38;5;208"), (.ansi16, "93")])
    func reducesColours(colors: ColorDepth, code: String) {
        var renderer = RichTextRenderer(target: TerminalTarget(width: 20, colors: colors))
        renderer.target.theme.styles.text = TerminalStyle(foreground: .rgb(255, 135, 0))
        #expect(renderer.render(RichTextDocument([.paragraph(["a"])])).output == "\u{1B}[\(code)ma\u{1B}[0m\n")
    }

    @Test func theASCIIThemeDrawsNothingElse() throws {
        let source = try source(fixture: "all-nodes/input.json")
        let output = RichTextRenderer(target: TerminalTarget(width: 60, theme: .ascii)).render(
            source.documents[0].document, resources: source.resources
        ).output
        #expect(output.unicodeScalars.filter { !$0.isASCII }.isEmpty)
    }
}
