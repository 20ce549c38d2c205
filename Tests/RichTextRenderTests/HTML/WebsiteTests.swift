import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct WebsiteTests {
    private static let photo = "https://images.ctfassets.net/s/p.jpg"

    private func html(_ blocks: [RichTextNode], _ change: (inout RichTextRenderer<HTMLTarget>) -> Void)
        -> Rendering<String>
    {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.target.breaksLines = false
        change(&renderer)
        return renderer.render(RichTextDocument(blocks))
    }

    @Test func tablesAddClassesAndNeighboursStillShareATag() {
        let blocks: [RichTextNode] = [
            .paragraph([.text("a", marks: [.bold]), .text("b", marks: [.bold, .code])]),
            .paragraph([.text("x\ny", marks: [.code])]), card("T"),
        ]
        let output = html(blocks) {
            $0.target.classes = ["strong": "b", "code": "c", "pre code": "d", ".rt-card": "e"]
            $0.target.attributes = ["pre": ["title": "\"<"]]
        }.output
        #expect(
            output.hasPrefix(
                #"<p><strong class="b">a<code class="c">b</code></strong></p><pre title="&quot;&lt;"><code class="d">"#
            ))
        #expect(output.contains(#"<div class="rt-card e">"#))
    }

    @Test func aClosureSeesTheNodeAndCantPassThePolicy() {
        let paragraph = RichTextNode.paragraph([
            .link(to: "/a", ["l"]), .text("x", marks: [.bold]), .text("y", marks: [.bold]),
        ])
        let rendering = html([.blockquote([paragraph])]) {
            $0.target.customizeTag = { tag, environment in
                if tag.name == "p" { tag.addClass("depth-\(environment.quoteDepth)") }
                if tag.name == "strong" { tag["id"] = tag.node?.plainText }
                if tag.name == "a" {
                    tag["href"] = " JavaScript:x"
                    tag["a b"] = "c"
                }
            }
        }
        #expect(
            rendering.output
                == #"<blockquote><p class="depth-1"><a>l</a><strong id="x">x</strong><strong id="y">y</strong></p></blockquote>"#
        )
        #expect(rendering.diagnostics.count == 2)
    }

    @Test(arguments: [
        ("", "?fm=webp&w=400 400w, \(photo)?fm=webp 1000w"),
        ("?a=b", "?a=b&fm=webp&w=400 400w, \(photo)?a=b&fm=webp 1000w"),
        ("?w=800&h=200", "?fm=webp&h=100&w=400 400w, \(photo)?w=800&h=200&fm=webp 800w"),
    ])
    func imageOptionsKeepAQuery(query: String, sourceSet: String) {
        let asset = Resource(
            .asset, id: "p", fields: ["url": JSONValue(Self.photo + query), "width": 1000, "height": 500])
        let output = html([.embed(ResourceLink(asset))]) {
            $0.target.images.widths = [400, 2000]
            $0.target.images.format = .webp
            $0.target.images.loadsLazily = false
        }.output
        #expect(
            output.contains("srcset=\"\(HTMLTarget.escape(Self.photo + sourceSet))\"")
                && !output.contains("lazy"))
    }

    @Test func buildsAddressesForTheImagesAPI() {
        #expect(
            ImageAddress("//images.ctfassets.net/p.jpg?w=1&t=x#y")?.width(9_000).fit(.thumb).quality(70).string
                == "https://images.ctfassets.net/p.jpg?t=x&w=4000&fit=thumb&q=70")
        #expect(ImageAddress("https://images.ctfassets.net.example.com/p.jpg") == nil)
    }

    @Test func keepsRunsOfSpaces() {
        let blocks: [RichTextNode] = [
            .paragraph([" a  b ", .link(to: "/", [" c"])]), .paragraph([.text("x  y\nz", marks: [.code])]),
        ]
        #expect(
            html(blocks) { $0.configuration.keepsSpaces = true }.output
                == "<p>\u{A0}a \u{A0}b <a href=\"/\">\u{A0}c</a></p><pre><code>x  y\nz</code></pre>")
    }

    @Test func stripsSourceMapsAndKeepsJoiners() {
        let map = "\u{200B}\u{200B}\u{200B}\u{200B}\u{200C}\u{FEFF}\u{200D}\u{200B}"
        let entry = ResourceLink(Resource(.entry, id: "e", fields: ["title": JSONValue("T" + map)]))
        let output = html([.paragraph([.link(to: "/a" + map, [.text("🧑‍🚀" + map)]), .inlineEmbed(entry)])]) {
            $0.configuration.stripsSourceMaps = true
        }.output
        #expect(Array(output.unicodeScalars) == Array("<p><a href=\"/a\">🧑‍🚀</a>T</p>".unicodeScalars))
    }
}
