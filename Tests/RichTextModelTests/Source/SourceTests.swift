import RichTextModel
import TestSupport
import Testing

struct SourceTests {
    private let body = field(.embed(entryLink("kettle")))
    private let kettle = entryJSON("kettle", ["title": "Kettle"])

    private func read(_ values: JSONValue...) throws -> RichTextSource {
        try RichTextSource(pages: values.map { Array($0.json.utf8) })
    }
    private func texts(_ documents: [SourceDocument]) -> [String] {
        documents.map(\.document.content.plainText)
    }

    private func title(in source: RichTextSource, locale: String? = nil) -> String? {
        source.documents.first?.document.content[0].target.flatMap {
            source.resources.resolve($0, locale: locale)
        }?.title
    }

    @Test func resolvesLinksInEveryShape() throws {
        let flat: JSONValue = ["__typename": "Product", "sys": ["id": "kettle"], "title": "Kettle"]
        let mapped = [
            entryJSON("page", sys: [:], ["body": ["en-US": body]]),
            entryJSON("kettle", sys: [:], ["title": ["en-US": "Kettle"]]),
        ]
        let dotNet: JSONValue = [
            "NodeType": "embedded-entry-block",
            "Data": ["Target": ["Sys": ["Id": "kettle", "Type": "Entry"], "Title": "Kettle"]],
        ]
        let shapes: [(JSONValue, path: String)] = [
            (collectionJSON([entryJSON("page", ["body": body])], includes: [kettle]), "items[0].fields.body"),
            (collectionJSON([kettle, entryJSON("page", ["body": body])]), "items[1].fields.body"),
            (["items": JSONValue(mapped), "nextSyncUrl": "next"], "items[0].fields.body.en-US"),
            (["entries": JSONValue(mapped), "assets": []], "entries[0].fields.body.en-US"),
            (JSONValue(mapped), "[0].fields.body.en-US"),
            (
                ["data": ["post": ["body": ["json": body, "links": ["entries": ["block": [.null, flat]]]]]]],
                "data.post.body.json"
            ),
            (
                [
                    "post": [
                        "body": [
                            "raw": JSONValue(body.json),
                            "references": [
                                [
                                    "contentful_id": "kettle", "__typename": "ContentfulProduct", "id": "x",
                                    "title": "Kettle",
                                ]
                            ],
                        ]
                    ]
                ], "post.body.raw"
            ),
            (["Text": ["NodeType": "document", "Content": [dotNet]]], "Text"),
            (
                ["content": [["content": [["column": JSONValue(body.json)]]]], "other": kettle],
                "content[0].content[0].column"
            ),
            (JSONValue(JSONValue([body, kettle]).json), "[0]"),
        ]
        for (json, path) in shapes {
            let source = try read(json)
            #expect(source.documents.map(\.path) == [path])
            #expect(title(in: source) == "Kettle", "\(path)")
        }
    }

    @Test func aResolvedTargetCountsAsAnIncludedEntry() throws {
        let resolved: JSONValue = [
            "nodeType": "embedded-entry-block",
            "data": ["target": entryJSON("kettle", ["title": "Kettle", "text": field(.paragraph(["inner"]))])],
        ]
        let source = try read([body, ["nodeType": "document", "content": [resolved]]])
        #expect(source.documents.map(\.isLinked) == [false, false, true])
        #expect(source.select().count == 2)
        #expect(title(in: source) == "Kettle")
        #expect(source.documents[1].document.json == body.json)
    }

    @Test func linksAcrossSpacesGoByTheirSpace() throws {
        func kettle(in space: String) -> JSONValue {
            entryJSON(
                "kettle", sys: ["locale": "en-US", "space": linkJSON("Space", space)],
                ["title": JSONValue(space)])
        }
        let resources = try read([kettle(in: "home"), kettle(in: "far")]).resources
        func title(_ link: ResourceLink) -> String? { resources.resource(for: link, locale: nil)?.title }
        #expect(title(entryLink("kettle")) == "home")
        #expect(
            title(ResourceLink(urn: "crn:contentful:::content:spaces/far/environments/master/entries/kettle"))
                == "far")
        #expect(title(ResourceLink(urn: "crn:contentful:::content:spaces/third/entries/kettle")) == nil)
    }

    @Test func theLastVersionWinsAndDeletionsCount() throws {
        func note(_ id: String, _ text: String) -> JSONValue {
            entryJSON(id, ["body": field(.paragraph([.text(text)]))])
        }
        let deletion: JSONValue = ["sys": ["type": "DeletedEntry", "id": "b"]]
        let source = try read(
            collectionJSON([note("a", "old"), note("b", "gone"), note("c", "kept")]),
            collectionJSON([deletion, note("a", "new")]))
        #expect(texts(source.documents) == ["new", "kept"])
        #expect(source.resources.reasonForMissing(entryLink("b")).contains("deleted"))
    }

    @Test func graphQLAliasesAreBothKeptAndALaterResponseWins() throws {
        func post(_ text: String) -> JSONValue {
            ["sys": ["id": "p"], "body": ["json": field(.paragraph([.text(text)]))]]
        }
        func shown(_ source: RichTextSource) throws -> [String] {
            texts(try DocumentSelection().documents(in: source))
        }
        #expect(
            try shown(read(["data": ["en": post("one"), "again": post("one"), "de": post("eins")]])) == [
                "one", "eins",
            ])
        #expect(try shown(read(["data": ["post": post("old")]], ["data": ["post": post("new")]])) == ["new"])
    }

    @Test func gatsbyReferencesTakeTheLocaleOfTheirNode() throws {
        func node(_ locale: String) -> JSONValue {
            let reference: JSONValue = ["contentful_id": "kettle", "title": JSONValue(locale)]
            return [
                "contentful_id": "p", "node_locale": JSONValue(locale),
                "body": ["raw": JSONValue(body.json), "references": [reference]],
            ]
        }
        let source = try read([node("en"), node("de")])
        #expect(["en", "de"].map { title(in: source, locale: $0) } == ["en", "de"])
    }

    @Test func aTableOfDocumentsByKeyIsNoEntry() throws {
        let source = try read(JSONValue(JSONObject((0..<300).map { ("key\($0)", body) })))
        #expect(source.documents.count == 300)
        #expect(source.documents.allSatisfy { $0.entry == nil && $0.field == $0.path })
    }

    @Test func warnsUntilAllPagesAreThere() throws {
        func page(_ id: String) -> JSONValue {
            ["sys": ["type": "Array"], "total": 2, "items": [entryJSON(id, ["body": body])]]
        }
        #expect(
            try read(page("a")).warnings.map(\.message) == [
                "more pages exist: the query has 2 items, and the input holds 1"
            ])
        #expect(try read(page("a"), page("b")).warnings == [])
    }

    @Test func tellsWhyATargetIsMissing() throws {
        let error: JSONValue = [
            "sys": ["id": "notResolvable"], "details": ["id": "draft", "linkType": "Entry"],
        ]
        let rest = try read(["sys": ["type": "Array"], "items": [], "errors": [error]]).resources
        #expect(rest.reasonForMissing(entryLink("draft")).contains("unpublished"))
        #expect(rest.reasonForMissing(entryLink("other")).contains("include depth"))
        #expect(
            try read(["body": ["json": body]]).resources.reasonForMissing(entryLink("other")).contains(
                "not queried"))
    }

    @Test func followsEachFieldsChainOfLocales() throws {
        let source = try source(fixture: "export/input.json")
        func chosen(_ locale: String?) throws -> [String?] {
            var selection = DocumentSelection()
            selection.locale = locale
            selection.entry = "tides"
            return try selection.documents(in: source).flatMap {
                [$0.entry?.title, $0.document.content[0].plainText]
            }
        }
        #expect(try chosen(nil) == ["Reading the tides", "The water rises twice a day."])
        #expect(try chosen("de-de") == ["Gezeiten lesen", "Das Wasser steigt zweimal am Tag."])
        #expect(try chosen("de-CH") == ["Gezeiten läse", "Das Wasser steigt zweimal am Tag."])
        #expect(
            #expect(throws: DocumentSelection.NoMatch.self) { try chosen("fr") }?.description.hasSuffix(
                "de-CH, de-DE, en-US") == true)
    }

    @Test func prefersTheTopLevelToLinkedEntries() throws {
        let linked = entryJSON("linked", ["text": field(.paragraph(["linked"]))])
        let both = try read(
            collectionJSON([entryJSON("top", ["body": field(.paragraph(["top"]))])], includes: [linked]))
        var selection = DocumentSelection()
        #expect(texts(try selection.documents(in: both)) == ["top"])
        #expect(
            texts(try selection.documents(in: read(collectionJSON([kettle], includes: [linked])))) == ["linked"]
        )
        selection.field = "text"
        #expect(texts(try selection.documents(in: both)) == ["linked"])
    }

    @Test func carriesOnAfterABadLine() {
        let good = field(.paragraph(["good"])).json
        let lines = [good, "{\"a\": [1,", good, "oops", "", "\u{FEFF}" + good]
        var collector = SourceCollector()
        collector.read(
            SourceInput(name: "in", bytes: lines.joined(separator: "\r\n").utf8), as: ContentfulReader())
        #expect(collector.source.findings.map(\.place.line) == [2, 4])
        #expect(collector.source.findings.allSatisfy { $0.severity == .error && $0.place.file == "in" })
        #expect(collector.source.documents.map(\.place.line) == [1, 3, 6])
    }

    @Test func aSourceIsMadeFromDocuments() {
        let entry = Resource(.entry, id: "kettle", locale: "de", fields: ["title": "Kessel"])
        let source = RichTextSource(documents: [
            SourceDocument(RichTextDocument([.embed(entryLink("kettle"))]), entry: entry, field: "body")
        ])
        #expect(source.select(field: "body").map(\.locale) == ["de"])
        #expect(title(in: source) == "Kessel")
    }

    @Test func readsListsThatDotNetWrapped() throws {
        func wrapped(_ value: JSONValue) -> JSONValue {
            if let elements = value.array {
                return ["$type": "List", "$values": JSONValue(elements.map(wrapped))]
            }
            return value.object.map {
                JSONValue(JSONObject([("$type", "Node")] + $0.map { ($0.key, wrapped($0.value)) }))
            } ?? value
        }
        let text = field(
            .embed(entryLink("kettle")),
            .list(items: [[.paragraph([.text("a", marks: [.bold]), .link(to: "/b", ["b"])])]]))
        let source = try read(wrapped(collectionJSON([entryJSON("page", ["body": text])], includes: [kettle])))
        #expect(source.documents.map(\.document) == [text.document])
        #expect(title(in: source) == "Kettle")
    }

    @Test(
        arguments: [
            ["fixed": ["src": "//h.test/a"]], ["fluid": ["src": "//h.test/a"]],
            ["localFile": ["publicURL": "https://h.test/a"]],
        ] as [JSONObject])
    func readsGatsbysOlderPictures(fields: JSONObject) {
        #expect(Resource(.asset, id: "a", fields: fields).file?.url == "https://h.test/a")
    }

    @Test func aCursorSaysThatMoreExist() throws {
        let (first, last): (JSONValue, JSONValue) = (
            ["items": [], "pages": ["next": "/n"]], ["items": [], "pages": ["prev": "/p"]]
        )
        #expect(try read(first).findings.map(\.rule) == [.morePages])
        #expect(try read(first, last).findings == [])
    }

    @Test func aLineWithoutRichTextIsReported() throws {
        let findings = try RichTextSource(
            json: [body, ["a": 1], kettle].map(\.json).joined(separator: "\n").utf8
        ).findings
        #expect(findings.map(\.place.line) == [2, 3])
        #expect(findings.map(\.severity) == [.warning, .note])
    }

    @Test func eachDocumentHasItsEntryInItsOwnLocale() throws {
        let entry = exported(
            "a", ["title": ["en": "Tides", "de": "Gezeiten"], "body": ["en": says("a"), "de": says("b")]])
        #expect(try read(exportJSON([entry])).documents.map(\.entry?.title) == ["Tides", "Gezeiten"])
    }

    @Test func aCollectorGoesOnAfterItsSourceWasAskedFor() {
        var collector = SourceCollector()
        collector.add(RichTextDocument([.paragraph(["a"])]))
        let first = collector.source
        collector.add(RichTextDocument([.paragraph(["b"])]))
        #expect(texts(first.documents) == ["a"])
        #expect(texts(collector.source.documents) == ["a", "b"])
    }
}
