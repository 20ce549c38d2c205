import RichTextModel
import TestSupport
import Testing

struct TraversalTests {
    private let document = RichTextDocument([
        .heading(level: 1, ["Title"]), .embed(entryLink("a")),
        .list(items: [
            [.paragraph(["Salt ", .link(to: entryLink("b"), ["marsh"]), .inlineEmbed(entryLink("a"))])],
            [.paragraph(["at\nlow water"])],
        ]),
    ])

    @Test func listsEachLinkOnce() { #expect(document.links == [entryLink("a"), entryLink("b")]) }

    @Test(arguments: [
        (100, "Salt marsh at low water"), (23, "Salt marsh at low water"), (22, "Salt marsh at low…"),
        (11, "Salt marsh…"), (3, "Sa…"), (1, "…"), (0, ""), (-1, ""),
    ])
    func cutsAnExcerptAtAWord(length: Int, excerpt: String) {
        #expect(document.excerpt(length: length) == excerpt)
    }

    @Test func rewritesAtEveryDepth() {
        let unlinked = document.rewritten { $0.target == nil ? [$0] : $0.content }
        #expect(unlinked.links == [])
        #expect(unlinked.content.plainText == "Title\nSalt marsh\nat\nlow water")
    }

    @Test func findsATitle() {
        #expect(Resource(.entry, id: "a", fields: ["slug": "s", "count": 3, "Name": "Named"]).title == "Named")
        #expect(
            Resource(.entry, id: "a", fields: ["slug": "s", "long": "two\nlines", "label": "First short"]).title
                == "First short")
        #expect(
            Resource(.asset, id: "a", fields: ["url": "//host.test/tour.mp4?x=1"]).file?.mediaType
                == "video/mp4")
    }

    @Test func aWalkGivesEachNodesPath() {
        var paths: [[Int]] = []
        RichTextDocument([.rule, .blockquote([.paragraph(["a", "b"])])]).walkWithPaths {
            paths.append($1.indices)
        }
        #expect(paths == [[0], [1], [1, 0], [1, 0, 0], [1, 0, 1]])
    }
}
