import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// Compares each fixture's output with the files beside it. `make goldens` writes those anew.
struct GoldenTests {
    @Test(
        arguments: ["article", "all-nodes", "broken", "export", "right-to-left"],
        ["html", "md", "txt", "ansi", "narrow.txt"])
    func matches(name: String, suffix: String) throws {
        let source = try source(fixture: "\(name)/input.json")
        func output(_ target: some RenderTarget) -> String {
            RichTextRenderer(target: target).render(source.documents[0].document, resources: source.resources)
                .output
        }
        let actual =
            switch suffix {
            case "html": output(HTMLTarget())
            case "md": output(MarkdownTarget())
            case "txt": output(PlainTextTarget())
            case "ansi": output(TerminalTarget(width: 80, colors: .ansi256))
            default: output(TerminalTarget(width: 32))
            }
        try compare(actual, with: "\(name)/expected.\(suffix)")
    }

    @Test(arguments: [72, 26])
    func matchesInVisualOrder(width: Int) throws {
        let source = try source(fixture: "right-to-left/input.json")
        var target = TerminalTarget(width: width)
        target.usesVisualOrder = true
        let actual = RichTextRenderer(target: target).render(source.documents[0], resources: source.resources)
            .output
        try compare(actual, with: "right-to-left/expected.visual-\(width).txt")
    }

    private func compare(_ actual: String, with path: String) throws {
        let file = URL(filePath: fixture(path))
        if ProcessInfo.processInfo.environment["REFRESH_GOLDENS"] != nil {
            try Data(actual.utf8).write(to: file)
        }
        #expect(Data(actual.utf8) == (try Data(contentsOf: file)), "\(actual)")
    }
}
