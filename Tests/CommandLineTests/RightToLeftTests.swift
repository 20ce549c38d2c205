import RichTextModel
import TestSupport
import Testing

struct RightToLeftTests {
    private let off = "\u{1B}[8l"
    private let on = "\u{1B}[8h"
    private let scratch: Scratch

    /// Runs a command on a terminal of its own, and prints what it wrote. `SIGNAL` is sent once there is output.
    private static let onTerminal = """
        import os, pty, signal, sys
        child, terminal = pty.fork()
        if child == 0:
            os.execvp(sys.argv[1], sys.argv[1:])
        pending = os.environ.get("SIGNAL")
        try:
            while data := os.read(terminal, 4096):
                sys.stdout.buffer.write(data)
                if pending:
                    os.kill(child, signal.Signals[pending])
                    pending = None
        except OSError:
            pass
        sys.exit(abs(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))
        """

    init() throws {
        scratch = try Scratch()
        try scratch.write("terminal.py", Self.onTerminal.utf8)
        try scratch.write("page.json", json: field(.paragraph(["אב גד"])))
    }

    private func onTerminal(_ command: String, with variables: String = "") throws -> (
        status: Int32, output: String
    ) {
        let hints = "unset STY VTE_VERSION KONSOLE_VERSION MLTERM KITTY_WINDOW_ID TERM_PROGRAM"
        let result = try scratch.run("\(hints); \(variables) python3 terminal.py \(command)")
        return (result.status, result.output)
    }

    @Test func aPipeIsLogicalUnlessToldOtherwise() throws {
        #expect(try scratch.run("richtext page.json -w 10").output == "אב גד\n")
        #expect(try scratch.run("richtext page.json -w 10 --bidi visual").output == "     דג בא\n")
    }

    @Test func aRequestCanAskForVisualOrder() throws {
        let parameters: JSONValue = [
            "input": "אב גד", "from": "markdown", "to": "terminal", "width": 10, "bidi": "visual",
        ]
        try scratch.write(
            "request.json", json: ["jsonrpc": "2.0", "id": 1, "method": "render", "params": parameters])
        #expect(try scratch.run("richtext rpc < request.json").output.contains("\"     דג בא\\n\""))
    }

    @Test func aTerminalIsToldNotToReorder() throws {
        #expect(try onTerminal("richtext page.json -w 10").output == "\(off)     דג בא\r\n\(on)")
        #expect(try onTerminal("richtext page.json --bidi logical").output == "אב גד\r\n")
    }

    @Test func leftToRightTextLeavesTheModeAlone() throws {
        try scratch.write("english.json", json: field(.paragraph(["Ann"])))
        #expect(try onTerminal("richtext english.json").output == "Ann\r\n")
    }

    @Test(arguments: [
        "KONSOLE_VERSION=230805", "TERM_PROGRAM=Apple_Terminal", "TERM=mlterm", "TERM=xterm-kitty", "TERM=dumb",
        "TMUX=socket VTE_VERSION=7006",
    ])
    func aTerminalThatCannotBeToldGetsLogicalOrder(variables: String) throws {
        #expect(try onTerminal("richtext page.json", with: variables).output == "אב גד\r\n")
    }

    @Test(arguments: ["richtext long.json", "richtext view page.json"])
    func aSignalRestoresTheMode(command: String) throws {
        let paragraphs = Array(repeating: RichTextNode.paragraph(["אב גד"]), count: 20_000)
        try scratch.write("long.json", json: JSONValue(RichTextDocument(paragraphs)))
        let result = try onTerminal(command, with: "SIGNAL=SIGTERM")
        #expect(result.status == 15)
        #expect(result.output.utf8.starts(with: off.utf8))
        #expect(result.output.utf8.suffix(4).elementsEqual(on.utf8))
    }

    @Test func aPageWithoutALocaleHasTheDirectionOfItsTitle() throws {
        try scratch.write("note.md", "# אב\n\nגד\n\nAnn\n".utf8)
        let page = try scratch.run("richtext note.md --to html --standalone").output
        #expect(page.contains(#"<html lang="und" dir="rtl">"#))
        #expect(page.contains("<p>גד</p>\n<p dir=\"ltr\">Ann</p>"))
    }

    @Test(arguments: [
        ("html", "cat article/north-light.html"),
        ("hugo", "hugo --quiet && cat public/article/north-light/index.html"),
        ("mkdocs", "mkdocs build --strict --quiet && cat site/article/north-light.html"),
    ])
    func aSiteHasTheLanguageAndDirectionOfItsLocale(site: String, build: String) throws {
        let write = "richtext $FIXTURES/right-to-left/input.json --site \(site) --out-dir out"
        let page = try scratch.run("\(write) && cd out && \(build)").output
        #expect(page.contains(#"<html lang="ar" dir="rtl""#))
        #expect(page.contains(#/dir="ltr">\s*(<p>)?In English/#))
        #expect(page.contains("<bdi>Storm lantern</bdi> 2"))
        #expect(!page.contains(#"<p dir="rtl">"#))
    }
}
