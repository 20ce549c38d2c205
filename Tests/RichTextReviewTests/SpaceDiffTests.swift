import RichTextModel
import TestSupport
import Testing

@testable import RichTextReview

/// Which entries and fields count as changed. `DiffTests` has how a change reads.
struct SpaceDiffTests {
    private func diff(_ old: JSONValue, _ new: JSONValue, _ selection: DocumentSelection = DocumentSelection())
        throws -> SpaceDiff
    {
        SpaceDiff(old: try source(of: old), new: try source(of: new), selection: selection)
    }

    private func changes(
        _ old: JSONValue, _ new: JSONValue, _ selection: DocumentSelection = DocumentSelection()
    ) throws -> [String] {
        try diff(old, new, selection).changes.map {
            "\($0.kind) \($0.owner?.id ?? "-") \($0.field ?? "-") \($0.locale ?? "-")"
        }
    }

    private let tides = exported("a", ["title": ["en": "Tides", "de": "Gezeiten"], "body": says("Calm")])

    @Test func theOrderOfEntriesAndFieldsIsNoChange() throws {
        let knots = exported("b", ["title": "Knots", "slug": "knots"])
        let reordered = exported("b", ["slug": "knots", "title": "Knots"])
        #expect(try changes(exportJSON([tides, knots]), exportJSON([reordered, tides])) == [])
    }

    @Test func aFieldIsAddedAndRemovedByItself() throws {
        let edited = exported("a", ["title": "Tides", "slug": "tides", "body": says("Calm")])
        #expect(
            try changes(exportJSON([tides]), exportJSON([edited])) == ["added a slug en", "removed a title de"])
    }

    @Test func anEntryWithoutValuesIsStillAdded() throws {
        #expect(try changes(exportJSON([tides]), exportJSON([tides, exported("b", [:])])) == ["added b - -"])
    }

    @Test func anotherContentTypeIsAChange() throws {
        let sides = ["page", "post"].map { exportJSON([exported("a", type: $0, ["title": "A"])]) }
        #expect(try changes(sides[0], sides[1]) == ["changed a sys.contentType -"])
    }

    @Test func aTagIsAChange() throws {
        let sides = [[], ["sea"]].map { exportJSON([exported("a", tags: $0, ["title": "A"])]) }
        #expect(try diff(sides[0], sides[1]).text(isColored: false).contains("sea"))
    }

    @Test func aResponseInOneLocaleSaysNothingOfTheOthers() throws {
        let delivered = entryJSON(
            "a", type: "page", sys: ["locale": "en"], ["title": "Tides", "body": says("Rough")])
        #expect(try changes(exportJSON([tides]), delivered) == ["changed a body en"])
    }

    @Test func aResolvedReferenceIsTheSameAsItsLink() throws {
        let sides = [linkJSON("Entry", "b"), entryJSON("b", ["title": "B"])].map {
            entryJSON("a", ["body": says("x"), "next": $0])
        }
        #expect(try changes(sides[0], sides[1], DocumentSelection(entry: "a")) == [])
    }

    @Test func aSelectionNarrowsTheChanges() throws {
        let edited = exportJSON([
            exported("a", ["title": ["en": "Tide", "de": "Tide"], "body": says("Rough")])
        ])
        #expect(
            try changes(exportJSON([tides]), edited, DocumentSelection(field: "body")) == ["changed a body en"])
        #expect(
            try changes(exportJSON([tides]), edited, DocumentSelection(locale: "de")) == ["changed a title de"])
        #expect(try changes(exportJSON([tides]), edited, DocumentSelection(contentType: "post")) == [])
    }

    @Test func aBareDocumentIsComparedWithAnEntrysOnlyText() throws {
        #expect(
            try diff(exportJSON([tides]), says("Rough")).text(isColored: false).contains("[-Calm-]{+Rough+}"))
    }

    @Test func aChangeStandsUnderItsHeading() throws {
        let sides = ["calm", "rough"].map { word in
            field(.heading(level: 2, ["Spring"]), .paragraph(["Same"]), .paragraph([.text("It is " + word)]))
        }
        let text = try diff(sides[0], sides[1]).text(isColored: false)
        #expect(text == "  § ## Spring\n  ~ It is [-calm-]{+rough+}\n")
    }

    @Test func anotherEmbedIsAChange() throws {
        let sides = ["x", "y"].map { field(.embed(entryLink($0))) }
        let text = try diff(sides[0], sides[1]).text(isColored: false)
        #expect(text == "  ~ ⟦entry [-x-]{+y+}⟧\n")
    }

    @Test func thePageCountsEntriesAndMarksWords() throws {
        let edited = exported("a", ["title": ["en": "Tides", "de": "Gezeiten"], "body": says("Rough")])
        let page = try diff(exportJSON([tides]), exportJSON([edited, exported("b", ["title": "B"])])).html(
            title: "T")
        #expect(page.contains("1 changed, 1 added"))
        #expect(page.contains("<del>Calm</del><ins>Rough</ins>"))
    }

    @Test func colourTakesThePlaceOfTheBrackets() throws {
        let text = try diff(says("Calm"), says("Rough")).text(isColored: true)
        #expect(text.contains("\u{1B}["))
        #expect(!text.contains("[-"))
    }
}
