import RichTextRender
import TestSupport
import Testing

/// Ordinary Swift in renderers and providers: errors, linked models, and methods that always have an answer.
struct ThrowingTests {
    private struct Broken: Error {}

    private struct Book: Decodable {
        struct Author: Decodable { let name: String }
        let title: String
        let authors: [Author]
    }

    private let document = RichTextDocument([
        .paragraph(["Before"]), .embed(entryLink("book")),
        .paragraph([.inlineEmbed(entryLink("ada")), .link(to: entryLink("book"), ["it"])]),
    ])

    private let resources = ResourceSet([
        Resource(
            .entry, id: "book", contentType: "book",
            fields: ["title": "Tides", "authors": [entryLink("ada").jsonValue, entryLink("gone").jsonValue]]),
        Resource(.entry, id: "ada", contentType: "person", fields: ["name": "Ada"]),
    ])

    private func expectFailure(of renderer: RichTextRenderer<HTMLTarget>) {
        let rendering = renderer.render(document, resources: resources)
        #expect(rendering.output == "")
        #expect(rendering.findings.last?.rule == .renderFailed)
        #expect(throws: Broken.self) { try rendering.get() }
        var sink: [UInt8] = []
        #expect(throws: Broken.self) { try renderer.render(document, resources: resources, into: &sink) }
    }

    @Test func aRendererMayThrow() {
        struct Throwing: NodeRenderer {
            func render(_: EmbedNode, in _: inout RenderContext<HTMLTarget>) throws { throw Broken() }
        }
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.embeddedBlockRenderer = Throwing()
        expectFailure(of: renderer)
    }

    @Test(arguments: [false, true]) func anOverrideMayThrow(insideAnElement: Bool) {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.override(\.embeddedInlineRenderer) { _, context, _ in
            guard insideAnElement else { throw Broken() }
            context.element("b") { _ in throw Broken() }
        }
        expectFailure(of: renderer)
    }

    @Test func providersMayThrow() {
        struct Views: ViewProvider {
            func view(for _: Resource, in _: ProviderContext) throws -> (any BlockView)? { throw Broken() }
        }
        struct Addresses: InlineProvider {
            func address(for _: Resource, in _: ProviderContext) throws -> String? { throw Broken() }
        }
        var withViews = RichTextRenderer<HTMLTarget>()
        withViews.configuration.viewProvider = Views()
        expectFailure(of: withViews)
        var withAddresses = RichTextRenderer<HTMLTarget>()
        withAddresses.configuration.inlineProvider = Addresses()
        expectFailure(of: withAddresses)
    }

    @Test func aValueIsEmptyAfterAFailure() {
        var renderer = RichTextRenderer<TreeTarget>()
        renderer.override(\.embeddedInlineRenderer) { _, _, _ in throw Broken() }
        #expect(renderer.renderValue(document, resources: resources).output.isEmpty)
    }

    @Test func aProviderDecodesALinkedModel() throws {
        struct Books: ViewProvider {
            func view(for entry: Resource, in context: ProviderContext) throws -> (any BlockView)? {
                let book = try entry.decodeFields(as: Book.self, in: context)
                return TextView(book.title + " by " + book.authors.map(\.name).joined())
            }
        }
        var renderer = RichTextRenderer<PlainTextTarget>()
        renderer.configuration.viewProvider = Books()
        let rendering = renderer.render(document, resources: resources)
        #expect(try rendering.get().contains("Tides by Ada"))
        #expect(rendering.diagnostics.map(\.target?.id) == ["gone"])
    }

    @Test func aNodeOfOnesOwnDecodesItsData() throws {
        struct Tip: Decodable { let book: Book }
        var renderer = RichTextRenderer<PlainTextTarget>()
        renderer.override(\.unknownRenderer) { node, context, _ in
            context.render(view: TextView(try node.decodeData(as: Tip.self, in: context).book.title))
        }
        let tip = UnknownNode(nodeType: "tip", data: ["book": entryLink("book").jsonValue])
        #expect(try renderer.render(RichTextDocument([.unknown(tip)]), resources: resources).get() == "Tides\n")
    }

    @Test func aProviderNeedNotReturnAnOptional() throws {
        struct Always: InlineProvider {
            func inlines(for entry: Resource, in _: ProviderContext) -> [RichTextNode] {
                [.text("@" + entry.id)]
            }
            func address(for entry: Resource, in _: ProviderContext) -> String { "/" + entry.id }
        }
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.inlineProvider = Always()
        let html = try renderer.render(document, resources: resources).get()
        #expect(html.hasSuffix("<p>@ada<a href=\"/book\">it</a></p>\n"))
    }

    @Test func renderGivesTheValueOfAValueTarget() {
        let renderer = RichTextRenderer<TreeTarget>()
        #expect(renderer.render(document).output.first?.plainText == "Before")
        var sink: [UInt8] = []
        #expect(throws: (any Error).self) { try renderer.render(document, into: &sink) }
    }

    @Test func aCustomMarkWithAKnownNameIsThatMark() throws {
        #expect(Set([Mark.custom("bold"), .bold]).count == 1)
        #expect(Mark.custom("bolder") != .bold)
        let bold = RichTextDocument([.paragraph([.text("a", marks: [.custom("bold")])])])
        #expect(try RichTextRenderer<HTMLTarget>().render(bold).get() == "<p><strong>a</strong></p>\n")
    }

    @Test func aSourceDocumentTakesALocaleAndCanBeRecorded() throws {
        let found = SourceDocument(document)
        var renderer = RichTextRenderer<PlainTextTarget>()
        renderer.override(\.documentRenderer) { _, context, _ in context.write(context.environment.locale ?? "")
        }
        #expect(try renderer.render(found, locale: "de").get().hasPrefix("de"))
        let page = try RichTextRenderer<TerminalTarget>().record(found, resources: resources).get()
        #expect(page.text.hasPrefix("Before"))
    }

    @Test func settingAFieldKeepsTheMapsOfLocales() throws {
        let json = """
            {"sys": {"id": "a", "type": "Entry"}, "fields": {"title": {"en": "Tide", "de": "Flut"}, "slug": {"en": "t"}}}
            """
        var entry = try Resource(json: json.utf8)
        try #require(entry.holdsAllLocales)
        entry.fields["title"] = "New"
        entry.fields["price"] = 3
        entry.fields["slug"] = ["de": "f"]
        #expect(
            entry.fields == ["title": ["en": "New", "de": "New"], "slug": ["de": "f"], "price": ["en": 3]])
    }
}
