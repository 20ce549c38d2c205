import RichTextModel
import RichTextRender
import Testing

@testable import RichTextViewer

struct RightToLeftViewerTests {
    private func viewer(columns: Int = 30, title: String = "page", _ blocks: RichTextNode...) -> Viewer {
        var renderer = RichTextRenderer(target: TerminalTarget(width: 80, colors: .ansi16))
        renderer.target.isInteractive = true
        renderer.target.usesVisualOrder = true
        let document = ViewerDocument(key: "page", title: title, detail: "", isListed: true) { [renderer] in
            renderer.record(RichTextDocument(blocks))
        }
        return Viewer([document], columns: columns, rows: 10, usesVisualOrder: true)
    }

    /// The highlighted text of each row of the page that has some.
    private func highlighted(_ viewer: Viewer) -> [String] {
        viewer.screen.dropLast().map { line in
            line.spans.filter { $0.style.attributes.contains(.reverse) }.map(\.text).joined()
        }.filter { !$0.isEmpty }
    }

    @Test func findsTextAcrossLinesStylesAndDirections() {
        var viewer = viewer(columns: 12, .paragraph(["אבג ", .text("דה", marks: [.bold]), "ו Ann (זח) טי"]))
        #expect(highlighted(viewer.type("/הו ann (ז\r")) == ["Ann וה", "ז)"])
    }

    @Test func findsArabicByItsLettersAndNotItsShapes() {
        var viewer = viewer(.paragraph(["يا سلام بك"]))
        #expect(highlighted(viewer.type("/سلام\r")) == ["\u{FEE1}\u{FEFC}\u{FEB3}"])
    }

    @Test func goesThroughMatchesFromTheRight() {
        var viewer = viewer(.paragraph(["אב ג אב"]))
        #expect(viewer.type("/אב\r").viewport?.matches.map { $0[0].scalars } == [5..<7, 0..<2])
    }

    @Test func goesThroughLinksInReadingOrder() {
        var viewer = viewer(
            .paragraph([.link(to: "/1", ["אב Ann"]), " ג ", .link(to: "/2", ["דה"])]),
            .table(rows: [[.link(to: "/3", ["וז"]), .link(to: "/4", ["חט"])]]))
        #expect((0..<4).map { _ in viewer.type("\t").viewport?.focus?.address } == ["/1", "/2", "/3", "/4"])
    }

    @Test func ordersItsOwnLinesToo() {
        var viewer = viewer(title: "אב גד", .heading(level: 1, ["הו זח"]))
        #expect(viewer.screen[9].text.hasPrefix(" דג בא "))
        #expect(viewer.type("/אב").screen[9].text == "/בא ")
        viewer.type("\u{1B}")
        #expect(viewer.type("o").screen[0].text.hasPrefix(" חז וה "))
    }
}
