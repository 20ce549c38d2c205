import RichTextModel
import TestSupport
import Testing

/// What another source marks as a draft is in no folder, site or passage, and no record replaces another.
struct WithheldContentTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func sanity(_ id: String, saying words: String) -> String {
        let block: JSONValue = ["_type": "block", "children": [["_type": "span", "text": JSONValue(words)]]]
        let record: JSONValue = ["_id": JSONValue(id), "_type": "post", "_rev": "r", "body": [block]]
        return record.json
    }

    private func payload(_ id: Int, status: String = "published", saying words: String) -> String {
        let paragraph: JSONValue = [
            "type": "paragraph", "children": [["type": "text", "text": JSONValue(words)]],
        ]
        let record: JSONValue = [
            "id": JSONValue(id), "_status": JSONValue(status), "createdAt": "2026-03-01T08:00:00Z",
            "updatedAt": "2026-03-01T08:00:00Z",
            "content": ["root": ["type": "root", "children": [paragraph]]],
        ]
        return (["docs": [record]] as JSONValue).json
    }

    @Test(
        arguments: ["hugo", "jekyll", "sanity", "payload"],
        ["--out-dir out", "--site html --out-dir out", "--site hugo --out-dir out", "--chunks 200 -o out"])
    func aDraftIsWithheld(system: String, options: String) throws {
        let files =
            switch system {
            case "hugo": ["a.md": "Served", "b.md": "+++\ndraft = true\n+++\nUnfinished"]
            case "jekyll": ["a.md": "Served", "b.md": "---\npublished: false\n---\nUnfinished"]
            case "sanity":
                ["a.json": sanity("a", saying: "Served"), "b.json": sanity("drafts.a", saying: "Unfinished")]
            default:
                [
                    "a.json": payload(1, saying: "Served"),
                    "b.json": payload(2, status: "draft", saying: "Unfinished"),
                ]
            }
        for (name, text) in files { try scratch.write("in/" + name, text.utf8) }

        let run = try scratch.run("richtext in/* \(options)")
        #expect(run.messages.contains("withheld 1 draft"))
        #expect(try scratch.run("grep -rq Served out").status == 0)
        #expect(try scratch.run("grep -rl Unfinished out").output == "")
    }

    @Test(arguments: ["", "--site html"]) func twoRecordsWithOneIDBothGetAPage(options: String) throws {
        try scratch.write("posts.json", payload(1, saying: "Tides").utf8)
        try scratch.write("pages.json", payload(1, saying: "Knots").utf8)
        try scratch.run("richtext posts.json pages.json --out-dir out \(options)")
        #expect(try scratch.run("grep -rq Tides out").status == 0)
        #expect(try scratch.run("grep -rq Knots out").status == 0)
    }
}
