import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// Typed decoding across links, inline views, classes and the tree.
struct ReachTests {
    private struct Person: Decodable, Equatable {
        struct System: Decodable, Equatable {
            let id: String
            let contentType: String
        }
        let sys: System
        let name: String
        let friends: [Person]?
    }

    private struct Post: Decodable {
        let author: Person
        let editor: Person?
        let gone: ResourceLink?
        let date: Date
        let body: RichTextDocument
    }

    private struct Prices: InlineProvider {
        func inlineView(for resource: Resource, in context: ProviderContext) -> InlineView? {
            resource.id == "a" ? InlineView([.text("<4>", marks: [.bold])], classes: "price") : nil
        }
    }

    private struct Names: InlineProvider, ViewProvider {
        func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? { [.text("name")] }
        func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
            TextView("Hello").classed("note wide")
        }
    }

    private let resources: ResourceSet

    init() throws {
        let gone = linkJSON("Entry", "gone")
        let post: JSONObject = [
            "author": linkJSON("Entry", "a"), "editor": gone, "gone": gone, "date": "1970-01-02",
            "body": says("Text"),
        ]
        let people = [
            entryJSON("a", type: "person", ["name": "A", "friends": [linkJSON("Entry", "b"), gone]]),
            entryJSON("b", type: "person", ["name": "B", "friends": [linkJSON("Entry", "a")]]),
        ]
        resources = try source(of: collectionJSON([entryJSON("post", post)], includes: people)).resources
    }

    private func entry(_ id: String) throws -> Resource {
        try #require(resources.resource(for: entryLink(id), locale: nil))
    }

    @Test func decodingFollowsLinks() throws {
        let post = try entry("post").decodeFields(as: Post.self, resources: resources)
        let friend = Person(sys: .init(id: "b", contentType: "person"), name: "B", friends: [])
        #expect(post.author == Person(sys: .init(id: "a", contentType: "person"), name: "A", friends: [friend]))
        #expect(post.editor == nil)
        #expect(post.gone == entryLink("gone"))
        #expect(post.date == Date(timeIntervalSince1970: 86_400))
        #expect(post.body.content.plainText.contains("Text"))
    }

    @Test func anErrorHasThePathThroughTheLinks() throws {
        struct Wrong: Decodable {
            struct Author: Decodable { let name: Int }
            let author: Author
        }
        let error = #expect(throws: DecodingError.self) {
            try entry("post").decodeFields(as: Wrong.self, resources: resources)
        }
        guard case .typeMismatch(_, let context) = error else {
            return #expect(Bool(false), "\(error.debugDescription)")
        }
        #expect(context.codingPath.map(\.stringValue) == ["author", "name"])
    }

    @Test func anInlineViewHasItsClassOnlyInHTML() {
        var configuration = RenderingConfiguration()
        configuration.append(inlines: Prices())
        configuration.append(views: Names(), inlines: Names())
        let inlines: [RichTextNode] = ["a", "b"].map { .embeddedInline(EmbedNode(target: entryLink($0))) }
        let document = RichTextDocument([.paragraph(inlines), .embed(entryLink("a"))])
        let html = RichTextRenderer<HTMLTarget>(configuration: configuration).render(
            document, resources: resources
        ).output
        let text = RichTextRenderer<PlainTextTarget>(configuration: configuration).render(
            document, resources: resources
        ).output
        #expect(html.hasPrefix("<p><span class=\"price\"><strong>&lt;4&gt;</strong></span>name</p>\n"))
        #expect(html.contains("<div class=\"note wide\">\n<p>Hello</p>\n</div>"))
        #expect(text == "<4>name\nHello\n")
        #expect(document.excerpt(resources: resources, configuration: configuration).hasPrefix("<4>name"))
    }

    @Test func aTreeHasANodeForEachSlot() {
        let document = RichTextDocument([
            .heading(level: 2, [.text("A "), .link(to: "https://example.com", [.text("b", marks: [.bold])])]),
            .paragraph([.link(to: "javascript:x", [.text("refused")])]), .embed(entryLink("a")),
        ])
        func outline(_ node: TreeTarget.Node) -> String {
            node.children.isEmpty ? node.text : "\(node.type)(\(node.children.map(outline).joined()))"
        }
        let nodes = RichTextRenderer<TreeTarget>().renderValue(document, resources: resources).output
        #expect(nodes.prefix(2).map(outline) == ["heading(A hyperlink(bold(b)))", "paragraph(refused)"])
        #expect(nodes[0].properties == ["level": 2])
        #expect(nodes[2].properties == ["id": "a", "contentType": "person"])
    }

    @Test func aTreeLosesNoText() throws {
        let source = try source(fixture: "all-nodes/input.json")
        func words(_ node: TreeTarget.Node) -> String { node.text + node.children.map(words).joined() }
        let document = try #require(source.documents.first)
        let tree = RichTextRenderer<TreeTarget>().renderValue(document, resources: source.resources).output.map(
            words
        ).joined()
        for word in document.document.content.plainText.split(whereSeparator: { !$0.isLetter }) {
            #expect(tree.contains(word))
        }
    }

    @Test func valuesAndFindingsAreJSON() throws {
        #expect("\(["a": [1, "b"]] as JSONValue)" == #"{"a":[1,"b"]}"#)
        var finding = Finding(.brokenLink, "gone", at: Finding.Place(entry: "a"))
        finding.target = entryLink("b")
        let expected: JSONValue = [
            "rule": "broken-link", "severity": "warning", "message": "gone", "entry": "a",
            "target": ["kind": "entry", "id": "b"],
        ]
        #expect(try JSONValue(json: JSONEncoder().encode(finding)) == expected)
    }
}
