import RichTextHTML
import RichTextModel
import Testing

struct HastTests {
    private func element(_ html: String) throws -> JSONValue? {
        try HastBuilder().root(of: html)["children"]?.array?.first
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
        let root = try HastBuilder().root(of: "<!DOCTYPE html>\n<html><title>a</title><p>b")
        #expect(root["children"]?.array?.map { $0["tagName"] ?? $0["type"] } == ["doctype", "html"])
    }
}
