import RichTextModel
import TestSupport
import Testing

/// Neither an import nor a folder replaces what someone has written, unless it is forced to.
struct OverwritingTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func export(
        version: Int = 2, title: String = "Quay", slug: String = "quay", body: JSONValue = says("Open")
    ) throws {
        let fields: JSONObject = ["title": JSONValue(title), "slug": JSONValue(slug), "body": body]
        let sys: JSONObject = ["version": JSONValue(version), "publishedVersion": JSONValue(version - 1)]
        let draft = exported("plan", sys: ["publishedVersion": .null], ["title": "Plan"])
        try scratch.write("space.json", json: exportJSON([exported("quay", sys: sys, fields), draft]))
    }

    private func writeFolder() throws -> Int32 {
        try scratch.run("richtext space.json --flavor lossless --out-dir edit").status
    }

    private func runImport(_ arguments: String = "edit") throws -> (
        status: Int32, output: String, messages: String
    ) {
        try scratch.run("richtext import \(arguments) --with space.json")
    }

    private func edit(_ old: String, to new: String, in file: String = "edit/quay.md") throws {
        try scratch.write(file, scratch.read(file).replacing(old, with: new).utf8)
    }

    /// The printed command runs against a stand-in for Contentful's tool, whose space has only the type `page`.
    @Test(arguments: [("page", "", false), ("note", "", true), ("page", "--force", true)])
    func aNewModelDoesNotReplaceATypeThatNoExportShows(type: String, option: String, isImported: Bool) throws {
        try scratch.write("notes/quay.md", "Open".utf8)
        let messages = try scratch.run(
            "richtext import notes --content-type \(type) --create-model -o import.json \(option)"
        ).messages
        let command = try #require(messages.trimmed.split(separator: "next: ").last)
        let tool =
            #"contentful() { case "$*" in *"get "*" page") ;; *"get "*) false ;; *) echo imported ;; esac; }"#
        #expect(try scratch.run("\(tool); \(command)").output.contains("imported") == isImported)
    }

    @Test func anExportShowsThatATypeIsNew() throws {
        try scratch.write("notes/quay.md", "Open".utf8)
        let type: JSONValue = ["sys": ["id": "page", "type": "ContentType"], "fields": []]
        try scratch.write("space.json", json: ["contentTypes": [type], "entries": [], "locales": []])
        let messages = try runImport("notes --content-type note --create-model").messages
        #expect(messages.contains("next: contentful space import"))
    }

    @Test func aMovedInFileDoesNotReplaceAnEditorsRewrite() throws {
        try scratch.write("notes/quay.md", "---\nid: quay\ncontentType: page\n---\nFirst words".utf8)
        try export(version: 5, body: says("Rewritten"))
        #expect(try runImport("notes").status == 1)
        #expect(try runImport("notes --force").output.contains("First words"))
    }

    @Test func aTagThatAnEditorTookOffStaysOff() throws {
        try scratch.write(
            "notes/quay.md", "---\nid: quay\ncontentType: page\ntitle: Quay\ntags: [boats]\n---\nOpen".utf8)
        let link = #""linkType":"Tag","id":"boats""#
        try export()
        #expect(try runImport("notes -o import.json").status == 0)
        #expect(try runImport("notes").output.contains(link))

        try export(version: 6)
        let again = try runImport("notes")
        #expect(!again.output.contains(link))
        #expect(again.messages.contains("stays off"))
        #expect(try runImport("notes --force").output.contains(link))
    }

    @Test func anImportCanBeTriedAgainBeforeItIsApplied() throws {
        try export()
        try scratch.write("notes/dock.md", "---\ncontentType: page\n---\nFirst words".utf8)
        #expect(try runImport("notes -o import.json").status == 0)
        try edit("First", to: "Better", in: "notes/dock.md")
        #expect(try runImport("notes").output.contains("Better words"))
    }

    @Test func aStandaloneFileDoesNotFlattenEmbeds() throws {
        try export(
            body: field(
                .paragraph(["Open"]), .rule, .paragraph([.text("daily", marks: [.underline])]),
                .embed(entryLink("quay"))))
        try scratch.run("richtext space.json --standalone --out-dir content")
        #expect(try runImport("content/quay.md").output.isEmpty)
    }

    @Test func aColleaguesUndoStaysUndone() throws {
        try export()
        _ = try writeFolder()
        try edit("Open", to: "Closed")
        #expect(try runImport("edit -o import.json").status == 0)
        try export(version: 4)
        #expect(try runImport().status == 1)
    }

    @Test func aChangedSlugDoesNotBlockTheNextImport() throws {
        try export()
        _ = try writeFolder()
        try edit("slug: \"quay\"", to: "slug: \"pier\"")
        #expect(try runImport("edit -o import.json").status == 0)
        try export(version: 3, slug: "pier")
        #expect(try writeFolder() == 0)
        try edit("Open", to: "Closed", in: "edit/pier.md")
        #expect(try runImport().output.contains("Closed"))
    }

    @Test func aHugoProjectKeepsItsOwnSettings() throws {
        try export()
        try scratch.write("project/config.toml", "title = 'Mine'".utf8)
        #expect(try scratch.run("richtext space.json --site hugo --out-dir project").status == 0)
        // Hugo would read this one in place of the project's.
        #expect(try !scratch.files(in: "project").contains("hugo.toml"))
    }

    @Test(arguments: [("hugo", "hugo.toml", "richtext.toml"), ("mkdocs", "mkdocs.yml", "richtext.yml")])
    func settingsOfTheUsualNameStayToo(kind: String, own: String, ours: String) throws {
        try export()
        try scratch.write("project/" + own, "# Mine".utf8)
        for _ in 1...2 {
            #expect(try scratch.run("richtext space.json --site \(kind) --out-dir project").status == 0)
        }
        #expect(try scratch.read("project/" + own) == "# Mine")
        #expect(try scratch.files(in: "project").contains(ours))
    }

    /// One person edits a file, undoes edits, imports and writes the folder again. A colleague edits and undoes in the space.
    @Test(arguments: 0..<12) func noEditOrUndoIsLostUnseen(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        var version = 2
        var space = "Start"
        var pastValues = [space]
        var file = space
        /// Whether the file was changed after the space last got its value.
        var holdsWork = false
        /// Whether the colleague has changed the field since the file and the space last had the same.
        var isColleagueAhead = false
        try export(title: space)
        _ = try writeFolder()

        func change(to value: String) throws {
            version += 1
            space = value
            pastValues.append(value)
            try export(version: version, title: value)
        }
        for step in 0..<25 {
            let value =
                Bool.random(using: &random)
                ? "Edit \(step)" : pastValues.suffix(2)[pastValues.suffix(2).startIndex]
            switch Int.random(in: 0..<7, using: &random) {
            case 0...1 where value != file:
                try edit("title: \"\(file)\"", to: "title: \"\(value)\"")
                file = value
                holdsWork = value != space && !isColleagueAhead
            case 2 where value != space:
                try change(to: value)
                isColleagueAhead = true
            case 3...4:
                try scratch.run("rm -f import.json")
                let status = try runImport("edit -o import.json").status
                let sends = status == 0 && (try? scratch.read("import.json"))?.contains("\"quay\"") ?? false
                if holdsWork, !isColleagueAhead {
                    #expect(sends || status == 1, "an edit was dropped in step \(step)")
                }
                guard sends else { break }
                try change(to: file)
                (holdsWork, isColleagueAhead) = (false, false)
            default:
                _ = try writeFolder()
                guard try !scratch.read("edit/quay.md").contains("title: \"\(file)\"") else { break }
                #expect(!holdsWork, "an edit was overwritten in step \(step)")
                (file, isColleagueAhead) = (space, false)
            }
            if file == space { holdsWork = false }
        }
    }
}
