import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct ServerRendererTests {
    private struct Refusal: Error {}

    private struct Provider: ViewProvider {
        let make: @Sendable (ProviderContext) -> any BlockView
        func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? { make(context) }
    }

    private struct Mirror: BlockView {
        var body: some BlockView {
            TextView("again")
            self
            self
        }
    }

    private let long = RichTextDocument(
        Array(repeating: .paragraph([.text(String(repeating: "word ", count: 200))]), count: 1_000))

    private func renderer(_ make: @escaping @Sendable (ProviderContext) -> any BlockView) -> RichTextRenderer<
        HTMLTarget
    > {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.viewProvider = Provider(make: make)
        return renderer
    }

    @Test func chunksAreTheBytesOfARender() async throws {
        let source = try RichTextSource(
            json: entryJSON("a", ["body": JSONValue(RichTextDocument(long.content + [.embed(entryLink("a"))]))])
                .json)
        let renderer = RichTextRenderer<MarkdownTarget>()
        let kinds = Monitor([Finding.Rule]())
        let chunks = renderer.chunks(of: source.documents[0], resources: source.resources) { rendering in
            kinds.withLock { $0 = rendering.diagnostics.map(\.rule) }
        }
        #expect(
            try await chunks.reduce([], +)
                == Array(renderer.render(source.documents[0], resources: source.resources).output.utf8))
        #expect(kinds.withLock { $0 } == [.embedCycle])
    }

    @Test func aSlowTakerHoldsTheRenderBackAndLeavingEndsIt() async throws {
        let progress = Monitor((paragraphs: 0, hasEnded: false))
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.override(\.paragraphRenderer) { node, context, next in
            progress.withLock { $0.paragraphs += 1 }
            next(node, &context)
        }
        renderer.override(\.documentRenderer) { node, context, next in
            next(node, &context)
            progress.withLock { $0.hasEnded = true }
        }
        for try await _ in renderer.chunks(of: long) {
            try await Task.sleep(for: .milliseconds(100))
            break
        }
        // One chunk was taken, four wait, and one is made. Each has 17 paragraphs.
        #expect(progress.withLock(when: \.hasEnded) { $0.paragraphs } <= 6 * 17)
    }

    @Test func aCancelledTaskThrows() async {
        let task = Task { [long] in
            withUnsafeCurrentTask { $0?.cancel() }
            for try await _ in RichTextRenderer<HTMLTarget>().chunks(of: long) {}
        }
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test func aProviderCanFailARender() async {
        let renderer = renderer { context in
            context.fail(with: Refusal())
            return TextView("unseen")
        }
        let document = RichTextDocument([.paragraph(["before"]), card("a"), .paragraph(["after"])])
        let rendering = renderer.render(document)
        #expect(rendering.diagnostics.map(\.rule) == [.renderFailed])
        #expect(!rendering.output.contains("after"))
        #expect(throws: Refusal.self) { try rendering.get() }
        await #expect(throws: Refusal.self) { for try await _ in renderer.chunks(of: document) {} }
    }

    @Test func aProvidersLookupsAndWarningsAreReported() {
        let rendering = renderer { context in
            _ = (
                context.resource(for: entryLink("here")), context.resource(for: entryLink("gone")),
                context.optionalResource(for: entryLink("maybe"))
            )
            context.warn(Finding.Rule("own"), "odd")
            return ViewGroup()
        }.render(RichTextDocument([.rule, card("a")]), resources: ResourceSet([Resource(.entry, id: "here")]))
        #expect(rendering.diagnostics.map(\.rule.id) == ["link-not-included", "own"])
        #expect(rendering.diagnostics.allSatisfy { $0.place.path == NodePath([1]) })
        #expect(rendering.preferences.resources.map(\.id) == ["a", "here"])
    }

    @Test func aViewThatHoldsOrRendersItselfIsADiagnostic() {
        var looping = RichTextRenderer<HTMLTarget>()
        looping.override(\.cardRenderer) { card, context, _ in for _ in 0..<2 { context.render(view: card) } }
        for renderer in [renderer { _ in Mirror() }, looping] {
            let rendering = renderer.render(RichTextDocument([card("a"), .paragraph(["after"])]))
            #expect(rendering.diagnostics.map(\.rule) == [.limitReached])
            #expect(rendering.output.contains("after"))
        }
    }

    @Test func theOutlineAndTheExcerptKnowEmbeds() {
        let resources = ResourceSet([
            Resource(.entry, id: "e", fields: ["title": "Tern", "text": field(.heading(level: 2, ["More"]))])
        ])
        let document = RichTextDocument([
            .heading(level: 1, ["A ", .inlineEmbed(entryLink("e"))]), .embed(entryLink("e")),
            .heading(level: 2, ["More"]), .paragraph(["The ", .inlineEmbed(entryLink("e")), " dives."]),
        ])
        #expect(document.outline(resources: resources).map(\.anchor) == ["a-tern", "more", "more-1"])
        #expect(document.excerpt(resources: resources) == "The Tern dives.")
    }

    @Test func errorsSayWhatIsWrong() {
        struct Event: Decodable { let day: Date }
        let bad = #expect(throws: DecodingError.self) {
            try Resource(.entry, id: "e", fields: ["day": "soon"]).decodeFields(as: Event.self)
        }
        #expect(String(describing: bad).contains("The field day holds"))
        #expect(
            #expect(throws: ReadingError.self) { try RichTextDocument(json: "{]") }?.localizedDescription
                .hasPrefix("line 1, column 2") == true)
    }
}
