import Foundation
import TestSupport
import Testing

/// The templates in `Examples/Templates` do what docs/templates.md says.
struct ExampleTemplatesTests {
    private let scratch: Scratch
    private let command: String = "richtext example/space.json --config example/richtext.json"

    init() throws {
        scratch = try Scratch()
        try scratch.run(#"cp -R "$FIXTURES/../Examples/Templates" example"#)
    }

    private func render(_ entry: String, _ options: String = "--to html") throws -> String {
        try scratch.run("\(command) --entry \(entry) \(options)").output
    }

    @Test func aVideoTakesItsIDFromItsAddress() throws {
        #expect(try render("hire").contains(#"<iframe src="https://video.example.com/embed/rig42""#))
    }

    @Test func aGalleryShowsEveryPicture() throws {
        let html = try render("tides")
        #expect(html.contains(#"quay.png?w=400" alt="Boats along a stone wall">"#))
        #expect(html.contains(#"slipway.png?w=400" alt="A ramp into the water">"#))
    }

    @Test func onlyAnOfferWithALinkHasAButton() throws {
        let html = try render("hire")
        #expect(html.contains(#"<a href="https://example.com/book">Book now</a>"#))
        #expect(html.contains("<p>Booking opens in October.</p>\n</aside>"))
    }

    @Test(arguments: [
        ("html", "take the Dinghy (<strong>€40</strong>)."),
        ("markdown", "take the Dinghy (**€40**)."),
        ("text", "take the Dinghy (€40)."),
    ])
    func aPriceStandsInTheLine(format: String, words: String) throws {
        #expect(try render("hire", "--to \(format)").contains(words))
    }

    @Test func aHeadingHasAPermalink() throws {
        #expect(try render("hire").contains(##"<h2 id="courses">Courses <a href="#courses""##))
    }

    @Test func onlyOutsideLinksAreMarked() throws {
        try scratch.run("\(command) --site html --out-dir site")
        let page = try scratch.read("site/guide/hire.html")
        #expect(page.contains("the forecast</a> ↗."))
        #expect(page.contains("the tides</a> and"))
    }

    @Test func aPictureOffersWebP() throws {
        let html = try render("tides")
        #expect(html.contains("<picture>"))
        #expect(html.contains("lighthouse.png?w=800&amp;fm=webp 1x, https://"))
        #expect(html.contains("lighthouse.png?w=1600&amp;fm=webp 2x"))
    }

    @Test func theSiteHasALogoAMenuAndAFooter() throws {
        #expect(try scratch.run("\(command) --site html --out-dir site --strict").status == 0)
        #expect(try scratch.read("site/logo.svg").hasPrefix("<svg"))
        let page = try scratch.read("site/guide/hire.html")
        #expect(page.contains(#"<img src="../logo.svg" alt="Harbour boats""#))
        #expect(page.contains(#"<a href="tides.html">Reading the tides</a>"#))
        #expect(page.contains("Open daily from April to October.</footer>"))
    }

    @Test func aCalloutIsYellowInTheTerminal() throws {
        #expect(try render("hire", "--color always").contains("\u{1B}[33mStay in the harbour"))
    }
}
