import RichTextModel
import TestSupport
import Testing

/// The viewer in a real terminal: a tmux server of the test's own.
struct TerminalSessionTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.write("page.json", json: field(.paragraph(["First version"])))
    }

    /// Types `command` into a shell, and after each step waits for a text. Returns the texts that never came.
    private func session(_ command: String, _ steps: [(step: String, text: String)]) throws -> String {
        let script = steps.map {
            "\($0.step); \(waiting(until: "shows '\($0.text)'")); shows '\($0.text)' || { echo '\($0.text)'; t capture-pane -p; }"
        }
        return try scratch.run(
            """
            t() { tmux -u -f /dev/null -S socket "$@"; }
            shows() { t capture-pane -p | grep -q -- "$1"; }
            t new-session -d -x 120 -y 30 'bash --norc'
            t send-keys '\(command)' Enter
            \(script.joined(separator: "\n"))
            t kill-server
            """
        ).output
    }

    private let checkTerminal = (step: "t send-keys 'clear; stty -a' Enter", text: " icanon .* echo ")

    @Test func takesPipedInputAndRestoresTheTerminal() throws {
        #expect(
            try session(
                "cat page.json | richtext view; echo status=$?",
                [(":", "First version"), ("t send-keys q", "status=0"), checkTerminal]) == "")
    }

    @Test func survivesSuspensionAndInterruption() throws {
        let steps = [
            (":", "First version"), ("t send-keys C-z", "Stopped"), checkTerminal,
            ("t send-keys fg Enter", "First version"), ("t send-keys C-c", "fg"), checkTerminal,
        ]
        #expect(try session("richtext view page.json", steps) == "")
    }

    @Test func keepsTheLastGoodPageWhileAFileIsHalfWritten() throws {
        try scratch.write("next.json", json: field(.paragraph(["Second version"])))
        let steps = [
            (":", "First version"), ("head -c 30 next.json > page.json", "Not reloaded"),
            (":", "First version"), ("mv next.json page.json", "Second version"),
            ("kill $(cat pid)", "Terminated"), checkTerminal,
        ]
        #expect(try session("sh -c \"echo \\$\\$ > pid; exec richtext view --watch page.json\"", steps) == "")
    }
}
