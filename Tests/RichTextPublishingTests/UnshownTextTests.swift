import RichTextModel
import RichTextPublishing
import TestSupport
import Testing

/// The note on rich text that no page shows names its type, and never advises publishing anything.
struct UnshownTextTests {
    private func notes(on source: RichTextSource, _ settings: JSONValue = [:]) throws -> [String] {
        var options = Folder.Options()
        options.site = Site(.html)
        let pipeline = Pipeline(format: HTMLFormat(), configuration: try ProjectConfiguration(json: settings))
        let findings = try Folder(of: source, pipeline: pipeline, options: options).forEachFile { _, _ in }
        return findings.filter { $0.rule == .notShown }.map(\.message)
    }

    @Test(
        arguments: [
            ["contentTypes": ["boat": ["parts": ["name", "features"]]]],
            ["contentTypes": ["grid": ["parts": ["headline"]]]],
            ["contentTypes": ["grid": ["hide": true]]], ["site": ["pages": ["guide"]]],
        ] as [JSONValue])
    func aSettingThatLosesTextIsNoticed(settings: JSONValue) throws {
        let notes = try notes(on: source(fixture: "components/input.json"), settings)
        #expect(notes.contains { $0.contains("in description of 3 entries of the type boat") })
    }

    @Test func aComponentOfADraftWaitsForItsPage() throws {
        let entries = [
            exported("live", ["slug": "live", "body": says("Open")]),
            exported(
                "soon", sys: ["publishedVersion": .null],
                ["slug": "soon", "sections": [linkJSON("Entry", "t")]]),
            exported("t", type: "tip", ["text": says("Mind the rocks")]),
        ]
        let note = try #require(notes(on: source(of: exportJSON(entries))).first)
        #expect(note.hasSuffix("of the type tip (t)"))
    }

    @Test func entriesThatHoldOnlyEachOtherAreShown() throws {
        let entries = [
            exported("live", ["slug": "live", "body": says("Open")]),
            exported("a", type: "tip", ["text": says("One"), "next": linkJSON("Entry", "b")]),
            exported("b", type: "tip", ["text": says("Two"), "next": linkJSON("Entry", "a")]),
        ]
        #expect(try notes(on: source(of: exportJSON(entries))) == [])
    }
}
