import RichTextModel
import RichTextSystem

private let scratch: String = ".build/corpus/scratch"

func write(_ text: String, to path: String) throws {
    try Path.createFolders(Path.folder(of: path))
    try AtomicFile.write(ByteBuffer(text.utf8), to: path)
}

/// The jobs that read a whole space and write one output.
func measureSpace(_ program: String, on space: String) throws {
    let jobs: KeyValuePairs<String, [String]> = [
        "--jsonl --to html": [space], "--to json": [space], "--jsonl --flavor lossless": [space],
        "--chunks 1000": [space],
        "validate": [space], "diff": [space, space],
    ]
    let runs = jobs.map { Run("richtext \($0)", [program] + $0.pieces(separatedBy: " ") + $1) }
    // It exits 1 for its findings.
    let check = Run("richtext check", ["sh", "-c", #""$0" check "$1"; test $? -le 1"#, program, space])
    try compare(runs + [check, nodeParsing(space)], on: space, titled: "A space", rounds: 5)
}

/// A site beside Hugo building the same pages from our Markdown, a rerun after one change, and an import.
func measureFolders(_ program: String, on space: String) throws {
    let site = scratch + "/site"
    let hugo = scratch + "/hugo"
    let edit = scratch + "/edit"
    let changed = scratch + "/changed.json"
    try remove(scratch)
    _ = try Subprocess.run([program, space, "--site", "hugo", "--out-dir", hugo])
    _ = try Subprocess.run([program, space, "--flavor", "lossless", "--out-dir", edit])
    // The barest layouts, so that Hugo's time is not a theme's.
    try Path.createFolders(hugo + "/layouts/_default")
    try write("<h1>{{ .Title }}</h1>{{ .Content }}", to: hugo + "/layouts/_default/single.html")
    try write(
        #"{{ range (.Paginate .Pages 30).Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ .Summary }}{{ end }}"#,
        to: hugo + "/layouts/_default/list.html")
    try write(
        try File.contents(of: space, limit: 1 << 30).string.replacing(
            "harbour", with: "haven", maxReplacements: 1), to: changed)

    let build = ["--site", "html", "--out-dir", site]
    let runs = [
        Run("richtext --site html", [program, space] + build) { try remove(site) },
        Run(
            "the same with templates for nodes",
            [program, space, "--templates", try writeNodeTemplates()] + build
        ) {
            try remove(site)
        },
        Run("a rerun, with one entry changed", [program, changed] + build) {
            _ = try Subprocess.run([program, space] + build)
        },
        Run("hugo, from our Markdown", ["hugo", "--source", hugo, "--quiet"]) { try remove(hugo + "/public") },
        Run(
            "richtext import, as edits",
            [program, "import", edit, "--with", changed, "-o", scratch + "/import.json"]),
    ]
    try compare(runs, on: space, titled: "Folders of that space", rounds: 3)
}

/// The other readers and the syntax colours, beside their peers.
func measureMarkup(_ program: String, from document: String) throws {
    let (markdown, page, code, fenced) = (
        scratch + "/long.md", scratch + "/long.html", scratch + "/code.swift", scratch + "/code.md"
    )
    for file in [markdown, page] { _ = try Subprocess.run([program, document, "-o", file]) }
    let colored = ["--width", "80", "--color", "always"]
    try compare(
        [
            Run("richtext --to html", [program, markdown, "--to", "html"]),
            Run("cmark-gfm", ["cmark-gfm", "-e", "table", markdown]),
            Run("richtext --to terminal", [program, markdown] + colored),
            Run("lowdown -tterm", ["lowdown", "-tterm", "--term-columns", "80", markdown]),
        ], on: markdown, titled: "Markdown", rounds: 7)
    try compare(
        [
            Run("richtext --to markdown", [program, page, "--to", "markdown"]),
            Run("pandoc", ["pandoc", "--sandbox", "-f", "html", "-t", "gfm", page]),
        ], on: page, titled: "HTML", rounds: 2)

    let sources = try Path.files(in: "Sources/RichTextModel").filter { Path.suffix(of: $0) == "swift" }
    let text = try sources.map { try File.contents(of: "Sources/RichTextModel/" + $0, limit: 1 << 20).string }
        .joined()
    try write(text, to: code)
    try write("``````swift\n\(text)``````\n", to: fenced)
    // Debian calls it batcat.
    let bat = time(of: ["batcat", "--version"]) == nil ? "bat" : "batcat"
    try compare(
        [
            Run("richtext --to terminal", [program, fenced] + colored),
            Run("pygmentize", ["pygmentize", "-f", "terminal256", code]),
            Run("bat", [bat, "--plain", "--paging", "never", "--color", "always", code]),
        ], on: code, titled: "Colours for this project's own Swift", rounds: 3)
}
