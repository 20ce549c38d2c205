import Foundation
import Testing

let checkout = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../../..").standardized

struct ManualTests {
    private func texts(in folder: String, endingIn suffix: String) throws -> [String] {
        let files = try FileManager.default.contentsOfDirectory(
            at: checkout.appending(path: folder), includingPropertiesForKeys: nil)
        return try files.filter { $0.pathExtension == suffix }.map {
            try String(contentsOf: $0, encoding: .utf8)
        }
    }

    private func essence(of code: some StringProtocol) -> String {
        String(code).replacing(/(?m)^\s*(import|\/\/).*/, with: "").filter { !$0.isWhitespace }
    }

    /// The first program is run by `Scripts/compile-docs`. All other Swift stands in an example, and so is tested here.
    @Test func theManualShowsOnlyCodeFromHere() throws {
        let code = try essence(of: texts(in: "Examples/Sources/Examples", endingIn: "swift").joined())
        let blocks = try texts(in: "docs", endingIn: "md").flatMap { $0.matches(of: /(?s)```swift\n(.*?)```/) }
            .map(\.1)
        let declarations = blocks.filter { $0.contains("func ") }
        #expect(declarations.count > 6)
        #expect(declarations.filter { !code.contains(essence(of: $0)) } == [])
    }

    @Test func textWrapsAroundFloatsOnlyOnAWideScreen() throws {
        let picture = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString + ".png")
        defer { try? FileManager.default.removeItem(at: picture) }
        let sizes = try [860, 380].map { width in
            let program = Process()
            program.executableURL = checkout.appending(path: "Examples/.build/debug/DrawArticle")
            program.currentDirectoryURL = checkout.appending(path: "Fixtures/article")
            program.arguments = ["input.json", "assets", String(width), picture.path]
            try program.run()
            program.waitUntilExit()
            // A PNG has its width and its height at these offsets.
            let bytes = try Data(contentsOf: picture)
            return [16, 20].map { bytes[$0..<$0 + 4].reduce(0) { $0 << 8 | Int($1) } }
        }
        #expect(sizes.map { $0[0] } == [860, 380])
        #expect(sizes[1][1] > sizes[0][1] + 400)
    }
}
