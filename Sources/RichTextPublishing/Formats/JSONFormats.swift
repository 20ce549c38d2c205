import RichTextModel
import RichTextRender

/// Writes each document as a line of rich text JSON, with targets as links.
///
/// For Contentful to accept converted documents, add `SchemaConformance` to the pipeline.
public struct JSONFormat: PageFormat {
    /// The extensions of JSON and JSON Lines.
    public let suffixes: [String] = ContentfulReader().suffixes
    /// A page for each document.
    public let grouping: PageGrouping = .bare

    /// The rich text as it is stored.
    public let input: PageInput = .storedText.forTeam()

    /// Creates the format.
    public init() {}

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        for document in page.documents {
            try document.part(decodesAhead: page.decodesAhead).document.writeJSON { try output.write($0) }
            try output.write("\n")
        }
    }
}

/// Writes a line of JSON for each document, with what another format makes of it as a string.
///
/// The keys are `entry`, `contentType`, `field`, `locale`, `title` and `output`.
public struct JSONLinesFormat: PageFormat {
    /// The extensions of JSON Lines.
    public let suffixes: [String] = ["jsonl", "ndjson"]
    /// A page for each document.
    public let grouping: PageGrouping = .bare
    var format: any PageFormat
    /// Whether the inner format writes one JSON value, which is then the `output` as it is.
    var holdsJSON: Bool = false

    /// Each field by itself, and a page's components too where the inner format takes them.
    public var input: PageInput {
        let input: PageInput = format.input.isStored ? .storedText : .fields
        return input.forTeam(format.input.isForTeam)
    }

    /// Creates the format around one that writes UTF-8.
    public init(_ format: any PageFormat) { self.format = format }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard let document = page.body ?? page.documents.first else { return }
        var line = JSONLine(document.markedSummary, capacity: min(page.byteCount, 32 << 10))
        try line.add("output") { bytes in
            guard holdsJSON else { return try append(textOf: page, to: &bytes, sendingTo: &output) }
            bytes.append(try output.bytes(of: page, as: format))
            if bytes.last == "\n" { bytes.truncate(to: bytes.count - 1) }
        }
        try output.write(line.finished())
    }

    /// A long text is sent on in pieces.
    private func append(textOf page: Page, to bytes: inout ByteBuffer, sendingTo output: inout PageOutput)
        throws
    {
        bytes.append(literal: "\"")
        let result = try PageOutput.writing(
            to: { chunk in
                chunk.withBytes { bytes.append(jsonStringBody: $0) }
                guard bytes.count >= 64 << 10 else { return }
                try output.write(bytes)
                bytes.truncate(to: 0)
            }, { try format.write(page, to: &$0) })
        bytes.append(literal: "\"")
        output.result.append(result)
    }
}

extension SourceDocument {
    /// The summary, with `draft` where the document is one.
    package var markedSummary: JSONObject {
        var summary = summary
        if let file = origin.relativePath { summary["file"] = JSONValue(file) }
        if isUnpublished { summary["draft"] = true }
        return summary
    }
    /// The keys that describe a document in JSON output, with null for what is unknown.
    package var summary: JSONObject {
        JSONObject(texts: [
            "entry": entryID, "contentType": record?.contentType, "field": field, "locale": locale,
            "title": title,
        ])
    }
}
