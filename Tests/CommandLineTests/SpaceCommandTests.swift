import RichTextModel
import TestSupport
import Testing

struct SpaceCommandTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func checkFailsUnlessTheRuleIsOff() throws {
        try scratch.write(
            "a.json",
            json: exportJSON([
                exported(
                    "a", ["title": "Tides", "body": field(.paragraph(["See ", .link(to: "#ebb", ["this"])]))])
            ]))
        try scratch.write("config.json", json: ["check": ["broken-anchor": false]])
        let result = try scratch.run("richtext check a.json")
        #expect(result.status == 1)
        #expect(
            result.output
                == "Tides (entry a)\n  body · en\n    broken-anchor: no heading on the page has the anchor #ebb\n      See [this]\n\n1 finding: 1 broken-anchor\n"
        )
        #expect(try scratch.run("richtext check a.json --config config.json").status == 0)
        #expect(try scratch.run("richtext check a.json --config config.json --entry typo").status == 1)
    }

    @Test func diffExitsAsDiffDoes() throws {
        try scratch.write("a.json", json: says("Calm"))
        let result = try scratch.run(
            "echo Calm >b.md; echo Rough >c.md; for f in b.md c.md missing.md; do richtext diff a.json $f; echo $?; done"
        )
        #expect(result.output == "0\n  ~ [-Calm-]{+Rough+}\n1\n2\n")
    }

    @Test func importsAnotherCMSWithItsBlocks() throws {
        let body: JSONValue = [
            ["_type": "block", "children": [["text": "High"]]], ["_type": "tip", "text": "Wait"],
        ]
        try scratch.write("posts.json", json: [["_id": "p", "title": "Tides", "tags": "x", "body": body]])
        let file = try JSONValue(
            json: scratch.run("richtext import posts.json --content-type post --create-model").output)
        #expect(file["contentTypes"]?.array?.map { $0["sys"]?["id"] } == ["post", "tip"])
        #expect(
            file["entries"]?.array?.map { $0["fields"]?["title"] ?? $0["fields"]?["text"] } == [
                ["en-US": "Tides"], ["en-US": "Wait"],
            ])
    }

    @Test func importLeavesJSONAloneBesideMarkdown() throws {
        #expect(
            try scratch.run(
                "mkdir in; echo Text >in/a.md; echo '// not JSON' >in/tool.json; richtext import in --content-type post"
            ).status == 0)
    }

    @Test func passagesLeaveDraftsOut() throws {
        let published = try scratch.run("richtext $FIXTURES/export/input.json --chunks 500")
        let all = try scratch.run("richtext $FIXTURES/export/input.json --chunks 500 --drafts")
        #expect(published.output.contains("twice a day"))
        #expect(!published.output.contains("Not yet"))
        #expect(published.messages.contains("withheld 2"))
        #expect(all.output.contains("Not yet"))
    }

    /// A stand-in for curl, which notes how it was called.
    @Test func pullKeepsTheTokenOutOfArguments() throws {
        let script =
            #"echo "$*" >>arguments; cat >input; printf 'HTTP/1.1 200 OK\r\n\r\n{"items":[],"nextSyncUrl":"?sync_token=t"}'"#
        try scratch.write(program: "curl", script)
        let result = try scratch.run(
            "PATH=$PWD:$PATH CONTENTFUL_ACCESS_TOKEN=secret richtext pull --space s --host http://127.0.0.1:9 -o s.json"
        )
        #expect(result.messages == "richtext: s.json has 0 entries and 0 assets\n")
        #expect(
            try scratch.read("input").lines.sorted() == [
                "", "Authorization: Bearer secret", "X-Contentful-Locale-Based-Publishing: true",
            ])
        #expect(try !scratch.read("arguments").contains("secret"))
    }

    @Test func pullDoesNotReplaceAnExport() throws {
        let result = try scratch.run(
            #"cp "$FIXTURES/export/input.json" s.json; CONTENTFUL_ACCESS_TOKEN=t richtext pull --space s --host http://127.0.0.1:9 -o s.json"#
        )
        #expect(result.status == 1)
        #expect(result.messages.contains("s.json is an export"))
    }

    @Test(arguments: [
        (true, "--space-id abc --environment-id staging"), (false, "--environment-id ENVIRONMENT_ID"),
    ])
    func thePrintedCommandNamesTheEnvironmentOfTheContentTypes(isKnown: Bool, words: String) throws {
        var type = pageType.object ?? [:]
        if isKnown {
            type["sys"] = [
                "id": "page", "type": "ContentType", "space": linkJSON("Space", "abc"),
                "environment": linkJSON("Environment", "staging"),
            ]
        }
        try scratch.write("s.json", json: exportJSON(types: [JSONValue(type)], []))
        let result = try scratch.run("echo Words >a.md; richtext import a.md --with s.json --content-type page")
        #expect(result.messages.contains(words))
    }

    @Test func anAddressIsNoFile() throws {
        #expect(
            try scratch.run("richtext 'https://127.0.0.1/a?access_token=secret'").messages.hasPrefix(
                "richtext: https://127.0.0.1/a is an address"))
    }
}

/// `import` says how to make a new entry of a copied file.
struct CopiedFileTests {
    @Test func followingTheAdviceGivesANewEntryWithNoWarning() throws {
        let scratch = try Scratch()
        try scratch.run(
            """
            cp $FIXTURES/blog/input.json space.json
            richtext space.json --flavor lossless --out-dir edit
            sed 's/Knots/Hitches/; s/slug: .*/slug: hitches/' edit/knots.md > edit/hitches.md
            """)
        let refused = try scratch.run("richtext import edit --with space.json")
        #expect(refused.messages.contains("take id, version and checksums out of the copy"))

        let run = try scratch.run(
            """
            grep -vE '^(id|version|checksums):' edit/hitches.md > copy && mv copy edit/hitches.md
            richtext import edit --with space.json --flavor lossless --strict
            """)
        try #require(run.status == 0, "\(run.messages)")
        #expect(run.messages.contains("1 new, 0 changed"))
    }
}
