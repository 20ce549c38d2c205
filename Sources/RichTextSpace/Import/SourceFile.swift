import RichTextHTML
import RichTextImport
import RichTextModel

/// What one file, or one record of another CMS, gives to one entry in one locale.
struct SourceFile: Sendable {
    /// A key of the front matter, or a field of the record.
    struct Member: Sendable {
        enum Value: Sendable {
            /// Text as it was typed, which the field's type gives a meaning.
            case typed(FrontValue)
            /// Rich text, links or a list of those.
            case stored(JSONValue)
        }

        var key: String
        let value: Value
        let line: Int?

        var typed: FrontValue? { if case .typed(let value) = value { value } else { nil } }
    }

    struct Body: Sendable {
        let field: String
        /// Where the rich text is the same as in the space, it is the space's own value, which takes no more memory.
        let value: JSONValue
    }

    static let suffixes: [String] = MarkdownReader().suffixes + HTMLReader().suffixes

    let path: String
    let name: SourceName
    var id: String
    /// How the id was made, if the file doesn't give one.
    var derivedID: DerivedID?
    let contentType: String
    let locale: String
    /// Its path below the folder that was given, if it is Markdown or HTML.
    var relativePath: String?
    var title: String?
    var body: Body?
    /// The front matter, less the keys that say which entry it is.
    var members: [Member] = []
    var isLossless: Bool = false
    /// Whether it stands for a long text field of an entry, and is no file at all.
    var isField: Bool = false
    var isDraft: Bool = false
    /// The version of the entry that the file was written from.
    var version: Int?
    /// For lossless Markdown that was written from an entry, the checksum of each field as it was then.
    var checksums: Checksums?
    /// The hash of the bytes of such a file.
    var hash: UInt64?
    /// The record of another CMS that it stands for, which that system's links name.
    var record: Resource?

    var folder: String { path.suffix(after: "/").map { String(path.dropLast($0.count + 1)) } ?? "." }

    /// Whether the file was written from the entry that it edits.
    var isEdit: Bool { checksums != nil }

    var subject: EditRecord.Subject { EditRecord.Subject(id: id, locale: locale, version: version) }

    func place(line: Int? = nil) -> Finding.Place { Finding.Place(file: path, line: line) }

    func place(ofField name: String) -> Finding.Place { place(line: members.first { $0.key == name }?.line) }
}

/// The value that a file gives to a field. Nil empties the field.
struct FieldValue {
    let name: String
    let value: JSONValue?
    let checksum: String?
    let line: Int?

    init(_ name: String, _ value: JSONValue?, line: Int? = nil) {
        self.name = name
        self.value = value
        checksum = value?.checksum
        self.line = line
    }
}
