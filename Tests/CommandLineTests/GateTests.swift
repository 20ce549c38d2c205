import RichTextModel
import TestSupport
import Testing

/// Every way out gives readers only what is published. All that must stay in has the word "Secret".
struct GateTests {
    private static let waysOut = [
        "--to html", "--to markdown", "--to text", "--to hast", "--jsonl --to text", "--chunks 200",
        "--entry quay --standalone --to html", "--entry quay --standalone --to markdown",
        "--standalone --out-dir out", "--site html --out-dir out", "--site hugo --out-dir out",
        "--site mkdocs --out-dir out",
    ]

    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func page(_ id: String, sys: JSONObject = [:], _ fields: JSONObject) -> JSONValue {
        exported(
            id, sys: sys, JSONObject([("title", JSONValue(id.uppercased())), ("slug", JSONValue(id))] + fields))
    }

    /// The output, and all the files below `out`.
    private func written(_ arguments: String) throws -> (status: Int32, text: String, messages: String) {
        let result = try scratch.run("richtext \(arguments)")
        let files = try scratch.run("find out -type f ! -name '.*' -exec cat {} +").output
        return (result.status, result.output + files, result.messages)
    }

    private func writeSpaceWithDrafts() throws {
        let type = contentTypeJSON(
            "page",
            [
                "title": "Symbol", "slug": "Symbol", "body": "RichText",
                "memo": ["type": "RichText", "omitted": true],
                "motto": ["type": "Symbol", "localized": false],
            ])
        let body = field(.paragraph(["Open daily"]), .embed(entryLink("plan")))
        let entries = [
            page(
                "quay",
                ["body": body, "memo": says("Secret memo"), "motto": ["en": "Ahoy", "de": "Secret motto"]]),
            page("plan", sys: ["publishedVersion": .null], ["body": says("Secret plan")]),
            page(
                "past", sys: ["publishedVersion": .null, "archivedVersion": 1], ["body": says("Secret past")]),
        ]
        try scratch.write("space.json", json: exportJSON(types: [type], entries))
    }

    private func writeSpaceWithEdits() throws {
        let entries = [
            page("quay", ["body": field(.paragraph(["Open daily"]), .embed(entryLink("tip")))]),
            exported("tip", type: "note", sys: ["version": 7], ["title": "Tip", "text": says("Secret edit")]),
            page("dock", ["body": says("Dry in winter")]),
        ]
        try scratch.write("space.json", json: exportJSON(entries))
    }

    @Test func aTeasersSummaryIsNotMadeOfAnEditedComponent() throws {
        let entries = [
            page("quay", ["body": field(.embed(entryLink("dock")))]),
            page("dock", ["sections": [linkJSON("Entry", "tip")]]),
            exported("tip", type: "note", sys: ["version": 7], ["text": says("Secret edit")]),
        ]
        try scratch.write("space.json", json: exportJSON(types: [], entries))
        #expect(try written("space.json --entry quay --to html --edits").text.contains("Secret"))
        let refused = try written("space.json --entry quay --to html")
        #expect(refused.status == 1)
        #expect(!refused.text.contains("Secret"))
    }

    @Test func anEditedPictureInAnEntryOfItsOwnIsRefused() throws {
        let file: JSONValue = ["url": "//images.ctfassets.net/s/a/h/Secret.png", "contentType": "image/png"]
        let asset: JSONValue = [
            "sys": ["id": "a", "type": "Asset", "version": 7, "publishedVersion": 1],
            "fields": ["file": ["en": file]],
        ]
        let entries = [
            page("quay", ["sections": [linkJSON("Entry", "photo")]]),
            exported("photo", type: "figure", ["image": linkJSON("Asset", "a")]),
        ]
        try scratch.write("space.json", json: exportJSON(types: [], entries, more: ["assets": [asset]]))
        #expect(try written("space.json --to html --edits").text.contains("Secret"))
        let refused = try written("space.json --to html")
        #expect(refused.status == 1)
        #expect(!refused.text.contains("Secret"))
    }

    @Test(arguments: waysOut) func readersGetNoDraftsOrOmittedFields(options: String) throws {
        try writeSpaceWithDrafts()
        let result = try written("space.json \(options)")
        #expect(result.status == 0)
        #expect(result.text.contains("Open daily"))
        #expect(!result.text.contains("Secret"))
        #expect(!result.text.contains("missing entry"))
    }

    @Test func draftsAreThereOnRequestButOmittedFieldsNever() throws {
        try writeSpaceWithDrafts()
        let text = try written("space.json --to html --drafts").text
        #expect(text.contains("Secret plan"))
        #expect(!text.contains("Secret memo"))
    }

    @Test func theTerminalMarksADraft() throws {
        try writeSpaceWithDrafts()
        let text = try written("space.json --entry plan").text
        #expect(text.contains("Secret plan"))
        #expect(text.lowercased().contains("draft"))
    }

    @Test func aDraftThatIsAskedForByNameIsAnErrorThatSaysWhy() throws {
        try writeSpaceWithDrafts()
        let result = try written("space.json --entry plan --to html")
        #expect(result.status == 1)
        #expect(result.messages.contains("plan is not published"))
    }

    @Test func linkedFilesAddNoDraft() throws {
        try writeSpaceWithDrafts()
        try scratch.write(
            "response.json",
            json: entryJSON("a", ["body": field(.paragraph(["Hello"]), .embed(entryLink("plan")))]))
        #expect(try written("response.json --with space.json --to html").text == "<p>Hello</p>\n")
    }

    @Test(arguments: waysOut) func anUnpublishedEditIsRefusedBeforeAnythingIsWritten(options: String) throws {
        try writeSpaceWithEdits()
        let refused = try written("space.json \(options)")
        #expect(refused.status == 1)
        #expect(refused.text.isEmpty)
        #expect(refused.messages.contains("\"Tip\" (tip)"))
        #expect(refused.messages.contains("--edits"))
        #expect(try written("space.json \(options) --edits").text.contains("Secret edit"))
    }

    @Test func anEditThatTheOutputDoesNotShowIsNoObstacle() throws {
        try writeSpaceWithEdits()
        #expect(try written("space.json --entry dock --to text").text == "Dry in winter\n")
    }

    @Test(arguments: [false, true]) func aRequestIsRefusedUnlessItAcceptsEdits(accepts: Bool) throws {
        try writeSpaceWithEdits()
        let parameters: JSONValue = ["entry": "quay", "edits": JSONValue(accepts)]
        try scratch.write(
            "request", json: ["jsonrpc": "2.0", "id": 1, "method": "render", "params": parameters])
        let reply = try written("rpc space.json <request").text
        #expect(reply.contains("Secret edit") == accepts)
        #expect(reply.contains("unpublished-edits") != accepts)
    }

    @Test func theLibrarysSelectionHasNoDrafts() throws {
        try writeSpaceWithDrafts()
        let source = try RichTextSource(json: scratch.read("space.json").utf8)
        #expect(source.select().map(\.field) == ["body"])
        #expect(source.delivered(includingDrafts: true).select().count == 3)
    }

    @Test(arguments: ["a.json b.json", "b.json a.json"]) func theNewestRevisionCounts(files: String) throws {
        for (name, revision, words) in [("a.json", 10, "New"), ("b.json", 2, "Secret")] {
            let entry = entryJSON(
                "quay", sys: ["locale": "en", "revision": JSONValue(revision)], ["body": says(words)])
            try scratch.write(name, json: collectionJSON([entry]))
        }
        #expect(try written("\(files) --to text").text == "New\n")
    }

    @Test(arguments: ["--site html", "--standalone"]) func aRetractedPageIsRemoved(options: String) throws {
        let stays = page("quay", ["body": says("Open daily")])
        let others = ["plan", "past"].map { page($0, ["body": says("Secret \($0)")]) }
        try scratch.write("before.json", json: exportJSON([stays] + others))
        let draft = page("plan", sys: ["publishedVersion": .null], ["body": says("Secret plan")])
        try scratch.write("after.json", json: exportJSON([stays, draft]))
        #expect(try written("before.json \(options) --out-dir out").text.contains("Secret past"))
        let text = try written("after.json \(options) --out-dir out").text
        #expect(text.contains("Open daily"))
        #expect(!text.contains("Secret"))
    }

    @Test(arguments: [
        ("pages/page.html", "<h1>{{ page.title }}</h1> Subscribe"),
        ("nodes/paragraph.html", "<p>Subscribe</p>"),
        ("nodes/paragraph.html", "{% if node.tight %}{{ content }}{% else %}<p>Subscribe</p>{% endif %}"),
        ("nodes/paragraph.html", "{% assign content = 'Subscribe' %}<p>{{ content }}</p>"),
        ("nodes/paragraph.html", "<p>{{ content | size }} Subscribe</p>"),
    ])
    func whatATemplateLeavesOutIsNowhere(file: String, template: String) throws {
        let sys: JSONObject = ["firstPublishedAt": "2026-03-01T08:00:00Z"]
        try scratch.write(
            "space.json", json: exportJSON([page("quay", sys: sys, ["body": says("Secret for members")])]))
        try scratch.write("look/" + file, template.utf8)
        let text = try written(
            "space.json --site html --out-dir out --templates look --base-url https://example.com/"
        ).text
        #expect(text.contains("Subscribe"))
        #expect(!text.contains("Secret"))
    }

    @Test(arguments: [
        ["body": field(.paragraph(["Open daily"]), .embed(entryLink("tip")))] as JSONObject,
        ["sections": [linkJSON("Entry", "tip")]],
    ])
    func whatAnEntrysTemplateLeavesOutIsNowhere(fields: JSONObject) throws {
        let tip = exported("tip", type: "note", ["text": says("Secret for members")])
        try scratch.write("space.json", json: exportJSON(types: [], [page("quay", fields), tip]))
        #expect(try written("space.json --site html --out-dir out").text.contains("Secret"))
        try scratch.write("look/entries/note.html", "<p>Subscribe</p>".utf8)
        let text = try written("space.json --site html --out-dir out --templates look").text
        #expect(text.contains("Subscribe"))
        #expect(!text.contains("Secret"))
    }

    @Test func anAddressThatATemplateLeavesOutIsNotInTheCopy() throws {
        let body = field(.paragraph([.link(to: "https://example.com/Secret", ["Tickets"])]))
        try scratch.write("space.json", json: exportJSON([page("quay", ["body": body])]))
        try scratch.write("look/nodes/hyperlink.html", "<u>{{ content }}</u>".utf8)
        try scratch.run("richtext space.json --site html --out-dir out --templates look")
        #expect(try scratch.read("out/page/quay.md") == "# QUAY\n\nTickets\n")
    }

    @Test func aListThatThePageLacksLeavesNoMarkersInItsCopy() throws {
        let list = RichTextNode.list(items: [[.paragraph([.text("Open", marks: [.bold]), " in Secret"])]])
        let quay = page("quay", ["body": field(.paragraph(["Open daily"]), list)])
        try scratch.write("space.json", json: exportJSON([quay]))
        try scratch.write("look/pages/page.html", "<h1>{{ page.title }}</h1><p>Open daily</p>".utf8)
        try scratch.run("richtext space.json --site html --out-dir out --templates look")
        #expect(try scratch.read("out/page/quay.md") == "# QUAY\n\nOpen daily\n")
    }

    @Test func aHiddenTypeIsInNoFrontMatter() throws {
        let author = exported("a", type: "person", ["name": "Secret name"])
        let quay = page("quay", ["body": says("Open daily"), "author": linkJSON("Entry", "a")])
        try scratch.write("space.json", json: exportJSON(types: [], [quay, author]))
        try scratch.write("config.json", json: ["contentTypes": ["person": ["hide": true]]])
        let text = try written("space.json --site hugo --out-dir out --config config.json").text
        #expect(text.contains("Open daily"))
        #expect(!text.contains("Secret"))
    }

    @Test func aFileKeepsItsNoindex() throws {
        try scratch.write("pages/thanks.md", "---\ntitle: Thanks\nrobots: noindex\n---\nWords".utf8)
        try scratch.run("richtext pages --site html --out-dir out --base-url https://example.com/")
        #expect(try scratch.read("out/thanks.html").contains("noindex"))
        #expect(try !scratch.read("out/sitemap.xml").contains("thanks"))
    }

    @Test(arguments: [("images.secure.ctfassets.net", "a.png"), ("assets.ctfassets.net", "a.html")])
    func aFileThatIsEmbargoedOrWouldRunIsNotCopied(host: String, name: String) throws {
        let path = "\(host)/space/file/hash/\(name)"
        let asset: JSONValue = [
            "sys": ["id": "file", "type": "Asset", "version": 2, "publishedVersion": 1],
            "fields": ["title": ["en": "File"], "file": ["en": ["url": JSONValue("//" + path)]]],
        ]
        let body = field(.paragraph(["Open daily"]), .embed(ResourceLink(.asset, id: "file")))
        try scratch.write(
            "space.json", json: exportJSON([page("quay", ["body": body])], more: ["assets": [asset]]))
        try scratch.write("files/" + path, "Secret bytes".utf8)
        let text = try written("space.json --site html --out-dir out --assets files").text
        #expect(text.contains(path))
        #expect(!text.contains("Secret"))
    }

    @Test func codeInAFolderIsNoShortcode() throws {
        let body = field(.paragraph(["Write ", .text("{{< param key >}}", marks: [.code])]))
        try scratch.write("space.json", json: exportJSON([page("quay", ["body": body])]))
        let text = try written("space.json --out-dir out").text
        #expect(text.contains("param key"))
        #expect(!text.contains("{{"))
    }

    @Test func aLongPipeRemembersOmittedFields() throws {
        let type = contentTypeJSON(
            "note", ["body": "RichText", "memo": ["type": "RichText", "omitted": true]])
        let filler = (0..<130).map {
            entryJSON("n\($0)", ["body": says(String(repeating: "word ", count: 20_000))])
        }
        let last = entryJSON("last", ["body": says("Open daily"), "memo": says("Secret memo")])
        try scratch.write("all.jsonl", ([type] + filler + [last]).map(\.json).joined(separator: "\n").utf8)
        let lines = try scratch.run("cat all.jsonl | richtext --jsonl --to text | tail -n 2 | cut -c 1-400")
            .output
        #expect(lines.contains("Open daily"))
        #expect(!lines.contains("Secret"))
    }
}
