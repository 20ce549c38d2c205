import RichTextModel
import TestSupport
import Testing

/// Another system's own rules say what it publishes. All that must stay in has the word "Secret".
struct SourceRulesTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func site(of files: [String: String], options: String = "") throws -> (status: Int32, text: String)
    {
        for (path, text) in files { try scratch.write("in/" + path, text.utf8) }
        let input = files.count == 1 ? "in/*" : "in"
        let status = try scratch.run("richtext \(input) --site html --out-dir out \(options)").status
        return (status, try scratch.run("find out -type f -exec cat {} +").output)
    }

    private static func secret(_ frontMatter: String) -> String { "---\n\(frontMatter)\n---\nSecret" }

    @Test(arguments: [
        ["README.md": "Secret"], ["content/a.md": secret("Draft: true")],
        ["content/a.md": secret("date: 2999-01-01")],
        ["content/a.md": secret("expiryDate: 2001-01-01")], ["content/a/index.md": secret("headless: true")],
        ["content/a.md": secret("build: {render: never}")],
        ["content/a/index.md": "Page", "content/a/b.md": "Secret"],
        ["content/a/_index.md": "---\ncascade: {draft: true}\n---\nList", "content/a/b.md": "Secret"],
    ])
    func hugo(files: [String: String]) throws {
        let text = try site(
            of: files.merging(["hugo.toml": "title = 'A'", "content/open.md": "Served"]) { $1 }
        ).text
        #expect(text.contains("Served"))
        #expect(!text.contains("Secret"))
    }

    /// Honolulu is ten hours behind UTC and Tokyo nine ahead, all year round.
    @Test(arguments: [
        ("hugo.toml", "timeZone = 'Pacific/Honolulu'", "date", -11, -9),
        ("hugo.toml", "timeZone = 'Asia/Tokyo'", "publishDate", 8, 10),
        ("hugo.toml", "timeZone = 'Asia/Tokyo'", "expiryDate", 10, 8),
        ("hugo.toml", "[languages.haw]\ntimeZone = 'Pacific/Honolulu'", "date", -11, -9),
        ("hugo.toml", "timeZone = 'Nowhere/Known'", "date", -13, -11),
        ("_config.yml", "timezone: Pacific/Honolulu", "date", -11, -9),
    ])
    func aDateWithoutAZoneIsInTheProjects(file: String, settings: String, key: String, served: Int, secret: Int)
        throws
    {
        func date(inHours hours: Int) -> String {
            "\(key): " + Timestamp(secondsSince1970: Timestamp.secondsNow + hours * 3600).formatted("%FT%T")
        }
        let folder = file == "hugo.toml" ? "content" : "_posts"
        let text = try site(of: [
            file: settings, "\(folder)/2020-01-01-a.md": "---\n\(date(inHours: served))\n---\nServed",
            "\(folder)/2020-01-01-b.md": Self.secret(date(inHours: secret)),
        ]).text
        #expect(text.contains("Served"))
        #expect(!text.contains("Secret"))
    }

    @Test(arguments: [
        ["_config.yml": "exclude: [notes]", "notes/a.md": "Secret", "open.md": "Served"],
        ["_config.yml": "title: A", "_posts/2999-01-01-a.md": "Secret", "_posts/2020-01-01-b.md": "Served"],
        [
            "mkdocs.yml": "exclude_docs: |\n  old/\n  !old/b.md", "docs/old.md": "Served",
            "docs/old/a.md": "Secret",
        ],
        ["mkdocs.yml": "draft_docs: |\n  *_wip.md", "docs/a.md": "Served", "docs/a_wip.md": "Secret"],
        ["a.md": "Served %%Secret%%\n\n%%\nSecret\n%%", "b.md": secret("publish: false")],
    ])
    func jekyllMkDocsAndObsidian(files: [String: String]) throws {
        let text = try site(of: files).text
        #expect(text.contains("Served"))
        #expect(!text.contains("Secret"))
    }

    private static func lines(_ records: JSONValue...) -> String { records.map(\.json).joined(separator: "\n") }

    private static func sanity(_ id: String, _ words: JSONValue) -> JSONValue {
        let block: JSONValue = ["_type": "block", "children": [["_type": "span", "text": words]]]
        return ["_id": JSONValue(id), "_type": "post", "_rev": "r", "body": [block]]
    }

    private static func strapi(_ id: JSONValue, publishedAt: JSONValue, _ words: JSONValue) -> JSONValue {
        let body: JSONValue = [["type": "paragraph", "children": [["type": "text", "text": words]]]]
        return [
            "type": "api::post.post", "id": id,
            "data": ["documentId": "d", "publishedAt": publishedAt, "body": body],
        ]
    }

    private static func lexical(_ words: JSONValue) -> JSONValue {
        [
            "root": [
                "type": "root",
                "children": [["type": "paragraph", "children": [["type": "text", "text": words]]]],
            ]
        ]
    }

    private static func story(hasEdits: Bool) -> JSONValue {
        let body: JSONValue = [
            "type": "doc",
            "content": [["type": "paragraph", "content": [["type": "text", "text": "Served"]]]],
        ]
        return [
            "story": [
                "id": 1, "uuid": "u", "name": "A", "slug": "a", "published": true,
                "unpublished_changes": JSONValue(hasEdits),
                "preview_token": ["token": "Secret"], "last_author": ["userid": "Secret"],
                "content": ["component": "page", "body": body],
            ]
        ]
    }

    @Test(arguments: [
        lines(sanity("a", "Served"), sanity("private.b", "Secret"), sanity("versions.r.a", "Secret")),
        lines(
            strapi(1, publishedAt: .null, "Secret"), strapi(2, publishedAt: "2026-03-01T08:00:00Z", "Served")),
        lines([
            "id": 1, "_status": ["en": "published", "de": "draft"],
            "content": ["en": lexical("Served"), "de": lexical("Secret")],
        ]),
        lines(story(hasEdits: false)),
    ])
    func otherSystems(records: String) throws {
        let text = try site(of: ["records.jsonl": records]).text
        #expect(text.contains("Served"))
        #expect(!text.contains("Secret"))
    }

    @Test func anotherSystemsUnpublishedChangesAreRefused() throws {
        let files = ["story.json": Self.story(hasEdits: true).json]
        #expect(try site(of: files).status == 1)
        #expect(try site(of: files, options: "--edits").text.contains("Served"))
    }
}
