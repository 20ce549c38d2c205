import RichTextModel
import RichTextRender
import TestSupport
import Testing

@testable import RichTextViewer

struct ViewerTests {
    private struct Disclosures: ViewProvider {
        func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
            resource.id == "faq" ? DisclosureView("Question") { TextView(resource.title ?? "") } : nil
        }
    }

    private func document(_ key: String, isListed: Bool = true, _ blocks: [RichTextNode]) -> ViewerDocument {
        var renderer = RichTextRenderer(target: TerminalTarget(width: 80, colors: .ansi16))
        renderer.target.isInteractive = true
        renderer.configuration.viewProvider = Disclosures()
        renderer.configuration.allowedSchemes.insert(ViewerDocument.scheme)
        return ViewerDocument(key: key, title: key, detail: "", isListed: isListed) { [renderer] in
            renderer.record(RichTextDocument(blocks))
        }
    }

    private let long: [RichTextNode] = (1...60).map {
        $0 % 20 == 1
            ? .heading(level: 3, ["Part \($0)"])
            : .paragraph(["start\($0) of a line that is long enough to wrap end\($0)"])
    }

    private func embed(_ id: String, _ title: String) -> RichTextNode {
        .embed(ResourceLink(Resource(.entry, id: id, fields: ["title": JSONValue(title)])))
    }

    @Test func searchesAllDocumentsAndClosedDisclosures() {
        var viewer = Viewer(
            [document("first", long), document("second", [embed("faq", "Hidden answer")])], columns: 60,
            rows: 11)
        #expect(viewer.type("/hidden\r").menu?.items.map(\.label) == ["second"])
        #expect(viewer.type("\r").screen.contains { $0.text.contains("Hidden answer") })
        #expect(viewer.type("\u{7F}\u{7F}").menu?.items.count == 2)
    }

    @Test func scrollsLikeLess() {
        var viewer = Viewer([document("d", long)], columns: 60, rows: 11)
        #expect(
            ["jjj", "k", " ", "\u{1B}[A", "b", "\u{1B}[<65;1;1M", "G", "j", "g"].map {
                viewer.type($0).viewport?.top
            } == [3, 2, 12, 11, 1, 4, 109, 109, 0])
        #expect(viewer.type("?").top.contains("a line down"))
        #expect(viewer.handle(.character("q")) == nil)
        #expect(viewer.handle(.character("q")) == .quit)
    }

    @Test func findsTextAcrossWrapsAndBesideAFloat() {
        let flowing = RichTextNode.paragraph([.text((1...90).map { "w\($0)" }.joined(separator: " "))])
        var viewer = Viewer(
            [document("d", [embed("card", "one two three four five six seven eight"), flowing] + long)],
            columns: 60, rows: 8)
        #expect(viewer.type("/w9 w10 w11 w12 w13 w14 w15 w16 w17\n").viewport?.matches.map(\.count) == [3])
        #expect(
            viewer.screen.flatMap(\.spans).filter { $0.style.attributes == [.reverse, .bold] }.map(\.text)
                .joined().hasSuffix("w17"))
        viewer.resize(columns: 20, rows: 8)
        #expect(viewer.type("/to wrap end2\n").viewport?.matches.count == 10)
        #expect(
            ["n", "N", "N"].map { viewer.type($0).message } == [
                "Match 2 of 10", "Match 1 of 10", "Match 10 of 10",
            ])
        #expect(viewer.type("/Wrap\n").message == "Not found: Wrap")
    }

    @Test func theOutlineLeadsToHeadings() {
        var viewer = Viewer([document("d", long)], columns: 60, rows: 11)
        #expect(viewer.type("o").screen.prefix(3).map(\.text.trimmed) == ["Part 1", "Part 21", "Part 41"])
        #expect(viewer.type("j\n").top == "### Part 21")
        #expect(viewer.type("oj\u{1B}").top == "### Part 21")
    }

    @Test func followsLinksAndGoesBack() {
        let links = RichTextNode.paragraph([
            .link(to: "https://a.test/$(x)", ["web"]), " ", .link(to: ViewerDocument.scheme + ":b", ["entry"]),
            " ", .link(to: "#part-21", ["part"]),
        ])
        var viewer = Viewer(
            [
                document("a", [links] + long), document("b", isListed: false, [.paragraph(["Other"])]),
                document("c", []),
            ], columns: 60, rows: 11)
        #expect(viewer.screen.prefix(3).map(\.text.trimmed) == ["a", "c", ""])
        viewer.type("\n\t")
        #expect(viewer.handle(.enter) == .open(address: "https://a.test/$(x)"))
        #expect(
            ["\t\n", "\u{7F}", "\t\n", "\u{7F}", "\u{7F}"].map { viewer.type($0).top } == [
                "Other", "web entry part", "### Part 21", "web entry part", "a",
            ])
    }

    @Test func aResizeKeepsThePosition() {
        var viewer = Viewer([document("d", long)], columns: 20, rows: 11)
        viewer.type("/end30\n")
        for columns in [100, 33, 12, 20] {
            viewer.resize(columns: columns, rows: 11)
            #expect(viewer.screen.prefix(2).contains { $0.text.contains("end30") })
            #expect(viewer.screen.allSatisfy { $0.width <= columns })
        }
    }

    @Test func aReloadLaysOutAndRedrawsOnlyWhatChanged() {
        var viewer = Viewer([document("d", long + [embed("faq", "Old answer")])], columns: 60, rows: 11)
        var painter = Painter(colors: .ansi16)
        #expect(!viewer.type("G").screen.contains { $0.text.contains("answer") })
        let top = viewer.type("\t\nG").top
        _ = painter.paint(viewer)

        viewer.reload([document("d", [.paragraph(["New first"])] + long + [embed("faq", "New answer")])])
        #expect(viewer.top == top)
        #expect(viewer.viewport?.layout.freshBlockCount == 2)
        #expect(painter.paint(viewer).string == "\u{1B}[10;1H\u{1B}[2K  New answer")
    }

    @Test func theStatusLineIsSafe() {
        var viewer = Viewer(
            [document("\u{1B}]0;x\u{7}" + String(repeating: "東", count: 50), long)], columns: 41, rows: 5)
        #expect(viewer.screen[4].text.hasPrefix(" ␛]0;x␇東"))
        #expect(viewer.screen[4].width == 41)
        viewer.resize(columns: 1, rows: 1)
        #expect(viewer.screen.map(\.width) == [1])
    }

    @Test func keysMayArriveInParts() {
        var decoder = KeyDecoder()
        #expect(
            Array("\u{1B}[6~é\u{1B}OA".utf8).flatMap { decoder.keys(in: [$0]) } == [
                .pageDown, .character("é"), .up,
            ])
    }
}

extension Viewer {
    fileprivate var top: String { screen[0].text.trimmed }

    @discardableResult
    mutating func type(_ text: String) -> Viewer {
        var decoder = KeyDecoder()
        for key in decoder.keys(in: Array(text.utf8)) + decoder.flush() { _ = handle(key) }
        return self
    }
}
