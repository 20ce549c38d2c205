import RichTextModel
import RichTextRender
import RichTextViewer

/// The viewer from the bytes of a document to the bytes of a screen, on the largest that a field can hold.
func measureViewer() throws {
    var corpus = Corpus()
    var document = corpus.document(blocks: 800).document ?? RichTextDocument()
    while document.content.plainText.count > 200_000 { document.content.removeLast(5) }
    let original = Array(document.json.utf8)
    document.content[document.content.count / 2] = .paragraph(["This paragraph was edited."])
    let versions = [original, Array(document.json.utf8)]
    print("\nThe viewer, \(document.content.plainText.count) characters")

    let renderer = RichTextRenderer(target: TerminalTarget(width: 100, colors: .ansi256))
    func documents(_ bytes: [UInt8]) throws -> [ViewerDocument] {
        let found = try RichTextSource(json: bytes).documents[0]
        return [
            ViewerDocument(key: "", title: "", detail: "", isListed: true) { renderer.record(found.document) }
        ]
    }
    var viewer = Viewer(try documents(original), columns: 100, rows: 50)
    var painter = Painter(colors: .ansi256)
    var round = 0
    func painted(_ label: String, after change: @escaping () throws -> Void) -> Subject {
        Subject(label: label) {
            _ = viewer.handle(.end)
            return try medianTime(runs: 5) {
                round += 1
                try change()
                _ = painter.paint(viewer)
            }
        }
    }
    let subjects = [
        painted("first screen") {
            viewer = Viewer(try documents(original), columns: 100, rows: 50)
            painter.forget()
        },
        painted("resize") { viewer.resize(columns: 70 + round % 2 * 30, rows: 50) },
        painted("reload") { viewer.reload(try documents(versions[round % 2])) },
    ]
    for (subject, seconds) in zip(subjects, try bestTimes(of: subjects, rounds: 30)) {
        printRow(subject.label, [(seconds.map { $0 * 1000 }, "ms")])
    }
}
