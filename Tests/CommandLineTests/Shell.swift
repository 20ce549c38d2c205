import Foundation
import RichTextModel
import RichTextSystem
import TestSupport

/// The program that ships, which `make test` builds and names. A plain `swift test` runs the debug build.
let shippedProgram = environmentValue("RICHTEXT_PROGRAM")
private let program = shippedProgram ?? repository.appending(path: ".build/debug/richtext").path

extension Scratch {
    /// Runs a line of shell in this folder, with `richtext` on the path and `$FIXTURES` set.
    @discardableResult
    func run(_ line: String) throws -> (status: Int32, output: String, messages: String) {
        let setUp = """
            cd "$0"; export PATH="$1:$PATH" FIXTURES="$2" TERM=xterm-256color; unset NO_COLOR FORCE_COLOR CLICOLOR_FORCE COLORTERM TMUX
            exec 2>"$0.messages"
            """
        defer { unlink(path + ".messages") }
        let result = try Subprocess.output(
            of: ["bash", "-c", setUp + "\n" + line, path, Path.folder(of: program), fixture("")], limit: 1 << 28
        )
        return (
            result.status, result.bytes.string, try File.contents(of: path + ".messages", limit: 1 << 24).string
        )
    }

    /// A shell makes the copy that runs. A file that this process had open may still be open in a child, and so be busy.
    func write(program name: String, _ script: String) throws {
        try write(name + ".txt", ("#!/bin/sh\n" + script).utf8)
        try run("cp \(name).txt \(name) && chmod +x \(name)")
    }

    func write(_ name: String, json: JSONValue) throws { try write(name, json.json.utf8) }
}

/// A line of shell that waits, for half a minute at most, until a condition holds.
func waiting(until condition: String) -> String {
    "for _ in $(seq 600); do \(condition) && break; sleep 0.05; done"
}
