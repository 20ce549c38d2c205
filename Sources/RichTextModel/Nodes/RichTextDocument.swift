/// The value of a rich text field.
///
///     let document = try RichTextDocument(json: bytes)
///     let built = RichTextDocument([.heading(level: 1, ["Hello"]), .paragraph(["Some words."])])
///
/// Reading is lenient: a document that breaks the schema keeps all its text. `violations()` says what is
/// wrong with it.
public struct RichTextDocument: Sendable {
    /// Hands over top-level blocks a batch at a time, until the receiver returns false.
    package typealias Batches = @Sendable (_ receive: ([RichTextNode]) -> Bool) -> Void

    private var blocks: [RichTextNode]
    /// Set in place of `blocks` where a document is too large to hold decoded.
    package private(set) var batches: Batches?

    /// The document's `data`.
    public var data: JSONObject

    /// The top-level blocks.
    public var content: [RichTextNode] {
        get {
            guard let batches else { return blocks }
            var all: [RichTextNode] = []
            batches {
                all += $0
                return true
            }
            return all
        }
        set {
            blocks = newValue
            batches = nil
        }
    }

    /// Creates a document from its top-level blocks.
    public init(_ content: [RichTextNode] = [], data: JSONObject = [:]) {
        blocks = content
        self.data = data
    }

    package init(data: JSONObject, batches: @escaping Batches) {
        self.init(data: data)
        self.batches = batches
    }

    /// Hands over the top-level blocks, in one batch or in several, until `receive` returns false.
    package func forEachBatch(_ receive: ([RichTextNode]) -> Bool) {
        if let batches { batches(receive) } else { _ = receive(blocks) }
    }

    /// Reads one bare document, several times faster than `JSONDecoder` does.
    ///
    /// To read API responses and exports, use `RichTextSource`.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        let document = try ByteBuffer.lending(json) { input throws(ReadingError) in
            try JSONText(input, limits: limits).read { bytes throws(JSONFault) in
                var reader = NodeReader(bytes, at: 0, limits: limits)
                let document = try reader.document()
                try reader.parser.scanner.expectEnd()
                return document
            }
        }
        guard let document else {
            throw ReadingError(
                .noRichText,
                "no rich text: the value has no nodeType \"document\"; RichTextSource reads other shapes")
        }
        self = document
    }

    /// Reads one bare document from its JSON as text.
    public init(json: String, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(json: json.utf8, limits: limits)
    }

    /// The document as compact JSON in the form that the Management API takes, with targets as links.
    public var json: String {
        var whole = ByteBuffer()
        writeJSON { whole.append($0) }
        return whole.withBytes { $0.validatedString() }
    }
}

extension RichTextDocument: Hashable {
    /// Compares content and data.
    public static func == (left: RichTextDocument, right: RichTextDocument) -> Bool {
        left.content == right.content && left.data == right.data
    }

    /// Hashes content and data.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(content)
        hasher.combine(data)
    }
}
