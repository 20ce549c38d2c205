import RichTextImport
import RichTextModel
import RichTextReview
import TestSupport
import Testing

struct CheckTests {
    private func faults(_ json: JSONValue) throws -> [SpaceChecker.Fault] {
        var checker = SpaceChecker()
        checker.markdownReader = MarkdownReader()
        return checker.faults(in: try source(of: json))
    }

    private func rules(_ blocks: RichTextNode...) throws -> [String] {
        try faults(exportJSON([exported("a", ["body": JSONValue(RichTextDocument(blocks))])])).map(
            \.finding.rule.id)
    }

    @Test(arguments: [
        "", "htps://a.example", "https:/a.example", "https://", "https://a b.example", "www.example.com",
        "a@example.com", "mailto:", "https://https://a.example", "click here", "javascript:go()",
    ])
    func findsAMalformedAddress(address: String) throws {
        #expect(try rules(.paragraph([.link(to: address, ["x"])])) == ["bad-address"])
    }

    @Test(arguments: [
        "https://a.example/a b", "/docs", "other.md", "slack://open", "sftp://a.example", "tel:+1", "#", "#top",
        "//a.example", "?page=2",
    ])
    func passesASoundAddress(address: String) throws {
        #expect(try rules(.paragraph([.link(to: address, ["x"])])) == [])
    }

    @Test func findsASlugThatTwoPublishedEntriesOfOneTypeHave() throws {
        let entries = [
            exported("a", ["slug": "tides"]), exported("b", ["slug": "tides"]),
            exported("c", type: "tag", ["slug": "tides"]),
            exported("d", sys: ["publishedVersion": .null], ["slug": "tides"]),
        ]
        let findings = try faults(exportJSON(entries)).map(\.finding)
        #expect(findings.map(\.rule) == [.duplicateSlug, .duplicateSlug])
        #expect(findings.map(\.place.entry) == ["a", "b"])
    }

    @Test(arguments: [(nil, []), ("en", []), ("de", ["body"])] as [(String?, [String])])
    func findsMissingTranslationsInTheLocaleThatIsAskedFor(locale: String?, fields: [String]) throws {
        let entry = exported("a", ["title": ["en": "Tides", "de": "Gezeiten"], "body": says("Calm")])
        var checker = SpaceChecker()
        checker.selection.locale = locale
        #expect(checker.faults(in: try source(of: exportJSON([entry]))).map(\.finding.place.field) == fields)
    }

    @Test func findsEachFaultInTextOnce() throws {
        let dead = RichTextNode.link(to: "#ebb", ["x"])
        #expect(
            try rules(
                .heading(level: 2, ["Flood tide"]), .heading(level: 4, ["Neap"]),
                .paragraph([dead, dead, .link(to: "#flood-tide", ["x"]), .link(to: "/a", [" "])])) == [
                    "heading-skip", "broken-anchor", "empty-link",
                ])
        #expect(try rules(.paragraph([.link(to: "/a", ["word"]), .link(to: "/a", [" "])])) == [])
    }

    @Test func aDraftMayLinkToADraft() throws {
        let draft: JSONObject = ["publishedVersion": .null]
        let found = try faults(
            exportJSON([
                exported(
                    "a", sys: ["space": ["sys": ["id": "s"]]], ["title": "A", "next": linkJSON("Entry", "c")]),
                exported("b", sys: draft, ["next": linkJSON("Entry", "c")]),
                exported("c", sys: draft, ["title": "C"]),
            ]))
        #expect(found.map(\.finding.description) == ["a.next.en: entry c is a draft or archived"])
        #expect(
            found.first?.editorAddress
                == "https://app.contentful.com/spaces/s/environments/master/entries/a?focusedField=next&focusedLocale=en"
        )
    }

    @Test func readsMarkdownFields() throws {
        let found = try faults(
            exportJSON(
                types: [contentTypeJSON("page", ["text": "Text"])],
                [exported("a", ["text": "See [this](#gone) now.\n\n![](a.png)"])]))
        #expect(found.map(\.finding.rule) == [.brokenAnchor, .missingAlt])
        #expect(found.first?.context == "See [this] now.")
    }

    @Test func aTargetThatIsNotIncludedIsOnlyANote() throws {
        #expect(
            try faults(collectionJSON([entryJSON("a", ["body": field(.embed(entryLink("b")))])])).map(
                \.finding.severity) == [.note])
    }
}
