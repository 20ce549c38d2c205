import Foundation
import RichTextModel
import RichTextPublishing
import RichTextRender
import Testing

@testable import Examples

struct PipelineExamplesTests {
    private func bytes(_ path: String) throws -> [UInt8] {
        try Array(Data(contentsOf: checkout.appending(path: path)))
    }

    private func email(_ name: String, _ text: String) throws -> (text: String, findings: [Finding]) {
        var output: [UInt8] = []
        let findings = try emailPipeline().run([SourceInput(name: name, bytes: text.utf8)], to: &output)
        return (String(decoding: output, as: UTF8.self), findings)
    }

    @Test func readsCSVAsATable() throws {
        let csv = SourceInput(name: "a.csv", bytes: "\u{FEFF}Item,Note\r\nTea,\"hot, \"\"strong\"\"\"\r\n".utf8)
        #expect(
            try emailPipeline().read([csv]).documents.map(\.document.content) == [
                [.table(header: ["Item", "Note"], rows: [["Tea", "hot, \"strong\""]])]
            ])
        #expect(#expect(throws: ReadingError.self) { try email("a.csv", "a\n\"b") }?.line == 2)
    }

    @Test func transformsAndWritesAnEmail() throws {
        let (text, findings) = try email("a.md", "Read <https://old.example.com/a>.")
        #expect(text.hasPrefix("Subject: Untitled\nContent-Type: text/plain; charset=utf-8\n\nRead "))
        #expect(text.hasSuffix("[1] https://example.com/a\n"))
        #expect(findings.map(\.description) == ["a.md: https://old.example.com/a has moved"])
    }

    @Test(arguments: [("tides", "de-DE"), ("knots", "en-US")])
    func theServerMakesTheProgramsPage(entry: String, locale: String) throws {
        let configuration = "Fixtures/configuration.json"
        let export = "Fixtures/export/input.json"
        let program = Process()
        let pipe = Pipe()
        program.executableURL = checkout.appending(path: ".build/release/richtext")
        program.arguments = [
            export, "--config", configuration, "--standalone", "-qt", "html", "--entry", entry, "--locale",
            locale,
        ]
        program.currentDirectoryURL = checkout
        program.standardOutput = pipe
        try program.run()
        let expected = Array(pipe.fileHandleForReading.readDataToEndOfFile())

        let service = try PageService(configuration: bytes(configuration), export: bytes(export))
        #expect(try service.page(entry: entry, locale: locale) == expected)
        #expect(String(decoding: expected, as: UTF8.self).contains("href=\"/guides/"))
    }

    @Test func publishesAFolderWithoutADisk() throws {
        var paths: [String] = []
        _ = try publish(RichTextSource(json: bytes("Fixtures/export/input.json"))) { path, _ in
            paths.append(path)
        }
        #expect(paths.sorted() == ["de-CH/tides.md", "de-DE/tides.md", "en-US/knots.md", "en-US/tides.md"])
    }

    @Test func drawsPictures() throws {
        let source = try RichTextSource(json: bytes("Fixtures/article/input.json"))
        let renderer = pictureRenderer(assetFolder: checkout.appending(path: "Fixtures/article/assets").path)
        #expect(renderer.render(source.documents[0], resources: source.resources).output.contains("▀"))
    }
}
