import RichTextModel
import RichTextPublishing
import RichTextSystem
import TestSupport
import Testing

struct FolderTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func page(_ id: String, slug: String? = nil, sys: JSONObject = [:], _ body: JSONValue? = nil)
        -> JSONValue
    {
        exported(id, sys: sys, ["slug": JSONValue(slug ?? id), "body": body ?? says("Text of \(id)")])
    }

    @discardableResult
    private func publish(
        _ space: JSONValue, _ selection: DocumentSelection = DocumentSelection(), drafts: Bool = false,
        prunes: Bool = false, configuration: JSONValue = [:]
    ) throws -> [Finding] {
        var pipeline = Pipeline(
            format: MarkdownFormat(options: PageOptions(isStandalone: true)),
            configuration: try ProjectConfiguration(json: configuration))
        var options = Folder.Options()
        pipeline.selection = selection
        options.prunes = prunes
        let delivered = try source(of: space).delivered(includingDrafts: drafts)
        return try pipeline.write(delivered, toDirectory: scratch.path + "/out", options: options)
    }

    private func contents() throws -> [String: String] {
        try Dictionary(
            uniqueKeysWithValues: scratch.files(in: "out").map { try ($0, scratch.read("out/" + $0)) })
    }

    @Test(arguments: [false, true]) func publishesOnlyWhatIsDelivered(drafts: Bool) throws {
        let type = contentTypeJSON(
            "page",
            [
                "notes": ["type": "Text", "omitted": true], "body": "RichText",
                "inner": ["type": "RichText", "omitted": true],
            ])
        let picture: JSONValue = [
            "sys": ["type": "Asset", "id": "pic", "version": 1],
            "fields": ["file": ["en": ["url": "//h.test/DRAFT.png"]]],
        ]
        let body: JSONValue = [
            "en": field(.embed(ResourceLink(.asset, id: "pic")), .embed(entryLink("part"))),
            "de": says("DRAFT"), "fr": says("HIDDEN"),
        ]
        let entries = [
            exported(
                "a", sys: ["fieldStatus": ["*": ["en": "published", "de": "draft"]]], tags: ["open", "HIDDEN"],
                ["body": body, "notes": "HIDDEN"]),
            exported("part", ["notes": "HIDDEN", "inner": says("HIDDEN")]),
            page("b", sys: ["publishedVersion": .null], says("DRAFT")),
            page("c", sys: ["archivedVersion": 3], says("DRAFT")),
        ]
        let more: JSONObject = [
            "assets": [picture],
            "tags": [
                ["sys": ["id": "HIDDEN", "visibility": "private"]],
                ["sys": ["id": "open"], "name": "Open water"],
            ],
            "locales": [
                ["code": "en", "default": true], ["code": "de"], ["code": "fr", "contentDeliveryApi": false],
            ],
        ]
        let notes = try publish(exportJSON(types: [type], entries, more: more), drafts: drafts).map(\.message)
        let all = try contents().values.joined()
        #expect(!all.contains("HIDDEN"))
        #expect(all.contains("tags:\n  - \"Open water\"\n"))
        #expect(all.ranges(of: "DRAFT").count == (drafts ? 4 : 0))
        #expect(
            notes.contains(
                "withheld 2 omitted fields (page.inner, page.notes), 1 undelivered locale (fr), 1 private tag (HIDDEN)"
            ))
        #expect(
            notes.contains(
                "withheld 2 draft or archived entries, 1 draft or archived asset, 1 draft translation")
                == !drafts)
    }

    @Test func theManagementAPIsDraftsAreWithheldAndItsEditsRefused() throws {
        let draft = page("b", sys: ["publishedVersion": .null])
        let refusal = #expect(throws: UnpublishedEdits.self) {
            try publish(collectionJSON([page("a", sys: ["version": 9]), draft]))
        }
        #expect(refusal?.description.contains("(a)") == true)
        #expect(try scratch.files() == [])

        try publish(collectionJSON([page("a"), draft]))
        #expect(try scratch.files(in: "out") == ["a.md"])
    }

    @Test func namesAndLinksDependOnNeitherOrderNorSelection() throws {
        let link = field(.paragraph([.link(to: entryLink("z"), ["z"])]))
        let entries = [
            page("a", slug: "about", sys: ["createdAt": "2026"], link),
            page("z", slug: "about", sys: ["createdAt": "2025"]),
        ]
        try publish(exportJSON(entries))
        let before = (try contents(), FileStatus(path: scratch.path + "/out/about-a.md"))
        #expect(before.0["about-a.md"]?.hasSuffix("[z](about.md)\n") == true)
        #expect(try publish(exportJSON(entries.reversed())) == [])
        #expect(try publish(exportJSON(entries), DocumentSelection(entry: "a"), prunes: true) == [])
        #expect(try contents() == before.0)
        #expect(FileStatus(path: scratch.path + "/out/about-a.md") == before.1)
    }

    @Test func anEntryOnItsOwnReplacesNoOtherEntrysPage() throws {
        for id in ["a", "b", "b"] { try publish(page(id, slug: "about")) }
        #expect(try scratch.files(in: "out") == ["about-b.md", "about.md"])
    }

    @Test func theBodyIsTheSameFieldInEveryLocale() throws {
        let entry = exported(
            "a",
            [
                "body": ["en": says("A long body"), "de": says("Kurz")],
                "intro": ["en": says("Hi"), "de": says("Ein langer Anfang")],
            ])
        for selection in [DocumentSelection(), DocumentSelection(locale: "de")] {
            try publish(exportJSON([entry]), selection)
            #expect(try scratch.read("out/a.de.md").hasSuffix("---\n\nKurz\n"))
        }
    }

    @Test func removesOnlyWhatItWroteAndNobodyChanged() throws {
        try publish(exportJSON(["a", "gone", "edited"].map { page($0) }))
        try scratch.write("out/mine.md", "Mine".utf8)
        try scratch.write("out/edited.md", "Mine too".utf8)
        let refusal = #expect(throws: OverwriteRefused.self) { try publish(exportJSON([page("a")])) }
        #expect(refusal?.paths == ["edited.md"])
        #expect(try scratch.files(in: "out") == ["a.md", "edited.md", "mine.md"])
    }

    @Test(arguments: [false, true]) func onePageOfAQueryRemovesNothing(prunes: Bool) throws {
        try publish(exportJSON([page("a"), page("b")]))
        try publish(["sys": ["type": "Array"], "total": 2, "items": [page("a")]], prunes: prunes)
        #expect(try scratch.files(in: "out") == ["a.md", "b.md"])
    }

    @Test func theRecordIsReplacedOnlyAfterAChange() throws {
        func record(after words: String) throws -> FileStatus.Identity {
            try publish(exportJSON([page("a", says(words))]))
            return try #require(FileStatus(path: scratch.path + "/out/.richtext-files.json")).identity
        }
        let first = try record(after: "Low")
        #expect(try record(after: "Low") == first)
        #expect(try record(after: "High") != first)
    }

    /// This is the stored format, so later versions must go on reading it.
    @Test func aRecordOfVersion1IsReadAndCantReachOutside() throws {
        for path in ["outside/a.md", "out/sub/old.md"] { try scratch.write(path, "a".utf8) }
        symlink("../outside", scratch.path + "/out/link")
        symlink("../outside/a.md", scratch.path + "/out/alias.md")
        let files = ["../outside/a.md", scratch.path + "/outside/a.md", "link/a.md", "alias.md", "sub/old.md"]
            .map {
                #""\#($0)":{"entry":"x","hash":"af63dc4c8601ec8c","size":1}"#
            }
        try scratch.write(
            "out/.richtext-files.json", #"{"version":1,"files":{\#(files.joined(separator: ","))}}"#.utf8)
        try publish(exportJSON([page("a")]), prunes: true)
        #expect(try scratch.read("outside/a.md") == "a")
        #expect(FileStatus(path: scratch.path + "/out/sub") == nil)

        try scratch.write("out/.richtext-files.json", "<<<".utf8)
        #expect(try publish(exportJSON([page("a")]), prunes: true).map(\.rule) == [.badRecord])
    }

    @Test func reportsBrokenReferencesAndAddressesWithoutAPage() throws {
        let body = field(.paragraph([.link(to: entryLink("topic"), ["t"])]), .embed(entryLink("topic")))
        let entries = [
            exported("a", ["body": body, "hero": linkJSON("Asset", "x")]),
            exported("topic", type: "topic", ["slug": "t", "related": [linkJSON("Entry", "y")]]),
        ]
        let findings = try publish(
            exportJSON(types: [], entries),
            configuration: ["contentTypes": ["topic": ["url": "/topics/${slug}"]]])
        #expect(findings.map(\.rule) == [.pageNotWritten, .brokenLink, .brokenLink, .entriesSkipped])
        #expect(
            findings.filter { $0.rule == .brokenLink }.map(\.place.description) == [
                "a.hero.en", "topic.related.en",
            ])
    }
}
