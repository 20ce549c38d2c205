import Foundation
import RichTextModel
import RichTextRender
import RichTextSpace

func readJSON(_ bytes: [UInt8]) {
    let source = try? RichTextSource(json: bytes)
    for found in source?.documents ?? [] {
        _ = found.violations()
        let json = found.document.json
        precondition(
            (try? RichTextDocument(json: json.utf8))?.content.plainText == found.document.content.plainText)
    }
    // The pass that only checks and the pass that decodes must agree, on the nodes and on what UTF-8 is.
    guard let document = try? RichTextDocument(json: bytes) else { return }
    precondition(source?.documents.map(\.document) == [document])
    precondition(bytes.contains(0) || isUTF8(bytes))
}

/// Decoding replaces what isn't valid.
func isUTF8(_ bytes: [UInt8]) -> Bool { String(decoding: bytes, as: UTF8.self).utf8.elementsEqual(bytes) }

func source(_ bytes: [UInt8], as format: any SourceFormat) -> RichTextSource {
    var collector = SourceCollector()
    collector.read(SourceInput(bytes: bytes), as: format)
    return collector.source
}

func conforming(_ document: RichTextDocument) -> RichTextDocument {
    var document = document
    var context = TransformContext()
    SchemaConformance().apply(to: &document, in: &context)
    return document
}

/// Whatever a reader makes can be rendered, and can be made valid.
func convert(_ bytes: [UInt8], from format: any SourceFormat) {
    for found in source(bytes, as: format).documents where found.isConverted {
        precondition(!RichTextRenderer<HTMLTarget>().render(found.document).output.contains("<script"))
        precondition(isUTF8(Array(found.document.json.utf8)))
        let violations = conforming(found.document).violations()
        precondition(violations.isEmpty, "\(violations)")
    }
}

/// The bytes stand between the fences of YAML or of TOML. The import file is always JSON.
func importFrontMatter(_ bytes: [UInt8]) {
    let fence = bytes.count % 3 == 0 ? "+++" : "---"
    let file = URL(filePath: "page-\(getpid()).md")
    try? Data(Array("\(fence)\n".utf8) + bytes + Array("\n\(fence)\nText\n".utf8)).write(to: file)
    var importer = SpaceImporter()
    importer.contentType = "page"
    importer.createsModel = true
    precondition((try? JSONValue(json: importer.makeFile(from: [file.path]).json)) != nil)
}

/// Answers each request with the next line of the input, and refuses once none is left.
private final class Replies: HTTPTransport, @unchecked Sendable {
    private var lines: ArraySlice<ArraySlice<UInt8>>

    init(_ bytes: [UInt8]) { lines = bytes.split(separator: 0x0A)[...] }

    func get(_ url: String, headers: [String: String], receive: ([UInt8]) throws -> Void) throws -> HTTPResponse
    {
        precondition(url.hasPrefix("http://127.0.0.1/spaces/"))
        guard let line = lines.popFirst() else { return HTTPResponse(status: 403) }
        try receive(Array(line))
        return HTTPResponse(status: line.first == UInt8(ascii: " ") ? 400 : 200)
    }
}

/// What is pulled opens again, whatever the server says.
func pull(_ bytes: [UInt8]) {
    var puller = SpacePuller(space: "space", token: "token", transport: Replies(bytes))
    puller.host = "http://127.0.0.1"
    puller.isPreview = bytes.count % 4 == 0
    guard let pulled = try? puller.pull() else { return }
    var json = ""
    ((try? puller.pull(updating: pulled)) ?? pulled).write { json += $0 }
    precondition((try? PulledSpace(json: json.utf8)) != nil, json)
}
