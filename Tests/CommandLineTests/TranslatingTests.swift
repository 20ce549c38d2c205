import RichTextModel
import TestSupport
import Testing

/// Files for a locale that an entry has no text in yet.
struct TranslatingTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let entry = exported("t", ["title": "Tides", "slug": "tides", "body": says("High water")])
        try scratch.write("space.json", json: exportJSON([entry]))
        _ = try scratch.run("richtext space.json --flavor lossless --locale de --out-dir de")
    }

    private func importedEntries() throws -> [JSONValue] {
        let output = try scratch.run("richtext import de --with space.json").output
        return try JSONValue(json: output.utf8)["entries"]?.array ?? []
    }

    @Test func aFileHasTheSourcesText() throws {
        let file = try scratch.read("de/tides.de.md")
        #expect(file.contains("locale: \"de\""))
        #expect(file.contains("title: \"Tides\""))
        #expect(file.hasSuffix("High water\n"))
    }

    @Test func anUntouchedFileIsNoTranslation() throws { #expect(try importedEntries() == []) }

    @Test func onlyWhatWasChangedComesBack() throws {
        _ = try scratch.run("perl -pi -e 's/High water/Flut/' de/tides.de.md")
        let fields = try #require(try importedEntries().first?["fields"])
        #expect(fields["body"]?["de"]?.document?.content.plainText == "Flut")
        #expect(fields["title"] == ["en": "Tides"])
    }
}
