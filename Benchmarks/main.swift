import RichTextModel
import RichTextSystem

/// Writes a generated input once, and returns its path.
func corpusFile(_ name: String, _ make: (inout Corpus) -> JSONValue) throws -> String {
    let path = ".build/corpus/\(name).json"
    var corpus = Corpus(hasEmbeds: name == "collection" || name.hasPrefix("space"))
    try Path.createFolders(Path.folder(of: path))
    if FileStatus(path: path) == nil { try AtomicFile.write(ByteBuffer(make(&corpus).json.utf8), to: path) }
    return path
}

// `bench PROGRAM` measures everything, `bench --shapes PROGRAM` only its growth on unusual inputs,
// `bench --scripts PROGRAM` only right-to-left text, and `bench --library FILE` the library on a document of your own.
let arguments: [String] = CommandLine.arguments
if arguments.count == 3, arguments[1] == "--library" {
    try measureLibrary(on: arguments[2])
} else if arguments.count == 3, arguments[1] == "--shapes" {
    try measureShapes(arguments[2])
} else if arguments.count == 3, arguments[1] == "--scripts" {
    try measureScripts(arguments[2])
} else {
    let program = arguments.dropFirst().first ?? ".build/release/richtext"
    let document = try corpusFile("document") { $0.document(blocks: 60_000) }
    let collection = try corpusFile("collection") { $0.collection(articles: 1_000) }
    let article = try corpusFile("article") { $0.document(blocks: 70) }
    try measureProgram(program, on: document, titled: "One document", rounds: 7, withPython: true)
    try measureProgram(program, on: collection, titled: "A collection with links", rounds: 7, withPython: false)
    try measureProgram(program, on: article, titled: "One article", rounds: 30, withPython: true)
    let space = try corpusFile("space") { $0.export(articles: 2_000, blocks: 30) }
    try measureSpace(program, on: space)
    try measureTemplates(program, on: space)
    try measureFolders(program, on: space)
    let spaces = try [2_000, 20_000].map { count in
        try corpusFile("space-\(count)") { $0.export(articles: count, blocks: 6) }
    }
    try measureGrowth(program, from: spaces[0], to: spaces[1])
    try measureShapes(program)
    try measureMarkup(program, from: try corpusFile("chapter") { $0.document(blocks: 6_000) })
    try measureScripts(program)
    try measureLibrary(on: article)
    try measureViewer()
}
