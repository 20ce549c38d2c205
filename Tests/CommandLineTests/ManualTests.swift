import Foundation
import RichTextModel
import TestSupport
import Testing

struct ManualTests {
    private func text(of path: String) throws -> String {
        try String(contentsOf: repository.appending(path: path), encoding: .utf8)
    }

    @Test(arguments: ["README.md", "docs/guide.md"]) func everyCommandRunsAsWritten(page: String) throws {
        let scratch = try Scratch()
        try scratch.run(#"cp -R "$FIXTURES" ."#)
        let lines = try text(of: page).matches(of: /```sh\n([^`]*)```/).flatMap { $0.1.split(separator: "\n") }
        let commands = lines.filter { !$0.hasPrefix("make ") }
        try #require(commands.count > 3)
        for command in commands {
            let result = try scratch.run(String(command))
            #expect(result.status == (command.contains("# exits 1") ? 1 : 0), "\(command): \(result.messages)")
        }
    }

    @Test func everyLinkLeadsSomewhere() throws {
        let scratch = try Scratch()
        let copy = #"cd "$FIXTURES/.." && cp -R README.md CHANGELOG.md LICENSE docs "$OLDPWD" && cd "$OLDPWD""#
        let findings = try scratch.run(copy + " && richtext check . --json").output
        // The examples and the fixtures weren't copied, so they are looked for in the checkout.
        let outside = /\.\.\/((?:Examples|Fixtures)[\w.\/-]*)/
        let messages = try JSONValue(json: findings.utf8).array?.compactMap { $0["message"]?.string } ?? []
        let faults = messages.filter { message in
            guard let path = message.firstMatch(of: outside)?.1 else { return true }
            return !FileManager.default.fileExists(atPath: repository.appending(path: path).path)
        }
        #expect(faults == [])
    }
}
