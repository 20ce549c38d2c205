import RichTextModel
import RichTextPublishing

/// Writes one page of a stream: as it is, or as a line of JSON.
struct PageEncoder: Sendable {
    let writer: PageWriter
    let resources: ResourceSet
    let writesLines: Bool
    let separates: Bool

    func encode(_ page: Page, isFirst: Bool, decodesAhead: Bool, emit: (ByteBuffer) throws -> Void) throws
        -> [PageWriter.Warning]
    {
        guard writesLines, let document = page.documents.first else {
            if separates, !isFirst { try emit(ByteBuffer("\n".utf8)) }
            return try writer.write(page, resources: resources, decodesAhead: decodesAhead, emit: emit)
        }
        var line = ByteBuffer()
        line.append(json: JSONValue(document.summary))
        line.truncate(to: line.count - 1)
        line.append(literal: ",\"output\":\"")
        let warnings = try writer.write(page, resources: resources, decodesAhead: decodesAhead) { chunk in
            line.reserve(chunk.count + chunk.count / 8)
            chunk.withBytes { line.append(jsonStringBody: $0) }
            try emit(line)
            line.truncate(to: 0)
        }
        line.append(literal: "\"}\n")
        try emit(line)
        return warnings
    }
}
