import Foundation
import RichTextModel
import TestSupport
import Testing

extension Scratch {
    /// The replies of one `richtext rpc` to these lines.
    func replies(to lines: [String], options: String = "") throws -> [JSONValue] {
        try write("requests", lines.joined(separator: "\n").utf8)
        let output = try run("richtext rpc \(options) < requests").output
        return try output.split(separator: "\n").map { try JSONValue(json: String($0)) }
    }

    func reply(_ method: String = "render", _ parameters: JSONObject, options: String = "") throws -> JSONValue
    {
        try #require(replies(to: [request(method, parameters)], options: options).first)
    }
}

func request(_ method: String, _ parameters: JSONObject, id: JSONValue = 1) -> String {
    JSONValue(
        ["jsonrpc": "2.0", "id": id, "method": JSONValue(method), "params": JSONValue(parameters)] as JSONObject
    ).json
}

extension JSONValue {
    var firstDocument: JSONValue? { self["result"]?["documents"]?.array?.first }
    var errorCode: Int? { self["error"]?["code"]?.int }
    var rules: [String] {
        ((self["result"] ?? self["error"]?["data"])?["findings"]?.array ?? []).compactMap { $0["rule"]?.string }
    }
}

struct RPCTests {
    private let scratch: Scratch
    private let hello: JSONValue = says("Hello")

    init() throws { scratch = try Scratch() }

    private func json(fixture path: String) throws -> JSONValue {
        try JSONValue(json: Data(contentsOf: URL(filePath: fixture(path))))
    }

    @Test(arguments: ["html", "markdown", "text", "terminal"], ["all-nodes", "article"])
    func theOutputIsTheCommands(format: String, name: String) throws {
        let reply = try scratch.reply(
            "render", ["input": json(fixture: name + "/input.json"), "to": JSONValue(format)])
        let command = try scratch.run(#"richtext "$FIXTURES/\#(name)/input.json" --to \#(format)"#)
        #expect(reply.firstDocument?["output"]?.string == command.output)
    }

    @Test func aPageOfComponentsIsOneDocument() throws {
        let reply = try scratch.reply(
            "render", ["entry": "home"], options: #""$FIXTURES/components/input.json" --drafts"#)
        let command = try scratch.run(
            #"richtext "$FIXTURES/components/input.json" --entry home --to html --drafts"#)
        #expect(reply["result"]?["documents"]?.array?.map { $0["output"]?.string } == [command.output])
    }

    @Test func htmlBecomesRichText() throws {
        let reply = try scratch.reply("render", ["input": "<p>Hello</p>", "from": "html", "to": "json"])
        #expect(reply.firstDocument?["output"] == hello)
    }

    @Test func passagesAreDocuments() throws {
        let reply = try scratch.reply(
            "render", ["input": "# A\n\none\n\n# B\n\ntwo", "from": "markdown", "chunks": 100])
        #expect(reply["result"]?["documents"]?.array?.map { $0["anchor"] } == ["a", "b"])
    }

    @Test func anOptionAtTheStartIsADefault() throws {
        let lines = [request("render", ["input": hello]), request("render", ["input": hello, "to": "html"])]
        let outputs = try scratch.replies(to: lines, options: "--to text").map { $0.firstDocument?["output"] }
        #expect(outputs == ["Hello\n", "<p>Hello</p>\n"])
    }

    @Test func aLaterNullCancelsAnOption() throws {
        let reply = try scratch.reply("render", ["input": hello, "to": "text", "to": .null])
        #expect(reply.firstDocument?["output"] == "<p>Hello</p>\n")
    }

    @Test func aBrokenLinkHasItsTargetAsData() throws {
        let reply = try scratch.reply("render", ["input": field(.embed(entryLink("gone")))])
        #expect(reply["result"]?["findings"]?.array?.first?["target"] == ["kind": "entry", "id": "gone"])
    }

    @Test func validateAndCheckAnswerWithFindings() throws {
        let invalid = field(.text("outside a paragraph"))
        #expect(try scratch.reply("validate", ["input": invalid]).rules.contains("schema"))
        let markdown: JSONObject = ["input": "[here](#nowhere)", "from": "markdown"]
        #expect(try scratch.reply("check", markdown).rules == ["broken-anchor"])
    }

    @Test func versionNamesTheProtocol() throws {
        #expect(try scratch.reply("version", [:])["result"]?["protocol"] == 1)
    }

    @Test(
        arguments: [
            (["input": ["a": 1]], 1), (["input": "{\"nodeType\":"], 1),
            (["input": says("a"), "entry": "none"], 2), (["input": collectionJSON([])], 2),
            (["input": ["data": ["postCollection": ["items": []]]]], 2),
            (["input": field(.embed(entryLink("gone"))), "strict": true], 4),
            (["input": says("a"), "to": "pdf"], -32602), (["input": says("a"), "toc": "yes"], -32602),
            (["input": says("a"), "from": "markdown"], -32602), ([:], -32602),
            (["input": says("a"), "output": "x"], -32602), (["input": says("a"), "with": "x"], -32602),
            (["input": says("a"), "config": "x"], -32602), (["input": says("a"), "theme": "x"], -32602),
            (["input": says("a"), "templates": "x"], -32602),
            (["input": says("a"), "fetch-images": true], -32602),
        ] as [(JSONObject, Int)])
    func eachFailureHasItsCode(parameters: JSONObject, code: Int) throws {
        #expect(try scratch.reply("render", parameters).errorCode == code)
    }

    @Test func everyRequestGetsOneReplyInAnyOrderOfBadLines() throws {
        let deep =
            #"{"jsonrpc":"2.0","method":"render","params":{"input":"# + String(repeating: "[", count: 5000)
        let cases: [(line: String, id: JSONValue?, code: Int?)] = [
            (request("render", ["input": hello], id: "a") + "\r", "a", nil),
            (#"{"jsonrpc":"2.0","id":2,"method":"#, .null, -32700),
            (String(repeating: "[", count: 100_000), .null, -32700),
            (deep + String(repeating: "]", count: 5000) + #"},"id":"deep"}"#, "deep", 1),
            ("[]", .null, -32600), ("7", .null, -32600), (#"{"id":3,"method":"version"}"#, 3, -32600),
            (#"{"jsonrpc":"2.0","id":{},"method":"version"}"#, .null, -32600),
            (#"{"jsonrpc":"2.0","id":null,"method":"version"}"#, .null, nil),
            (request("nap", [:], id: 4), 4, -32601),
            (#"{"jsonrpc":"2.0","params":{},"x":{},"method":"version","id":5}"#, 5, -32600),
            (#"{"jsonrpc":"2.0","params":{},"params":{},"method":"version","id":6}"#, 6, -32600),
            (#"{"jsonrpc":"2.0","method":"nap"}"#, nil, nil),
            (#"[{"jsonrpc":"2.0","method":"version"}]"#, nil, nil),
            (" ", nil, nil),
        ]
        var generator = SeededGenerator(seed: 3)
        let sent = (0..<5).flatMap { _ in cases.shuffled(using: &generator) }
        let replies = try scratch.replies(to: sent.map(\.line))
        let answered = sent.filter { $0.id != nil }
        #expect(replies.map { $0["id"] } == answered.map(\.id))
        #expect(replies.map(\.errorCode) == answered.map(\.code))
    }

    @Test func aBatchGetsOneArray() throws {
        let members = [
            request("version", [:], id: 1), #"{"jsonrpc":"2.0","method":"version"}"#, "1",
            request("nap", [:], id: 2),
        ]
        let replies = try scratch.replies(to: ["[" + members.joined(separator: ",") + "]"])
        #expect(replies.map { $0.array?.map(\.errorCode) } == [[nil, -32600, -32601]])
    }

    @Test func aServedSpaceWithholdsItsDrafts() throws {
        let draft = exported(
            "draft", sys: ["publishedVersion": .null], ["slug": "soon", "body": says("Secret")])
        try scratch.write(
            "space.json", json: exportJSON([draft, exported("live", ["slug": "now", "body": hello])]))
        #expect(try scratch.reply("render", ["entry": "now"], options: "space.json").errorCode == nil)
        #expect(try scratch.reply("render", ["entry": "soon"], options: "space.json").errorCode == 2)
        #expect(try scratch.reply("render", ["entry": "soon"], options: "space.json --drafts").errorCode == nil)
    }

    @Test func oneRequestLeavesNothingForTheNext() throws {
        try scratch.write("more.json", json: collectionJSON([entryJSON("known", ["title": "Known"])]))
        let embeds = field(.embed(entryLink("known")), .embed(entryLink("once")))
        let first = collectionJSON(
            [entryJSON("a", ["body": embeds])], includes: [entryJSON("once", ["title": "Once"])])
        let lines = [first, embeds].map { request("render", ["input": $0, "to": "text"]) }
        let outputs = try scratch.replies(to: lines, options: "--with more.json").map {
            $0.firstDocument?["output"]
        }
        #expect(outputs == ["Known\nOnce\n", "Known\n"])
    }

    @Test func aMistakeInATemplateFailsOnlyItsRequest() throws {
        try scratch.write("t/nodes/heading.html", "\n{{ 1 | divided_by: 0 }}".utf8)
        let lines = [field(.heading(level: 1, [.text("a")])), hello].map { request("render", ["input": $0]) }
        let replies = try scratch.replies(to: lines, options: "--templates t")
        #expect(replies.map(\.errorCode) == [3, nil])
        #expect(replies[0]["error"]?["data"]?["findings"]?.array?.first?["line"] == 2)
    }

    @Test func aFileThatCannotBeUsedEndsItAtTheStart() throws {
        #expect(try scratch.run("richtext rpc missing.json < /dev/null").status == 1)
    }

}
