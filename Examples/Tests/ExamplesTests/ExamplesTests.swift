import Foundation
import RichTextAttributed
import RichTextModel
import RichTextRender
import Testing

@testable import Examples

private func entry(_ type: String, _ fields: JSONObject) -> ResourceLink {
    ResourceLink(Resource(.entry, id: type, contentType: type, fields: fields))
}

struct ExamplesTests {
    @Test func gettingStarted() throws {
        let response: JSONValue = [
            "items": [
                ["sys": ["type": "Entry", "id": "post"], "fields": ["body": JSONValue(welcome("you"))]]
            ],
            "includes": [
                "Entry": [["sys": ["type": "Entry", "id": "lantern"], "fields": ["title": "Lantern"]]]
            ],
        ]
        #expect(
            try renderResponse(Array(response.json.utf8)) == [
                """
                <h2>Welcome</h2>
                <p>Hello, <strong>you</strong>. Read <a href="/start">the guide</a>.</p>
                <div class="rt-card">
                <p class="rt-title"><strong>Lantern</strong></p>
                </div>

                """
            ])
        #expect(
            RichTextRenderer<MarkdownTarget>().render(forNewsletter(welcome("you"))).output
                == "### Welcome\n\nHello, **you**. Read [the guide](/start).\n")
        #expect(rowCounts(of: forNewsletter(welcome("you"))) == [4, 3])
        #expect(
            try fieldValue(from: "![](a.png)", assetIDs: ["a.png": "7"])
                == RichTextDocument([.embed(ResourceLink(.asset, id: "7"))]).json)
    }

    @Test func nodeRenderers() {
        var environment = RenderEnvironment()
        environment[ParagraphClass.self] = "large"
        let document = RichTextDocument([
            .heading(level: 1, ["A"]), .heading(level: 2, ["B"]), .blockquote([.paragraph(["C"])]),
            .paragraph([.text("D", marks: [.custom("highlight"), .bold])]),
        ])
        #expect(
            houseStyle().render(document, environment: environment).output == """
                <header>
                <h1 class="hero">A</h1>
                </header>
                <header>
                <h2>B</h2>
                </header>
                <blockquote>
                <p class="quoted">C</p>
                </blockquote>
                <p class="large"><mark><strong>D</strong></mark></p>

                """)
    }

    @Test func footnotes() {
        var renderer = RichTextRenderer<MarkdownTarget>()
        renderer.addFootnotes()
        let notes = ["At dawn.", "In May."].map {
            RichTextNode.inlineEmbed(entry("footnote", ["text": JSONValue($0)]))
        }
        let document = RichTextDocument([.paragraph(["Herons", notes[0], " and terns", notes[1]])])
        for _ in 0..<2 {
            #expect(
                renderer.render(document).output
                    == "Herons<sup>1</sup> and terns<sup>2</sup>\n\n---\n\n1. At dawn.\n2. In May.\n")
        }
    }

    @Test func providersServeEveryFormat() {
        let text: [RichTextNode] = [
            "Ask ", .inlineEmbed(entry("person", ["handle": "shop"])), " which wick it takes.",
        ]
        let document = RichTextDocument([
            .embed(entry("product", ["name": "Lantern", "price": 48])), .paragraph(text),
        ])
        func output(_ target: some RenderTarget) -> String {
            RichTextRenderer(configuration: shopConfiguration(), target: target).render(document).output
        }
        #expect(
            output(MarkdownTarget())
                == "**Lantern**\n\n€48\n\nAsk [**@shop**](/people/shop) which wick it takes.\n")
        #expect(
            output(TerminalTarget(width: 54)) == """
                Ask **@shop**[1] which wick   ╭──────────────────────╮
                it takes.                     │ Lantern          €48 │
                                              ╰──────────────────────╯
                [1] /people/shop

                """)
        #expect(
            output(HTMLTarget()) == """
                <div class="rt-float rt-right" style="--rt-width: 24ch">
                <div class="rt-card">
                <div class="rt-columns">
                <div class="rt-flexible">
                <p class="rt-title"><strong>Lantern</strong></p>
                </div>
                <div class="rt-natural">
                <p>€48</p>
                </div>
                </div>
                </div>
                </div>
                <p>Ask <a href="/people/shop"><strong>@shop</strong></a> which wick it takes.</p>

                """)
    }

    @Test func aChartTakesTheOfferedWidth() {
        var configuration = RenderingConfiguration()
        configuration.viewProvider = Charts()
        let chart = RichTextNode.embed(
            entry("chart", ["bars": [["label": "May", "value": 2], ["label": "June", "value": 4]]]))
        func output(_ target: some RenderTarget, _ block: RichTextNode) -> String {
            RichTextRenderer(configuration: configuration, target: target).render(RichTextDocument([block]))
                .output
        }
        #expect(output(TerminalTarget(width: 13), chart) == "May  ████\nJune ████████\n")
        #expect(output(TerminalTarget(width: 13), .blockquote([chart])) == "┃ May  ███\n┃ June ██████\n")
        #expect(
            output(MarkdownTarget(), chart)
                == "| Label | Value |\n| ----- | ----- |\n| May   | 2     |\n| June  | 4     |\n")
    }

    @Test func slack() {
        let list = RichTextNode.list(
            ordered: true, items: [[.paragraph(["a < b"]), .list(items: [[.paragraph(["c"])]])]])
        let document = RichTextDocument(
            welcome("you").content + [list, .blockquote([.paragraph(["d\ne"])]), .table(rows: [["f", "g"]])])
        #expect(
            RichTextRenderer<SlackTarget>().render(
                document, resources: Catalogue(names: ["lantern": "Lantern"])
            ).output == """
                *Welcome*

                Hello, *you*. Read </start|the guide>.

                *Lantern*

                1. a &lt; b
                    • c

                > d
                > e

                f · g

                """)
    }

    @Test func serverResolvesAndStreamsManyRequestsAtOnce() async throws {
        let service = PostService(renderer: RichTextRenderer(configuration: shopConfiguration())) { links in
            links.map {
                Data(
                    Resource(.entry, id: $0.id, contentType: "person", fields: ["handle": JSONValue($0.id)])
                        .json.utf8)
            }
        }
        try await withThrowingTaskGroup { group in
            for number in 0..<16 {
                group.addTask {
                    let mention = RichTextNode.paragraph([.inlineEmbed(ResourceLink(.entry, id: "n\(number)"))])
                    let post: JSONValue = [
                        "title": "T",
                        "body": JSONValue(RichTextDocument(Array(repeating: mention, count: 400))),
                    ]
                    var chunks: [String] = []
                    try await service.respond(to: Data(post.json.utf8)) {
                        chunks.append(String(decoding: $0, as: UTF8.self))
                    }
                    let line = "<p><a href=\"/people/n\(number)\"><strong>@n\(number)</strong></a></p>\n"
                    #expect(chunks.count > 1)
                    #expect(chunks.joined() == String(repeating: line, count: 400))
                }
            }
            try await group.waitForAll()
        }
    }

    @Test func aProviderFailsARender() {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.viewProvider = PriceCheck()
        #expect(throws: PriceCheck.NoPrice.self) {
            try renderer.render(RichTextDocument([.embed(entry("product", [:]))])).get()
        }
    }

    @Test func anAppGetsTextAndItsOwnViews() throws {
        let response: JSONValue = [
            "items": [
                ["sys": ["type": "Entry", "id": "post"], "fields": ["body": JSONValue(welcome("you"))]]
            ],
            "includes": [
                "Entry": [
                    try JSONValue(
                        json: Resource(
                            .entry, id: "lantern", contentType: "product",
                            fields: ["name": "Lantern", "price": 9]
                        ).json)
                ]
            ],
        ]
        let segments = try segments(ofResponse: Data(response.json.utf8))
        #expect(String(segments[0].text.characters) == "Welcome\nHello, you. Read the guide.")
        #expect(segments.map { ($0.embed?.view as? ProductCard)?.product.price } == [nil, 9])
        #expect(RichTextRenderer<KeyPhrases>().renderValue(welcome("you")).output == ["you"])
    }

    @Test func aWebsiteGetsItsClasses() {
        var renderer = tailwindRenderer()
        trackLinks(in: &renderer)
        #expect(
            renderer.render(welcome("you")).output.contains(
                #"<a href="/start" class="text-sky-700 underline" data-words="the guide">"#))
        let asset = Resource(.asset, id: "a", fields: ["url": "//images.ctfassets.net/a.png"])
        #expect(thumbnail(of: asset) == "https://images.ctfassets.net/a.png?w=320&h=320&fit=fill&fm=avif")
    }

    @Test func aNodeOfOnesOwnHasItsData() throws {
        func page(_ data: JSONObject) throws -> String {
            let notice = UnknownNode(nodeType: "notice", [.paragraph(["Ebb"])], data: data)
            return try noticeRenderer().render(RichTextDocument([.unknown(notice)])).get()
        }
        #expect(try page(["title": "Tide"]).contains("<summary>Tide</summary>\n<p>Ebb</p>"))
        #expect(throws: DecodingError.self) { try page([:]) }
    }

    @Test func aRequestHasItsOwnValues() throws {
        let html = try page(welcome("you"), campaign: "spring", with: campaignRenderer())
        #expect(html.contains(#"class="text-sky-700 underline" data-campaign="spring">"#))
    }

    @Test func aProviderFollowsLinksAndThrows() throws {
        func text(_ fields: JSONObject) throws -> String {
            let maker = Resource(.entry, id: "yard", fields: ["name": "The yard"])
            let renderer = RichTextRenderer<PlainTextTarget>(configuration: shopConfiguration())
            return try renderer.render(
                RichTextDocument([.embed(entry("product", fields))]), resources: ResourceSet([maker])
            ).get()
        }
        let maker: JSONValue = ["sys": ["type": "Link", "linkType": "Entry", "id": "yard"]]
        #expect(try text(["name": "Oar", "price": 9, "maker": maker]).contains("The yard"))
        #expect(throws: DecodingError.self) { try text(["name": "Oar"]) }
    }

    @Test func anAppGetsBlocks() throws {
        let response: JSONValue = [
            "sys": ["type": "Entry", "id": "post"],
            "fields": ["body": JSONValue(forNewsletter(welcome("you")))],
        ]
        #expect(
            try blocks(ofResponse: Data(response.json.utf8)).map(\.plainText) == [
                "Welcome", "Hello, you. Read the guide.",
            ])
    }
}
