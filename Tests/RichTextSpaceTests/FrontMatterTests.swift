import RichTextImport
import RichTextModel
import RichTextSpace
import Testing

struct FrontMatterTests {
    private func read(_ text: String, with reader: MarkdownReader = MarkdownReader()) -> RichTextSource {
        var collector = SourceCollector()
        collector.read(SourceInput(bytes: text.utf8), as: reader)
        return collector.source
    }

    @Test(arguments: [
        ("---\ntitle: \"Tides\" # was \"Waves\"\n---", #"{"title":"Tides"}"#),
        ("---\ntitle:\u{A0}Tides\n---", #"{"title":"Tides"}"#),
        (
            "---\nv: 1.10\nid: 12345678901234567890\nn: 1.5\n---",
            #"{"v":"1.10","id":"12345678901234567890","n":1.5}"#
        ),
        ("---\nbase: &b {a: 1, c: 1}\n<<: *b\nc: 2\n---", #"{"base":{"a":1,"c":1},"c":2,"a":1}"#),
        ("---\n---", "{}"),
        ("+++\ntitle = \"\"\"\nOne \\\n  two\"\"\"\" # c\n+++", #"{"title":"One two\""}"#),
        ("+++\npath = 'a\\b'\nletter = \"\\u00E9\"\n+++", #"{"path":"a\\b","letter":"é"}"#),
        (
            "+++\nn = 1_000\nhex = 0xFF\nday = 2026-03-01 08:00:00\n+++",
            #"{"n":1000,"hex":255,"day":"2026-03-01 08:00:00"}"#
        ),
        (
            "+++\ntitle = 'A'\n[cover]\ntitle = 'B'\nsize.w = 2\n+++",
            #"{"title":"A","cover":{"title":"B","size":{"w":2}}}"#
        ),
        (
            "+++\n[[menu]]\na = [\n 1, # one\n {b = true},\n]\n[[menu]]\n+++",
            #"{"menu":[{"a":[1,{"b":true}]},{}]}"#
        ),
        ("{\n  \"title\": \"Tides\",\n  \"tags\": [\"sea\"]\n}", #"{"title":"Tides","tags":["sea"]}"#),
    ])
    func isParsed(block: String, json: String) throws {
        let source = read(block + "\n\nWords\n")
        let frontMatter = try #require(source.documents[0].frontMatter)
        #expect(JSONValue(frontMatter.values).json == json)
        #expect(source.documents[0].document.content.plainText == "Words")
        #expect(source.findings == [])
    }

    @Test(arguments: ["---\ntitle: Tides: a guide\ndraft: true\n---", "+++\ntitle = Tides\ndraft = true\n+++"])
    func aFaultIsNamedAndADraftStaysOne(block: String) throws {
        let source = read(block + "\nWords\n")
        #expect(source.findings.map(\.rule) == [.frontMatter])
        #expect(source.findings.map(\.place.line) == [2])
        #expect(source.documents[0].status == .draft)
    }

    @Test(arguments: [
        (#""Tides \"2\"" # was "Waves""#, #"Tides "2""#), ("'It''s' # 'a'", "It's"),
        (">\n  One\n  two", "One two"),
    ])
    func theTitleIsReadAsYAMLMeansIt(written: String, title: String) {
        #expect(
            read("---\ntitle: \(written)\n---\nWords\n", with: MarkdownReader()).documents[0].title == title)
    }

    @Test(arguments: ["{\"port\": 80}\n", "---\nA rule above\n---\n", "{/* a comment */}\n"])
    func otherTextIsMarkdown(text: String) {
        #expect(read(text).documents[0].frontMatter == nil)
    }
}
