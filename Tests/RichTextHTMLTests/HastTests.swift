import RichTextRender
import TestSupport
import Testing

@testable import RichTextHTML

struct HastTests {
    private func root(of html: String, isCompact: Bool = false) throws -> JSONValue {
        var json = ByteBuffer()
        try ByteBuffer(html.utf8).withBytes {
            try HastBuilder(isCompact: isCompact).appendRoot(of: $0, to: &json)
        }
        return try JSONValue(json: json.array)
    }

    /// The nodes as the quick reader finds them, or nil where it gives up, and as the parser does.
    private func bothWays(_ html: String) throws -> (quick: String?, parsed: String) {
        var quick = HastWriter(after: ByteBuffer(), isCompact: false) { _ in nil }
        var parsed = quick
        let isRegular = html.withBytes { RegularHTML.write($0, inside: "body", to: &quick) }
        try HastBuilder().parse(html, inside: "body", to: &parsed)
        return (isRegular ? quick.finished().string : nil, parsed.finished().string)
    }

    @Test(arguments: 0..<20) func ourOwnHTMLIsReadQuicklyAsAParserWould(seed: Int) throws {
        var random = RandomDocuments(seed: seed, isRich: true)
        let html = try RichTextRenderer<HTMLTarget>().render(random.document(blocks: 5...10)).get()
        let (quick, parsed) = try bothWays(html)
        #expect(quick == parsed)
    }

    @Test(arguments: [
        "<p><div>a</div></p>", "<table><tr><td>a</td></tr></table>", "<table>a</table>",
        "<a><b><a>x</a></b></a>",
        "<p>a", "<b><i>a</b></i>", "&nbsp;", "<pre>\na</pre>", "<p class=a></p>", "<script>1<2</script>",
        "<!-->",
        "<h1><h2></h2></h1>", "<div/>a</div>", "a < b", "<li><li></li></li>",
    ])
    func whatABrowserWouldMendIsLeftToTheParser(html: String) throws {
        #expect(try bothWays(html).quick == nil)
    }

    @Test func theCompactFormHasReactsProps() throws {
        let html =
            #"<svg data-a-b="1"><path stroke-linecap="round"/></svg><template><b class="x y">a</b></template>"#
        let expected: JSONValue = [
            ["svg", ["data-a-b": "1"], ["path", ["strokeLinecap": "round"]]],
            ["template", .null, ["b", ["className": "x y"], "a"]],
        ]
        #expect(try root(of: html, isCompact: true)["children"] == expected)
    }

    private func element(_ html: String) throws -> JSONValue? {
        try root(of: html)["children"]?.array?.first
    }

    @Test func textIsDecoded() throws {
        let text: JSONValue = ["type": "text", "value": "a & b\u{A0}"]
        #expect(
            try element("<p>a &amp; b&nbsp;</p>") == [
                "type": "element", "tagName": "p", "properties": [:], "children": [text],
            ])
    }

    @Test(
        arguments: [
            (#"class="a  b" rel="noopener""#, ["className": ["a", "b"], "rel": ["noopener"]]),
            (
                #"colspan="2" width="50%" srcset="a 1x, b 2x""#,
                ["colSpan": 2, "width": "50%", "srcSet": "a 1x, b 2x"]
            ),
            (#"controls download="a.pdf" for="x""#, ["controls": true, "download": "a.pdf", "htmlFor": ["x"]]),
            (#"data-rt-id="1" data-a-1="2""#, ["dataRtId": "1", "dataA-1": "2"]),
            (
                #"aria-label="a" aria-labelledby="b c" x-own="d""#,
                ["ariaLabel": "a", "ariaLabelledBy": ["b", "c"], "x-own": "d"]
            ),
        ] as [(String, JSONValue)])
    func propertiesHaveTheNamesAndTypesOfHast(attributes: String, properties: JSONValue) throws {
        #expect(try element("<span \(attributes)></span>")?["properties"] == properties)
    }

    @Test func svgKeepsItsCapitals() throws {
        let svg = try element(#"<svg viewBox="0 0 1 1"><clipPath/><path stroke-width="2"/></svg>"#)
        #expect(svg?["tagName"] == "svg")
        #expect(svg?["properties"] == ["viewBox": "0 0 1 1"])
        #expect(svg?["children"]?.array?.map { $0["tagName"] } == ["clipPath", "path"])
        #expect(svg?["children"]?.array?.last?["properties"] == ["strokeWidth": "2"])
    }

    @Test func aWholePageHasItsDoctype() throws {
        let root = try root(of: "<!DOCTYPE html>\n<html><title>a</title><p>b")
        #expect(root["children"]?.array?.map { $0["tagName"] ?? $0["type"] } == ["doctype", "html"])
    }
}
