import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

struct ConfigurationTests {
    private func render<Target: RenderTarget>(
        _ target: Target, _ settings: JSONValue, _ fields: JSONObject, inline: Bool = false
    ) throws -> Rendering<String> {
        var renderer = RichTextRenderer(target: target)
        try ProjectConfiguration(json: ["contentTypes": ["item": settings]]).install(in: &renderer)
        let link = ResourceLink(Resource(.entry, id: "i", contentType: "item", fields: fields))
        return renderer.render(RichTextDocument([inline ? .paragraph([.inlineEmbed(link)]) : .embed(link)]))
    }

    @Test func buildsCardsCodeAndCallouts() throws {
        let product = try render(
            HTMLTarget(), ["title": "label", "fields": ["unitPrice"], "float": "left", "width": 20],
            ["name": "no", "label": "Oar", "unitPrice": 9.5]
        ).output
        #expect(product.hasPrefix("<div class=\"rt-float rt-left\" style=\"--rt-width: 20ch\">"))
        #expect(product.contains("<strong>Oar</strong></p>\n<p>Unit price: 9.5</p>"))
        #expect(
            try render(
                MarkdownTarget(), ["code": "source", "language": "kind"], ["source": "ls", "kind": "sh"]
            ).output == "```sh\nls\n```\n")
        #expect(
            try render(HTMLTarget(), ["body": "text"], ["text": "# Mind *this*"]).output.contains(
                "<h1>Mind <em>this</em></h1>"))
        #expect(
            try render(HTMLTarget(), ["collapse": true, "body": "text"], ["title": "Why?", "text": "So."])
                .output == "<details>\n<summary>Why?</summary>\n<p>So.</p>\n</details>\n")
        #expect(try render(MarkdownTarget(), ["code": "misspelt"], ["title": "Kept"]).output == "**Kept**\n")
        for inline in [false, true] {
            #expect(
                try render(MarkdownTarget(), ["hide": true], ["title": "Pixel"], inline: inline).output == "")
        }
    }

    @Test func aTemplateWrapsRichText() throws {
        let text = field(.paragraph(["Hot ", .text("<stove>", marks: [.bold])]), .paragraph(["Second"]))
        #expect(
            try render(HTMLTarget(), ["html": "<aside title=\"${text}\">${text}</aside>"], ["text": text])
                .output
                == "<aside title=\"Hot &lt;stove&gt;&#10;Second\">\n<p>Hot <strong>&lt;stove&gt;</strong></p>\n<p>Second</p>\n</aside>\n"
        )
        #expect(
            try render(MarkdownTarget(), ["markdown": ":::note\n${text}\n:::"], ["text": text]).output
                == ":::note\n\nHot **\\<stove>**\n\nSecond\n\n:::\n")
        #expect(
            try render(MarkdownTarget(), ["markdown": "> ${text}"], ["text": text]).output
                == "> Hot &lt;stove>\\\n> Second\n")
    }

    @Test(arguments: [
        ("guides/über", "/blog/guides/%C3%BCber"), ("..", "/blog/%252E%252E"),
        ("a b?#\"", "/blog/a%20b%3F%23%22"), ("../up", "/blog/..%2Fup"),
        ("/about/team/", "/blog/about/team/"), ("//far.test", "/blog/%2F%2Ffar.test"),
    ])
    func aValueStaysInItsPartOfAnAddress(slug: String, address: String) throws {
        #expect(
            try render(
                MarkdownTarget(), ["url": "/blog/${slug}"], ["title": "T", "slug": JSONValue(slug)],
                inline: true
            ).output == "[T](\(address))\n")
    }

    @Test(arguments: [
        ("<b title=\"${v}\">${v}</b>", "\"><i>", "<b title=\"&quot;&gt;&lt;i&gt;\">&quot;&gt;&lt;i&gt;</b>"),
        (
            "<iframe src='https://p.test/${v}'></iframe>", "../x'y",
            "<iframe src='https://p.test/..%2Fx%27y'></iframe>"
        ),
        (
            "<a href=\"${v}\">x</a>", "https://a.test/?a=1&b=\"",
            "<a href=\"https://a.test/?a=1&amp;b=&quot;\">x</a>"
        ),
        ("<a href=\"${v}\">x</a>", " java\tscript:x", "<p>T</p>"),
        ("<p style=\"color: ${v}\"></p>", "a;b", "<p style=\"color: a\\3b b\"></p>"),
    ])
    func valuesStayTextInHTML(template: String, value: String, expected: String) throws {
        #expect(
            try render(HTMLTarget(), ["html": JSONValue(template)], ["title": "T", "v": JSONValue(value)])
                .output == expected + "\n")
    }

    @Test(arguments: [
        ("{{< video ${v} >}}", "a_B-1", "{{< video a_B-1 >}}"),
        ("{{< video \"${v}\" >}}", "a b\" >}}\n#", "{{< video \"a b%22 %3E%7D%7D%0A%23\" >}}"),
        ("**${v}**", "well-known *v1.2*\n<b>", "**well-known \\*v1.2\\*\\\n&lt;b>**"),
        ("[x](${v})", "/a)b", "[x](/a\\)b)"), ("[x](${v})", "data:x", "T"),
        ("```\n${v}\n```", "a\n```\nb", "````\na\n```\nb\n````"),
    ])
    func valuesStayTextInMarkdown(template: String, value: String, expected: String) throws {
        #expect(
            try render(
                MarkdownTarget(), ["markdown": JSONValue(template)], ["title": "T", "v": JSONValue(value)]
            ).output == expected + "\n")
    }

    @Test func anAddressFromATemplatePassesThePolicy() throws {
        let rendering = try render(
            HTMLTarget(), ["url": "${link}"], ["title": "T", "link": "javascript:x"], inline: true)
        #expect(rendering.output == "<p>T</p>\n")
        #expect(rendering.diagnostics.map(\.rule) == [.refusedAddress])
    }

    @Test(
        arguments: [
            (["flaot": "left"], "flaot"), (["float": "up"], "float"), (["width": "wide"], "width"),
            (["fields": [1]], "fields"), (["url": "/${slug"], "url"),
            (["html": "<script>go('${v}')</script>"], "html"), (["html": "<b onclick=\"${v}\">"], "html"),
            (["html": "<b ${v}>"], "html"),
        ] as [(JSONValue, String)])
    func namesTheKeyOfAMistake(settings: JSONValue, key: String) {
        #expect(
            #expect(throws: SettingError.self) {
                try ProjectConfiguration(json: ["contentTypes": ["item": settings]])
            }?.key == "contentTypes.item." + key)
    }
}
