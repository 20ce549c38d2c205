import Foundation
import RichTextModel
import TestSupport
import Testing

struct CommandLineTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.write("hello.json", json: field(.paragraph([.text("Hello", marks: [.bold])])))
        let entries = ["en", "de"].map { locale in
            entryJSON(
                locale, sys: [:],
                ["title": ["en": "Title"], "body": JSONValue([locale: field(.rule)] as JSONObject)])
        }
        try scratch.write("locales.json", json: collectionJSON(entries))
        try scratch.write("gone.json", json: field(.embed(entryLink("gone")), .embed(entryLink("gone"))))
    }

    @Test(arguments: [
        ("richtext hello.json", "**Hello**\n"),
        ("richtext -thtml < hello.json", "<p><strong>Hello</strong></p>\n"),
        ("richtext hello.json -o out.md && cat out.md", "**Hello**\n"),
        ("cat hello.json | FORCE_COLOR=1 richtext", "\u{1B}[1mHello\u{1B}[0m\n"),
        ("FORCE_COLOR=false richtext hello.json", "**Hello**\n"),
        ("echo a > log; richtext hello.json -t text -o /dev/stdout >> log; cat log", "a\nHello\n"),
        ("NO_COLOR=1 FORCE_COLOR=1 richtext hello.json", "**Hello**\n"),
        ("richtext hello.json --to=html --flavor contentful", "<p><b>Hello</b></p>\n"),
        ("richtext hello.json hello.json -t markdown", "**Hello**\n\n---\n\n**Hello**\n"),
        ("printf '```\\nls\\n```' > a.md; richtext a.md", "│ ls\n"),
        (
            "richtext hello.json -t text --jsonl",
            #"{"entry":null,"contentType":null,"field":null,"locale":null,"title":null,"output":"Hello\n"}"#
                + "\n"
        ),
        (
            "richtext $FIXTURES/export/input.json --entry tides --locale de-DE -t text -q | head -n 1",
            "Das Wasser steigt zweimal am Tag.\n"
        ),
        (
            "printf '## A\\n### B\\n## A' | richtext -f markdown -t markdown --toc | head -n 3",
            "- [A](#a)\n  - [B](#b)\n- [A](#a-1)\n"
        ),
        ("echo '![A lighthouse](p1.png)' | richtext -f markdown -t text", "A lighthouse\n"),
        ("richtext --width 40 --standalone validate hello.json --json", "[]\n"),
        ("mkdir ./~; cp hello.json ./~; richtext ./~/hello.json -o '~/a.md'; cat ./~/a.md", "**Hello**\n"),
        ("richtext validate hello.json --json", "[]\n"), ("richtext view hello.json", "**Hello**\n"),
    ])
    func writes(line: String, output: String) throws {
        let result = try scratch.run(line)
        #expect(result.output == output)
        #expect((result.status, result.messages) == (0, ""))
    }

    @Test(
        arguments: [
            ("richtext --widht 9", 2, "did you mean --width?"), ("richtext -w 9 hello.json", 2, "from 10"),
            ("richtext hello.json --entry a --entry b", 2, "--entry can be given only once"),
            (
                "richtext $FIXTURES/export/input.json --standalone -t markdown 2>&1 | grep front >&2", 0,
                "see --out-dir"
            ),
            ("richtext locales.json", 0, "left out 1 entry with rich text only in other locales"),
            ("echo '# Title' | richtext", 1, "looks like Markdown, not JSON; read it with --from markdown"),
            ("richtext gone.json -t text", 0, "doesn't include it (see --with)"),
            (
                "echo '{\"items\":[],\"nextSyncUrl\":\"u\"}' | richtext --strict", 0,
                "the sync has no new rich text"
            ),
            ("richtext hello.json --prune", 2, "--prune goes with --out-dir"),
            ("richtext hello.json --json", 2, "--json goes with list, validate"),
            ("richtext hello.json --to", 2, "needs a value"),
            ("richtext hello.json --watch", 2, "--watch goes with"),
            ("richtext hello.json --out-dir o --name '${slgu}'", 2, "no entry has a value for ${slgu}"),
            ("richtext nothing.json", 1, "can't read nothing.json: No such file"),
            ("echo '{\"a\":1}' | richtext", 1, "no rich text: the input is a JSON object with these keys: a"),
            (
                #"echo '{"sys":{"id":"a","type":"Entry"},"fields":{"n":1}}' | richtext"#, 1,
                "--field NAME renders"
            ),
            (": >none.json; richtext hello.json --config none.json", 1, "none.json: the file is empty"),
            ("richtext $FIXTURES/export/input.json --field summary", 1, "the input has body"),
            ("richtext gone.json --strict", 1, "entry gone is unresolved"),
            ("richtext gone.json", 0, "warning: gone.json: content[0]: entry gone"),
            ("richtext hello.json -o hello.json", 1, "is an input"),
            ("echo Hi > post.md; richtext post.md --out-dir new/..", 1, "is an input"),
            ("richtext hello.json -o no/out.html", 1, "can't write no/out.html"),
            ("echo '{\"theme\":3}' > c; richtext hello.json --config c", 1, "c: theme:"),
        ] as [(String, Int32, String)])
    func saysInOneLine(line: String, status: Int32, message: String) throws {
        let result = try scratch.run(line)
        #expect(result.status == status)
        #expect(result.messages.contains(message), "\(result.messages)")
        #expect(result.messages.lines.count == 2, "\(result.messages)")
    }

    @Test(arguments: [1, 2]) func aLargeDocumentKeepsAllItsJSON(jobs: Int) throws {
        let document = RichTextDocument((0..<4_000).map { .paragraph(["Block \($0)"]) }, data: ["version": 3])
        try scratch.write("large.json", json: JSONValue(document))
        #expect(
            try scratch.run("richtext large.json -t json -j \(jobs)").output == JSONValue(document).json + "\n")
    }

    @Test(arguments: [
        "blockquote", "list-item", "ordered-list", "table", "table-cell", "hyperlink", "paragraph", "mystery",
        "embedded-entry-block",
    ])
    func theDeepestDocumentRendersOnASmallStack(type: String) throws {
        let depth = Limits().nodeDepth - 1
        let nodes =
            String(repeating: #"{"nodeType":"\#(type)","content":["#, count: depth) + #""deep""#
            + String(repeating: "]}", count: depth)
        try scratch.write("deep.json", #"{"nodeType":"document","content":[\#(nodes)]}"#.utf8)
        let kilobytes = shippedProgram == nil ? 2048 : 512
        for format in ["html", "markdown", "terminal", "text", "json"] {
            let result = try scratch.run("ulimit -s \(kilobytes); richtext deep.json -j1 -t \(format)")
            #expect(result.status == 0, "\(format)")
            #expect(result.output.contains("deep"), "\(format)")
        }
    }

    @Test func rendersTheRestAfterABadFileOrLine() throws {
        let result = try scratch.run(
            "echo '{' > bad.json; (cat hello.json; echo; echo oops; cat hello.json) | richtext bad.json - -t text"
        )
        #expect((result.status, result.output) == (1, "Hello\n\nHello\n"))
        #expect(result.messages.contains("bad.json: line 2"))
        #expect(result.messages.contains("standard input: line 2, column 1"))
    }

    @Test func resolvesLinksAgainstOtherFiles() throws {
        try scratch.write("more.json", json: entryJSON("gone", ["title": "Found", "body": field(.rule)]))
        #expect(
            try scratch.run("richtext gone.json --with more.json -t text --strict").output == "Found\nFound\n")
    }

    @Test func listsAndValidates() throws {
        let listed = try JSONValue(
            json: scratch.run("richtext list --json $FIXTURES/export/input.json").output.utf8)
        let second: JSONValue = [
            "entry": "tides", "contentType": "guide", "field": "body", "locale": "de-DE",
            "title": "Gezeiten lesen", "path": "entries[0].fields.body.de-DE", "page": "tides", "draft": false,
            "status": .null,
        ]
        #expect(listed.array?[1] == second)
        let validated = try scratch.run("richtext validate $FIXTURES/broken/input.json")
        #expect(validated.status == 1)
        #expect(validated.output.lines.contains("content[0].content[1]: heading-2 is not allowed in paragraph"))
    }

    @Test func aLongListHasEveryDocumentInOrder() throws {
        let ids = (0..<2_000).map { "entry\($0)" }
        try scratch.write("many.json", json: exportJSON(ids.map { exported($0, ["body": says("a")]) }))
        let listed = try JSONValue(json: scratch.run("richtext list --json many.json").output)
        #expect(listed.array?.map { $0["entry"]?.string } == ids)
        let rows = try scratch.run("richtext list many.json").output.trimmed.lines.dropFirst()
        #expect(rows.map { $0.pieces(separatedBy: " ")[0] } == ids)
    }

    @Test func writesTheSameBytesForAnyNumberOfJobs() throws {
        var writer = RandomDocuments(seed: 1)
        let blocks = writer.document(blocks: 100...100).content
        let documents = [1, 25, 1, 2, 1, 1, 3, 1].map {
            RichTextDocument(Array(repeatElement(blocks, count: $0).joined())).json
        }
        try scratch.write("many.json", documents.joined(separator: "\n").utf8)
        let outputs = try ["many.json -j1", "many.json -j4", "-j3 < <(cat many.json)"].map {
            try scratch.run("richtext -t html \($0)").output
        }
        #expect(Set(outputs).count == 1)
        #expect(outputs[0].utf8.count > 500_000)
    }

    @Test func aLongStreamIsReadInPartsThatKeepTheirLineNumbers() throws {
        try scratch.write(
            "line.json", (field(.paragraph([.text(String(repeating: "x", count: 1 << 20))])).json + "\n").utf8)
        let result = try scratch.run(
            "(for _ in $(seq 14); do cat line.json; done; echo '{oops}'; cat hello.json) | richtext -t text | grep -c ."
        )
        #expect(result.output == "15\n")
        #expect(result.messages.hasPrefix("richtext: line 15, column 2"))
    }

    @Test func answersALineBeforeTheInputEnds() throws {
        let line =
            "(cat hello.json; echo; \(waiting(until: "test -s out")); cp out early) | richtext --jsonl -t text > out; cat early"
        #expect(try scratch.run(line).output.contains("Hello"))
    }

    @Test func theHelpManualAndCompletionsNameEveryOption() throws {
        let help = try scratch.run("richtext --help").output
        let options = help.matches(of: /\n +(?:-\w, )?--([a-z-]+)/).map { String($0.1) }
        #expect(options.count > 30)
        #expect(help.lines.allSatisfy { $0.count <= 80 })
        for call in ["--man | tr -d '\\\\'", "--completions bash", "--completions zsh", "--completions fish"] {
            #expect(options.allSatisfy(try scratch.run("richtext " + call).output.contains))
        }
        let page = try String(contentsOf: repository.appending(path: "docs/command-line.md"), encoding: .utf8)
        #expect(options.filter { !page.contains("--" + $0) } == [])
        #expect(
            try scratch.run(
                "eval \"$(richtext --completions bash)\"; COMP_WORDS=(richtext --to ht) COMP_CWORD=2; _richtext; echo $COMPREPLY"
            ).output == "html\n")
    }

    @Test func foldsRepeatsAndNamesEveryEntryWithABrokenLink() throws {
        let body = field(.paragraph([.text("a", marks: [.custom("glow")])]), .embed(entryLink("gone")))
        try scratch.write("space.json", json: exportJSON((1...50).map { exported("e\($0)", ["body": body]) }))
        let lines = try scratch.run("richtext space.json -t text").messages.lines
        #expect(lines.count == 3)
        #expect(lines[0].hasSuffix("[50 times, also in e2, e3, e4, e5, e6, …]"))
        #expect(lines[1].hasSuffix("also in " + (2...50).map { "e\($0)" }.joined(separator: ", ") + "]"))
    }

    @Test func validateFailsOnTheModelAndThroughAClosedPipe() throws {
        try scratch.write(
            "space.json", json: exportJSON((1...3_000).map { exported("e\($0)", ["body": "words"]) }))
        let result = try scratch.run("set -o pipefail; richtext validate space.json | head -n 1")
        #expect(result.status == 1)
        #expect(result.output.hasPrefix("space.json: e1.body.en: the value must be a rich text document"))
    }
}

struct LargeInputTests {
    /// The program starts itself again for such a file.
    @Test func aLargeFileKeepsItsOptionsAndStandardInput() throws {
        let scratch = try Scratch()
        try scratch.write("large.json", (says("First").json + String(repeating: " ", count: 17 << 20)).utf8)
        try scratch.write("small.json", json: says("Second"))
        let output = try scratch.run("cat small.json | richtext large.json - --to text").output
        #expect(output.contains("First"))
        #expect(output.contains("Second"))
    }
}
