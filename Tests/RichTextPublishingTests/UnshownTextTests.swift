import RichTextModel
import RichTextPublishing
import TestSupport
import Testing

/// The note on rich text that no page shows names the setting that is in the way.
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
            (
                ["contentTypes": ["boat": ["parts": ["name", "features"]]]],
                "add description to contentTypes.boat.parts"
            ),
            (["contentTypes": ["grid": ["parts": ["headline"]]]], "add cards to contentTypes.grid.parts"),
            (["contentTypes": ["landing": ["parts": ["seo"]]]], "add sections to contentTypes.landing.parts"),
            (["contentTypes": ["grid": ["hide": true]]], "remove contentTypes.grid.hide"),
            (["site": ["pages": ["guide"]]], "add landing to site.pages"),
            (
                ["contentTypes": ["boat": ["parts": ["name"]], "grid": ["hide": true]]],
                "add description to contentTypes.boat.parts, and remove contentTypes.grid.hide"
            ),
        ] as [(JSONValue, String)])
    func theAdviceUndoesWhatHidTheText(settings: JSONValue, advice: String) throws {
        let notes = try notes(on: source(fixture: "components/input.json"), settings)
        let aboutBoats = try #require(notes.first { $0.contains("of the type boat") })
        #expect(aboutBoats.hasSuffix("to show it, " + advice))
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
        #expect(note.hasSuffix("publish the entry soon"))
    }

    @Test func entriesThatHoldOnlyEachOtherNeedPages() throws {
        let entries = [
            exported("live", ["slug": "live", "body": says("Open")]),
            exported("a", type: "tip", ["text": says("One"), "next": linkJSON("Entry", "b")]),
            exported("b", type: "tip", ["text": says("Two"), "next": linkJSON("Entry", "a")]),
        ]
        let note = try #require(notes(on: source(of: exportJSON(entries))).first)
        #expect(note.hasSuffix("list tip in site.pages with the other types of pages"))
    }
}
