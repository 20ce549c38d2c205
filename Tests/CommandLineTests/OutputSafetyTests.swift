import Foundation
import RichTextModel
import TestSupport
import Testing

struct OutputSafetyTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.write(
            "large.json",
            json: JSONValue(
                RichTextDocument(
                    Array(repeating: .paragraph([.text(String(repeating: "word ", count: 200))]), count: 4_000))
            ))
        try scratch.write("old.html", "old".utf8)
    }

    private func expectNothingChanged() throws {
        #expect(try scratch.read("old.html") == "old")
        #expect(try scratch.files().filter { $0.hasSuffix(".tmp") } == [])
    }

    @Test func aClosedPipeEndsItQuietly() throws {
        let result = try scratch.run("set -o pipefail; richtext large.json -t html | head -c 3")
        #expect((result.status, result.output, result.messages) == (0, "<p>", ""))
    }

    @Test(arguments: [
        "ulimit -f 100; richtext large.json -o old.html", "echo '{' | richtext large.json - -o old.html",
    ])
    func aFailedRunLeavesTheOldFile(line: String) throws {
        #expect(try scratch.run(line).status == 1)
        try expectNothingChanged()
    }

    @Test func anInterruptedRunLeavesTheOldFile() throws {
        let line =
            "mkfifo pipe; exec 3<>pipe; richtext -o old.html < pipe & \(waiting(until: "ls .*.tmp >/dev/null 2>&1")); kill $!; wait $!"
        #expect(try scratch.run(line).status == 128 + SIGTERM)
        try expectNothingChanged()
    }

    @Test func aFileThatShrinksIsAnErrorAndNoCrash() throws {
        let result = try scratch.run(
            "set -o pipefail; richtext large.json -t html | (head -c 1; : > large.json; cat) > /dev/null")
        #expect(
            (result.status, result.messages) == (1, "richtext: large.json changed while it was being read\n"))
    }

    @Test func watchWritesAgainAfterARename() throws {
        try scratch.write("one.json", json: field(.paragraph(["one"])))
        try scratch.write("two.json", json: field(.paragraph(["two"])))
        try scratch.run(
            "richtext one.json --watch -o old.html & \(waiting(until: "grep -q one old.html")); mv two.json one.json; \(waiting(until: "grep -q two old.html")); kill $!"
        )
        #expect(try scratch.read("old.html") == "<p>two</p>\n")
    }

    /// Puts one hostile string in every place that content has, and looks for its effects in every output.
    @Test func textStaysText() throws {
        let text =
            "\"'><script>go()</script> ](javascript:go) ![i](x) **b** {{< x >}}\u{1B}]0;t\u{7}\u{9B}2J\u{202E}\n---\n# h\nkey: ../../up"
        let value = JSONValue(text)
        let file: JSONValue = [
            "url": JSONValue("//h.test/" + text), "fileName": value, "contentType": "image/png",
        ]
        let assets: [JSONValue] = ["image/png", "video/mp4", "text/csv"].map { type in
            [
                "sys": ["type": "Asset", "id": JSONValue(type), "locale": "en-US"],
                "fields": [
                    "title": value, "description": value,
                    "file": ["url": file["url"] ?? .null, "fileName": value, "contentType": JSONValue(type)],
                ],
            ]
        }
        let fields: JSONObject = [
            "title": value, "slug": value, "summary": value, "url": JSONValue("https://h.test/" + text),
            "photo": linkJSON("Asset", "image/png"), text: value,
        ]
        let linked = [
            entryJSON("card", type: text, fields),
            entryJSON("code", ["title": value, "code": "x", "language": value]),
            entryJSON("raw", type: "raw", fields),
        ]
        let inline: [RichTextNode] = [
            .text(text, marks: [.custom(text)]), .link(to: text, [.text(text)]),
            .inlineEmbed(entryLink("card")), .link(to: ResourceLink(.asset, id: "text/csv"), ["l"]),
        ]
        let body = RichTextDocument(
            [
                .heading(level: 2, inline), .table(header: inline, rows: [inline]),
                .unknown(UnknownNode(nodeType: text, inline)),
            ]
                + ["card", "code", "raw", text].map { .embed(entryLink($0)) }
                + ["image/png", "video/mp4", "text/csv"].map { .embed(ResourceLink(.asset, id: $0)) })
        try scratch.write(
            "in.json",
            json: collectionJSON(
                [
                    entryJSON(
                        text + "1", type: text, sys: ["locale": value],
                        JSONObject(Array(fields) + [("body", JSONValue(body))]))
                ], includes: linked + assets))
        try scratch.write(
            "config.json",
            json: [
                "contentTypes": [
                    "raw": [
                        "html": "<b title='${title}'>${title}</b>",
                        "markdown": "*${title}*\n\n<div>${title}</div>",
                    ]
                ]
            ])

        func output(_ arguments: String) throws -> String {
            let result = try scratch.run("richtext \(arguments) in.json --config config.json")
            #expect(
                (result.output + result.messages).unicodeScalars.allSatisfy {
                    !"\u{1B}\u{7}\u{9B}".unicodeScalars.contains($0)
                }, "\(arguments)")
            // In files, the controls for direction are part of right-to-left text.
            #expect(
                !(result.messages + (arguments.hasPrefix("-t") ? "" : result.output)).unicodeScalars.contains(
                    "\u{202E}"))
            #expect(result.messages.lines.dropLast().allSatisfy { $0.hasPrefix("richtext: ") })
            return result.output
        }
        for arguments in [
            "", "-t text", "-t json", "-t html --jsonl", "list", "validate", "--field nothing", "--locale xx",
        ] { _ = try output(arguments) }
        let page = try output("-t html --standalone --toc")
        #expect(page.contains("&lt;script&gt;"))
        #expect(!page.contains("<script"))
        #expect(!page.contains("=\"javascript"))

        try scratch.write("out.md", output("-t markdown --standalone --toc").utf8)
        #expect(try scratch.read("out.md").lines.count { $0 == "---" } == 2)
        var types: [String] = []
        try RichTextDocument(json: scratch.run("richtext out.md -t json").output.utf8).walk { node in
            types.append(node.nodeType)
            if case .hyperlink(let link) = node {
                #expect(!link.uri.hasPrefix("javascript"))
                #expect(link.uri != "x")
            }
        }
        #expect(types.count { $0.hasPrefix("heading") } == 1)
        #expect(!types.contains("hr"))
        #expect(try scratch.run("richtext out.md -t json").messages.contains("<script>") == false)

        _ = try output("--out-dir site --name '${contentType}/${slug}'")
        #expect(try scratch.files(in: "site").map { $0.pieces(separatedBy: "/").count } == [2])
    }
}

/// A site whose run was killed belongs to the next run, and not to the user.
struct KilledSiteTests {
    @Test(arguments: ["KILL", "TERM"]) func theNextRunReplacesAndPrunesItsPages(signal: String) throws {
        let scratch = try Scratch()
        func space(saying words: String, count: Int) -> JSONValue {
            exportJSON((0..<count).map { exported("e\($0)", ["slug": "e\($0)", "body": says(words)]) })
        }
        try scratch.write("many.json", json: space(saying: "Halfway", count: 2_000))
        try scratch.write("one.json", json: space(saying: "Finished", count: 1))
        try scratch.run(
            """
            richtext many.json --site html --out-dir out --jobs 1 &
            until [ -e out/page/e1.html ] || ! kill -0 $!; do :; done
            kill -\(signal) $!; wait
            """)
        try #require(try scratch.read("out/page/e1.html").contains("Halfway"))

        let run = try scratch.run("richtext one.json --site html --out-dir out --prune --strict")
        #expect(run.status == 0, "\(run.messages)")
        #expect(try scratch.read("out/page/e0.html").contains("Finished"))
        #expect(try scratch.run("grep -rl Halfway out").output == "")
    }
}
