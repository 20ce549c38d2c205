import Foundation
import RichTextModel
import TestSupport
import Testing

/// The holes that `richtext rpc` leaves, filled as a client fills them.
struct CallbackTests {
    private let scratch: Scratch
    private static let nodes: JSONValue = [
        "paragraph", "heading", "list", "blockquote", "hr", "table", "hyperlink", "bold", "italic", "code",
        "image", "asset",
    ]

    init() throws { scratch = try Scratch() }

    private func rendered(
        _ parameters: JSONObject, options: String = "",
        fill: (_ hole: JSONValue, _ join: (JSONValue?) -> String) -> String = { $1($0["default"]) }
    ) throws -> String {
        let reply = try scratch.reply("render", parameters, options: options)
        let document = try #require(reply.firstDocument, "\(reply)")
        var filled: [String] = []
        func join(_ parts: JSONValue?) -> String {
            let pieces = (parts?.array ?? []).map { part in
                part.string
                    ?? filled[part["hole"]?.int ?? -1].replacing("\n", with: part["newline"]?.string ?? "\n")
            }
            return parts?.string ?? pieces.joined()
        }
        for hole in document["holes"]?.array ?? [] { filled.append(fill(hole, join)) }
        return join(document["output"])
    }

    private func shop(_ blocks: RichTextNode..., includes: [JSONValue]) -> JSONValue {
        collectionJSON(
            [entryJSON("page", type: "page", ["body": JSONValue(RichTextDocument(blocks))])], includes: includes
        )
    }

    @Test(arguments: ["html", "text"], ["all-nodes", "article", "components"])
    func askingForEveryDefaultChangesNothing(format: String, name: String) throws {
        let options = #""$FIXTURES/\#(name)/input.json" --heading-ids --toc --to \#(format)"#
        let callbacks: JSONValue = ["nodes": Self.nodes, "entries": ["hero", "grid", "boat", "product"]]
        // In text, the hole for a rule is an empty line.
        let filled = try rendered(["callbacks": callbacks], options: options).split(separator: "\n")
        #expect(try filled == rendered([:], options: options).split(separator: "\n"))
    }

    @Test(arguments: ["all-nodes", "article"])
    func everyDefaultInMarkdownReadsAsTheSameText(name: String) throws {
        let options = #""$FIXTURES/\#(name)/input.json" --to markdown"#
        try scratch.write("filled.md", rendered(["callbacks": ["nodes": Self.nodes]], options: options).utf8)
        try scratch.write("plain.md", rendered([:], options: options).utf8)
        #expect(
            try scratch.run("richtext filled.md --to text").output
                == scratch.run("richtext plain.md --to text").output)
    }

    @Test func holesNest() throws {
        let parameters: JSONObject = [
            "input": "## A [b](https://example.com) & c", "from": "markdown",
            "callbacks": ["nodes": ["heading", "hyperlink"]],
        ]
        let output = try rendered(parameters) { hole, join in
            "(\(hole["name"]?.string ?? ""): \(join(hole["content"])))"
        }
        #expect(output == "(heading: A (hyperlink: b) &amp; c)\n")
    }

    @Test func deepNestingMakesEachHoleOnce() throws {
        let input = String(repeating: "> ", count: 25) + "deep"
        let reply = try scratch.reply(
            "render", ["input": JSONValue(input), "from": "markdown", "callbacks": ["nodes": ["blockquote"]]])
        #expect(reply.firstDocument?["holes"]?.array?.count == 25)
    }

    @Test(arguments: [
        ("> - **x**", "> - a\n>   b\n"), ("# **x**", "# a b\n"), ("10. **x**", "10. a\n    b\n"),
        ("|h|\n|-|\n|**x**|", "| a<br>b |\n"),
    ])
    func aLineBreakInMarkdownContinuesItsBlock(markdown: String, end: String) throws {
        let parameters: JSONObject = [
            "input": JSONValue(markdown), "from": "markdown", "to": "markdown",
            "callbacks": ["nodes": ["bold"]],
        ]
        #expect(try rendered(parameters) { _, _ in "a\nb" }.hasSuffix(end))
    }

    @Test func anEntryHasItsLinksFollowedAndItsTextRendered() throws {
        let list = entryJSON(
            "list", type: "faq",
            ["name": "Questions", "items": [linkJSON("Entry", "one"), linkJSON("Entry", "gone")]])
        let item = entryJSON(
            "one", type: "item", ["answer": says("Yes & no"), "parent": linkJSON("Entry", "list")])
        let reply = try scratch.reply(
            "render",
            [
                "input": shop(.embed(entryLink("list")), includes: [list, item]),
                "callbacks": ["entries": ["faq"]],
            ])
        let entry = reply.firstDocument?["holes"]?.array?.first?["entry"]
        let items = try #require(entry?["fields"]?["items"]?.array)
        #expect(entry?["sys"]?["title"] == "Questions")
        #expect(entry?["followed"] == ["items"])
        #expect(items[0]["rendered"] == ["answer": ["<p>Yes &amp; no</p>"]])
        #expect(items[0]["fields"]?["parent"] == linkJSON("Entry", "list"))
        #expect(items[1] == linkJSON("Entry", "gone"))
    }

    @Test func pagesThatEmbedEachOtherStaySmall() throws {
        let ids = (0..<12).map { "p\($0)" }
        let body = JSONValue(RichTextDocument(ids.map { .embed(entryLink($0)) }))
        let posts = ids.map { entryJSON($0, type: "post", ["slug": JSONValue($0), "body": body]) }
        let reply = try scratch.reply(
            "render", ["input": collectionJSON(posts), "entry": "p0", "callbacks": ["entries": ["post"]]])
        #expect(reply.firstDocument?["holes"]?.array?.count == 11)
    }

    @Test func aCallbackHasTheTemplateAsItsDefault() throws {
        try scratch.write(
            "t/nodes/heading.html",
            "<header title=\"{{ content }}\">{{ content }}|{{ content | upcase }}</header>".utf8)
        let parameters: JSONObject = [
            "input": "# *a*", "from": "markdown", "callbacks": ["nodes": ["heading", "italic"]],
        ]
        let output = try rendered(parameters, options: "--templates t") { hole, join in
            "[\(join(hole["default"]))]"
        }
        #expect(output == "[<header title=\"a\">[<em>a</em>]|<em>A</em></header>]\n")
    }

    @Test func frontMatterHasNoHoles() throws {
        let entry = entryJSON("a", ["title": "T", "body": says("Body, which is longer"), "note": says("Note")])
        let parameters: JSONObject = [
            "input": entry, "to": "markdown", "standalone": true, "callbacks": ["nodes": ["paragraph"]],
        ]
        let output = try rendered(parameters) { _, _ in "filled" }
        #expect(output.contains("Note"))
        #expect(output.hasSuffix("filled\n"))
    }

    @Test func contentCannotForgeAHole() throws {
        let forged = #"<!--hole0e--> {"hole":0} hole0n0e"#
        let parameters: JSONObject = [
            "input": says(forged), "to": "text", "callbacks": ["nodes": ["paragraph"]],
        ]
        #expect(try rendered(parameters) == forged + "\n")
    }

    @Test(
        arguments: [
            ["callbacks": ["nodes": "heading"]],
            ["callbacks": ["include": 11]],
            ["callbacks": ["nodes": ["table-row"]], "to": "markdown"],
            ["callbacks": ["nodes": ["paragraph"]], "to": "terminal"],
        ] as [JSONObject])
    func wrongCallbacksAreRefused(parameters: JSONObject) throws {
        var parameters = parameters
        parameters["input"] = says("a")
        #expect(try scratch.reply("render", parameters).errorCode == -32602)
    }

    /// Paragraphs take a shorter way in a compact reply.
    @Test(
        arguments: ["all-nodes", "article", "components", "right-to-left"],
        [["paragraph"], ["paragraph", "bold", "list"]])
    func aCompactReplyHasTheSameHoles(fixture name: String, nodes: [String]) throws {
        let input = try JSONValue(json: Data(contentsOf: URL(filePath: fixture(name + "/input.json"))))
        let replies = try [false, true].map { isCompact in
            let parameters: JSONObject = [
                "input": input, "compact": JSONValue(isCompact),
                "callbacks": ["nodes": JSONValue(nodes.map { JSONValue($0) })],
            ]
            return try #require(try scratch.reply("render", parameters).firstDocument)
        }
        let properties = replies.map { $0["holes"]?.array?.map { $0["node"] } }
        #expect(properties[0] == properties[1])
        #expect(
            Self.defaults(of: replies[0]["output"], in: replies[0])
                == Self.defaults(of: replies[1]["output"], in: replies[1]))
    }

    private static func defaults(of parts: JSONValue?, in document: JSONValue, content: String = "") -> String {
        (parts?.array ?? []).map { part in
            guard let number = part.int ?? part["hole"]?.int else { return part.string ?? "" }
            guard number >= 0, let hole = document["holes"]?.array?[number] else { return content }
            return defaults(
                of: hole["default"], in: document, content: defaults(of: hole["content"], in: document))
        }.joined()
    }

    @Test func inHastARowIsAHoleAmongNodes() throws {
        let parameters: JSONObject = [
            "input": "|h|\n|-|\n|c|", "from": "markdown", "to": "hast", "callbacks": ["nodes": ["table-row"]],
        ]
        let document = try #require(scratch.reply("render", parameters).firstDocument)
        let row = document["holes"]?.array?.last
        #expect(document["output"]?.json.contains(#"{"type":"hole","hole":1}"#) ?? false)
        #expect(row?["default"]?.array?.compactMap { $0["tagName"] } == ["tr"])
        #expect(row?["content"]?.array?.compactMap { $0["tagName"] } == ["td"])
    }
}
