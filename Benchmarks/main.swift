import RichTextModel
import RichTextRender
import RichTextSystem
import RichTextViewer

/// Whole runs of the program on one file, beside what other tools need for it.
func measureProgram(_ program: String, on file: String, titled title: String, runs: Int, withPython: Bool) {
    let megabytes = Double(FileStatus(path: file)?.size ?? 0) / 1e6
    print(
        "\n\(title), \(megabytes < 1 ? "\(Int(megabytes * 1000)) KB" : "\(Int(megabytes)) MB"), whole process")
    let python =
        "import json, sys, rich_text_renderer as r; print(r.RichTextRenderer().render(json.load(open(sys.argv[1]))))"
    let commands: [(String, [String])] =
        ["html", "markdown", "terminal"].map {
            ("richtext --to \($0)", [program, file, "--to", $0, "--color", "always"])
        } + [
            ("richtext --to html --jobs 1", [program, file, "--to", "html", "--jobs", "1"]),
            ("cat", ["cat", file]),
            (
                "node, JSON.parse alone",
                ["node", "-e", "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))", file]
            ),
        ] + (withPython ? [("Contentful's Python renderer", ["python3", "-c", python, file])] : [])
    for (label, command) in commands {
        guard let time = medianTime(of: command, runs: command[0] == "python3" ? min(runs, 3) : runs) else {
            print("  \(label): not installed, or it failed")
            continue
        }
        printRow(
            label, [(time * 1000, "ms"), (megabytes / time, "MB/s"), (peakMemory(of: command), "MB peak")])
    }
}

/// The library on one core, warm, as a server uses it.
func measureLibrary(on file: String) throws {
    let bytes = try File.contents(of: file, limit: 1 << 30).array
    let document = try RichTextDocument(json: bytes)
    print("\nOne article, \(bytes.count / 1000) KB, in the library")
    func row(_ label: String, _ body: () throws -> Void) rethrows {
        printRow(label, [(try (0..<5).map { _ in try medianTime(runs: 1_000, body) * 1e6 }.min(), "µs")])
    }

    let html = RichTextRenderer<HTMLTarget>()
    var overridden = html
    overridden.override(\.headingRenderer) { heading, context, next in next(heading, &context) }
    let (markdown, terminal) = (
        RichTextRenderer<MarkdownTarget>(),
        RichTextRenderer(target: TerminalTarget(width: 80, colors: .ansi256))
    )

    let script = """
        const text = fs.readFileSync(process.argv[1], 'utf8'), times = [];
        for (let run = 0; run < 2000; run++) { const start = performance.now(); JSON.parse(text); times.push(performance.now() - start); }
        console.log(times.slice(1000).sort((a, b) => a - b)[500] * 1000);
        """
    // The two take turns, so that both meet a shared machine's quiet moments.
    let rounds = try (0..<5).map { _ in
        let ours = try medianTime(runs: 1_000) { _ = html.render(try RichTextDocument(json: bytes)) } * 1e6
        let answer = try? Subprocess.output(of: ["node", "-e", script, file], limit: 1024)
        return (ours: ours, node: answer.flatMap { Double($0.bytes.string.trimmed) })
    }
    printRow("read and render to HTML", [(rounds.map(\.ours).min(), "µs")])
    printRow("node, JSON.parse alone", [(rounds.compactMap(\.node).min(), "µs")])
    try row("read") { _ = try RichTextDocument(json: bytes) }
    row("render to HTML") { _ = html.render(document) }
    row("render to HTML, with a heading override") { _ = overridden.render(document) }
    row("render to Markdown") { _ = markdown.render(document) }
    row("render to the terminal") { _ = terminal.render(document) }
}

/// The viewer from the bytes of a document to the bytes of a screen, on the largest that a field can hold.
func measureViewer() throws {
    var corpus = Corpus()
    var document = corpus.document(blocks: 800).document ?? RichTextDocument()
    while document.content.plainText.count > 200_000 { document.content.removeLast(5) }
    let original = Array(document.json.utf8)
    document.content[document.content.count / 2] = .paragraph(["This paragraph was edited."])
    let versions = [original, Array(document.json.utf8)]
    let renderer = RichTextRenderer(target: TerminalTarget(width: 100, colors: .ansi256))
    func documents(_ bytes: [UInt8]) throws -> [ViewerDocument] {
        let source = try RichTextSource(json: bytes)
        return [
            ViewerDocument(key: "", title: "", detail: "", isListed: true) {
                renderer.record(source.documents[0].document)
            }
        ]
    }

    print("\nThe viewer, \(document.content.plainText.count) characters")
    var (viewer, painter, round) = (
        Viewer(try documents(original), columns: 100, rows: 50), Painter(colors: .ansi256), 0
    )
    func row(_ label: String, _ change: () throws -> Void) rethrows {
        let time = try medianTime(runs: 50) {
            round += 1
            try change()
            _ = painter.paint(viewer)
        }
        printRow(label, [(time * 1000, "ms")])
    }
    try row("first screen") {
        viewer = Viewer(try documents(original), columns: 100, rows: 50)
        painter.forget()
    }
    _ = viewer.handle(.end)
    row("resize") { viewer.resize(columns: 70 + round % 2 * 30, rows: 50) }
    try row("reload") { viewer.reload(try documents(versions[round % 2])) }
}

func corpusFile(_ name: String, _ make: (inout Corpus) -> JSONValue) throws -> String {
    let path = ".build/corpus/\(name).json"
    var corpus = Corpus(hasEmbeds: name == "collection")
    try Path.createFolders(Path.folder(of: path))
    if FileStatus(path: path) == nil { try AtomicFile.write(ByteBuffer(make(&corpus).json.utf8), to: path) }
    return path
}

// `bench PROGRAM` measures everything, and `bench --library FILE` the library on a document of your own.
let arguments: [String] = CommandLine.arguments
if arguments.count == 3, arguments[1] == "--library" {
    try measureLibrary(on: arguments[2])
} else {
    let program = arguments.dropFirst().first ?? ".build/release/richtext"
    let article = try corpusFile("article") { $0.document(blocks: 70) }
    measureProgram(
        program, on: try corpusFile("document") { $0.document(blocks: 60_000) }, titled: "One document",
        runs: 7, withPython: true)
    measureProgram(
        program, on: try corpusFile("collection") { $0.collection(articles: 1_000) },
        titled: "A collection with links", runs: 7, withPython: false)
    measureProgram(program, on: article, titled: "One article", runs: 41, withPython: true)
    try measureLibrary(on: article)
    try measureViewer()
}
