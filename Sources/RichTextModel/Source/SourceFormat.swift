/// A way in: reads one kind of input as documents and resources.
///
///     struct LinesReader: SourceFormat {
///         let name = "lines"
///         func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
///             let lines = try input.text().split(whereSeparator: \.isNewline)
///             collector.add(RichTextDocument(lines.map { .paragraph([.text(String($0))]) }))
///         }
///     }
///
/// A reader keeps all that it can, whatever the output will be. What Contentful lacks has a property, such as
/// `ParagraphNode.language`. Fitting Contentful's schema is left to `SchemaConformance`.
public protocol SourceFormat: Sendable {
    /// The name that users choose the format by.
    var name: String { get }
    /// The extensions of its files, in lower case and without the dot. By default there are none.
    var suffixes: [String] { get }

    /// The size of the largest input that is read, so that a caller needn't load more. By default it is
    /// `limits.inputBytes`.
    func maximumBytes(within limits: Limits) -> Int

    /// Hands what `input` holds to `collector`. Throw where the input can't be used, and report lesser faults.
    func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError)
}

extension SourceFormat {
    /// None.
    public var suffixes: [String] { [] }
    /// The limit for any input.
    public func maximumBytes(within limits: Limits) -> Int { limits.inputBytes }
}

extension SourceFormat {
    /// Reads a field's text as a file of this format would be read. The document is nil after an error.
    package func read(field text: String, limits: Limits) -> (document: RichTextDocument?, findings: [Finding])
    {
        var collector = SourceCollector(limits: limits)
        var input = SourceInput(bytes: text.utf8)
        input.isField = true
        collector.read(input, as: self)
        let source = collector.finish()
        return (source.documents.first?.document, source.findings)
    }
}

extension [any SourceFormat] {
    /// The format that has the extension of `name`, or else the first.
    package func format(for name: String) -> any SourceFormat {
        let suffix = name.suffix(after: ".")?.lowercased() ?? ""
        return first { $0.suffixes.contains(suffix) } ?? first ?? ContentfulReader()
    }
}

/// The bytes of one file, response or stream.
public struct SourceInput: Sendable {
    /// What findings call the input, such as its path. Its extension tells a pipeline the format.
    public let name: String
    /// The file's path below a folder of inputs. A `Folder` gives its page the same place.
    package var relativePath: String?
    /// What the project around the file says about publishing it.
    package var fileRules: FileRules = FileRules()
    /// Whether it is the text of a field, where the conventions of an editor for files don't hold.
    package var isField: Bool = false
    package let buffer: ByteBuffer
    /// Set where the input is one chunk of a longer stream, to number its lines.
    package var firstLine: Int?
    /// Set in place of bytes, where the input was a part of a larger JSON value that is parsed already.
    package var parsed: JSONValue?

    /// Creates an input.
    public init(name: String = "", bytes: some Sequence<UInt8>) {
        self.init(name: name, buffer: ByteBuffer(bytes))
    }

    package init(name: String, buffer: ByteBuffer, firstLine: Int? = nil) {
        self.name = name
        self.buffer = buffer
        self.firstLine = firstLine
    }

    /// The bytes as they were given.
    public var bytes: [UInt8] { buffer.array }

    /// The input as text, without a byte order mark. Bytes that are not UTF-8 are an error that names their line.
    public func text() throws(ReadingError) -> String {
        try buffer.withoutByteOrderMark.withBytes { bytes throws(ReadingError) in
            // Decoding replaces what isn't valid, so the text then differs from the bytes.
            let text = bytes.string
            guard !text.withBytes({ $0.hasSameBytes(as: bytes) }) else { return text }
            let validCount = zip(text.utf8, bytes.buffer).prefix { $0 == $1 }.count
            throw .notUTF8("the text", line: bytes[0..<validCount].string.lines.count)
        }
    }
}
