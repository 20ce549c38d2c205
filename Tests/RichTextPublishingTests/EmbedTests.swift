import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

/// How embedded entries look, and what a run says about its configuration.
struct EmbedTests {
    private func run(_ input: JSONValue, _ types: JSONValue = [:], standalone: Bool = false) throws -> (
        text: String, findings: [Finding]
    ) {
        var pipeline = Pipeline(
            format: MarkdownFormat(options: PageOptions(isStandalone: standalone)),
            configuration: try ProjectConfiguration(json: ["contentTypes": types]))
        pipeline.selection.entry = "host"
        var bytes: [UInt8] = []
        let findings = try pipeline.write(source(of: input), to: &bytes)
        return (String(decoding: bytes, as: UTF8.self), findings)
    }

    private func embedding(_ fields: JSONObject, type: String = "item") -> JSONValue {
        collectionJSON(
            [entryJSON("host", type: "post", ["body": field(.embed(entryLink("e")))])],
            includes: [entryJSON("e", type: type, fields)])
    }

    @Test(
        arguments: [
            ("item", false, [:], false), ("post", false, [:], true), ("item", true, [:], true),
            ("item", false, ["url": "/${id}"], true), ("item", false, ["url": "/${id}", "body": "text"], true),
            ("item", true, ["embed": "whole"], false), ("item", false, ["embed": "teaser"], true),
            ("item", true, ["collapse": true], false),
        ] as [(String, Bool, JSONValue, Bool)])
    func aPageIsATeaserAndAComponentIsWhole(type: String, hasSlug: Bool, settings: JSONValue, isTeaser: Bool)
        throws
    {
        var fields: JSONObject = [
            "title": "Tides",
            "text": field(.paragraph([.text(String(repeating: "Start ", count: 50))]), .paragraph(["End"])),
        ]
        if hasSlug { fields["slug"] = "tides" }
        let text = try run(embedding(fields, type: type), ["item": settings]).text
        #expect(text.contains("Tides"))
        #expect(text.contains("Start"))
        #expect(text.contains("End") != isTeaser)
    }

    @Test(
        arguments: [
            (
                ["title": "Tour", "embedUrl": "https://v.test/1", "thumbnailUrl": "https://v.test/1.png"],
                "![](https://v.test/1.png)\n\n[**Tour**](https://v.test/1)\n"
            ),
            (["internalName": "Home button", "label": "Buy", "href": "/shop"], "[**Buy**](/shop)\n"),
            (["internalName": "Home hero", "variant": "Dark", "videoId": "aB3x"], "**Home hero**\n"),
            (["title": "Box", "backgroundColor": "Light blue", "tint": "rgb(1, 2, 3)"], "**Box**\n"),
            (["title": "Tip", "body": "Mind\n\n- the *rocks*"], "**Tip**\n\nMind\n\n- the *rocks*\n"),
            (["title": "Tip", "body": "2 *3* 4"], "**Tip**\n\n2 \\*3\\* 4\n"),
        ] as [(JSONObject, String)])
    func fieldsAreUsedForWhatTheyAre(fields: JSONObject, expected: String) throws {
        #expect(try run(embedding(fields)).text == expected)
    }

    @Test(arguments: [("markdown", "**care**"), ("multipleLine", "\\*\\*care\\*\\*")])
    func theModelSaysWhichTextsAreMarkdown(widget: String, expected: String) throws {
        let editor: JSONValue = [
            "sys": ["contentType": linkJSON("ContentType", "tip")],
            "controls": [["fieldId": "body", "widgetId": JSONValue(widget)]],
        ]
        let entries = [
            exported("host", ["body": field(.embed(entryLink("e")))]),
            exported("e", type: "tip", ["title": "T", "body": "**care**"]),
        ]
        let space = exportJSON(
            types: [contentTypeJSON("tip", ["title": "Symbol", "body": "Text"])], entries,
            more: ["editorInterfaces": [editor]])
        #expect(try run(space).text == "**T**\n\n\(expected)\n")
    }

    @Test(
        arguments: [
            (["title": "titel"], "did you mean title?"), (["url": "/${slgu}"], "\"slgu\""),
            (["html": "<div><b>${title}</b>"], "leaves <div> open"),
            (["html": "<p>${title}<br><img src='a'><x-y/><script>a<b</script>"], nil),
            (["markdown": "<https://a.test> {{< x >}} `<b>`"], nil),
            (["markdown": "`${title}`"], nil),
        ] as [(JSONValue, String?)])
    func warnsOfAFaultyConfiguration(settings: JSONValue, warning: String?) throws {
        let messages = try run(embedding(["title": "{{ T }}"]), ["item": settings]).findings.map(\.message)
        #expect(
            warning.map { messages.count == 1 && messages[0].contains($0) } ?? messages.isEmpty, "\(messages)")
    }

    @Test(arguments: [
        ("BlogPost", "blog-post"), ("ContentTypeLocation", "location"), ("ContentType3DModel", "3d_model"),
    ])
    func aGraphQLNameAnswersToItsID(name: String, id: String) throws {
        let target: JSONValue = ["__typename": JSONValue(name), "sys": ["id": "e"], "title": "T"]
        let body: JSONValue = [
            "json": field(.embed(entryLink("e"))), "links": ["entries": ["block": [target]]],
        ]
        let response: JSONValue = [
            "data": ["item": ["__typename": JSONValue(name), "sys": ["id": "host"], "body": body]]
        ]
        #expect(try source(of: response).select(contentType: id).count == 1)
        #expect(try run(response, JSONValue([id: ["url": "/${id}"]] as JSONObject)).text == "[**T**](/e)\n")
    }

    @Test func aRendererDoesNotKeepALabelFromAnEarlierRender() throws {
        var renderer = RichTextRenderer<MarkdownTarget>()
        ProjectConfiguration().install(in: &renderer)
        let offer = Resource(
            .entry, id: "offer", contentType: "offer",
            fields: ["heading": "Boats", "url": "/boats", "buttonText": linkJSON("Entry", "words")])
        let outputs = ["Soon", "Hire one"].map { label in
            let words = Resource(.entry, id: "words", contentType: "words", fields: ["text": JSONValue(label)])
            let document = RichTextDocument([.embed(entryLink("offer"))])
            return renderer.render(document, resources: ResourceSet([offer, words])).output
        }
        #expect(outputs[0].contains("Soon"))
        #expect(outputs[1] == outputs[0].replacing("Soon", with: "Hire one"))
    }

    @Test func aNumberStaysOneInYAML() throws {
        let text = try run(
            entryJSON("host", ["tiny": 1e-7, "list": [["n": 1e30]], "body": says("a")]), standalone: true
        ).text
        #expect(text.contains("tiny: 1.0e-07\nlist:\n  - {\"n\":1.0e+30}\n"))
    }
}
