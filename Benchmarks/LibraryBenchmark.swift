import RichTextAttributed
import RichTextModel
import RichTextRender
import RichTextSystem

/// Does what an app does when it shows every block.
private func makeTexts(of blocks: [TreeTarget.Node]) {
    for block in blocks {
        switch block.kind {
        case .paragraph, .heading: _ = block.attributedText
        default: makeTexts(of: block.children)
        }
    }
}

/// The library on one core, warm, as a server uses it.
func measureLibrary(on file: String) throws {
    let bytes = try File.contents(of: file, limit: 1 << 30).array
    let document = try RichTextDocument(json: bytes)
    print("\nOne article, \(bytes.count / 1000) KB, in the library")

    let html = RichTextRenderer<HTMLTarget>()
    var overridden = html
    overridden.override(\.headingRenderer) { heading, context, next in next(heading, &context) }
    let markdown = RichTextRenderer<MarkdownTarget>()
    let terminal = RichTextRenderer(target: TerminalTarget(width: 80, colors: .ansi256))

    let tree = RichTextRenderer<TreeTarget>()
    let attributed = RichTextRenderer<AttributedTarget>()

    let runs = 200
    let script = """
        const text = fs.readFileSync(process.argv[1], 'utf8'), times = [];
        for (let run = 0; run < \(runs * 3); run++) {
          const start = performance.now();
          JSON.parse(text);
          times.push(performance.now() - start);
        }
        console.log(times.slice(-\(runs)).sort((a, b) => a - b)[\(runs / 2)] / 1000);
        """
    func warm(_ label: String, _ body: @escaping () throws -> Void) -> Subject {
        Subject(label: label) { try medianTime(runs: runs, body) }
    }
    let subjects = [
        warm("read and render to HTML") { _ = html.render(try RichTextDocument(json: bytes)) },
        Subject(label: "node, JSON.parse alone") { number(from: ["node", "-e", script, file]) },
        warm("read") { _ = try RichTextDocument(json: bytes) },
        warm("render to HTML") { _ = html.render(document) },
        warm("render to HTML, with a heading override") { _ = overridden.render(document) },
        warm("render to Markdown") { _ = markdown.render(document) },
        warm("render to the terminal") { _ = terminal.render(document) },
        warm("render to blocks") { _ = tree.renderValue(document) },
        // These take milliseconds, so fewer runs do.
        Subject(label: "render to blocks with their attributed texts") {
            medianTime(runs: 10) { makeTexts(of: tree.renderValue(document).output) }
        },
        Subject(label: "render to one AttributedString") {
            medianTime(runs: 10) { _ = attributed.renderValue(document) }
        },
    ]
    for (subject, seconds) in zip(subjects, try bestTimes(of: subjects, rounds: 30)) {
        printRow(subject.label, [(seconds.map { $0 * 1e6 }, "µs")])
    }
}
