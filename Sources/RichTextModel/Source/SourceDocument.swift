/// A document with the place where it was found.
public struct SourceDocument: Sendable {
    /// The input that a document came from. Those of one JSON value share the very same.
    package final class Origin: Sendable {
        static let unknown: Origin = Origin(nil, line: nil)

        package let name: String
        /// The line where its value starts, if the input has several values.
        package let line: Int?
        /// The input's path below the folder that it was found in.
        package let relativePath: String?

        package let fileRules: FileRules

        init(_ input: SourceInput?, line: Int?) {
            name = input?.name ?? ""
            self.line = line
            relativePath = input?.relativePath
            fileRules = input?.fileRules ?? FileRules()
        }
    }

    /// What a document stands for.
    package enum Subject: Sendable {
        /// Its own rich text.
        case text
        /// A whole entry, whose page is made of its parts.
        case entry
        /// An entry without rich text, for a format that writes its other fields.
        case blank
        /// The entries of a content type, which a site lists on one page.
        case list
    }

    private struct Contents {
        var record: Resource?
        var localizer: Localizer?
        var cachedEntry: Resource?
        var field: String?
        var locale: String?
        var path: String
        var isLinked: Bool = false
        var isConverted: Bool = false
        var subject: Subject = .text
        var isInsideTarget: Bool = false
        var value: JSONValue
        var origin: Origin = .unknown
        var entryNumber: Int = 0
        var title: String?
        var frontMatter: FrontMatter?
        var robots: String?
        var pathInField: String
    }

    /// Documents are passed around far more often than they are changed, so a copy is one reference.
    private final class Box: @unchecked Sendable {
        var contents: Contents

        init(_ contents: Contents) { self.contents = contents }
    }

    private var box: Box

    private var contents: Contents {
        _read { yield box.contents }
        _modify {
            if !isKnownUniquelyReferenced(&box) { box = Box(box.contents) }
            yield &box.contents
        }
    }

    /// The entry that has the document as a field, in the document's locale.
    public var entry: Resource? {
        if let entry = box.contents.cachedEntry { return entry }
        guard let record else { return nil }
        return box.contents.localizer?.localized(record, in: locale) ?? record
    }

    /// The name of the field.
    public private(set) var field: String? {
        get { box.contents.field }
        set { contents.field = newValue }
    }

    /// The locale, if the input tells it.
    public package(set) var locale: String? {
        get { box.contents.locale }
        set {
            contents.locale = newValue
            contents.cachedEntry = nil
        }
    }

    /// Where the document stands in its JSON value, such as `items[0].fields.body`.
    public package(set) var path: String {
        get { box.contents.path }
        set { contents.path = newValue }
    }

    /// Whether the entry came only as the target of a link, as those in `includes` do.
    public internal(set) var isLinked: Bool {
        get { box.contents.isLinked }
        set { contents.isLinked = newValue }
    }

    /// Whether the document was made from another format, and not read as Contentful's JSON.
    package var isConverted: Bool {
        get { box.contents.isConverted }
        set { contents.isConverted = newValue }
    }

    package var subject: Subject {
        get { box.contents.subject }
        set { contents.subject = newValue }
    }

    /// Whether an SDK resolved its entry inside another document.
    var isInsideTarget: Bool { box.contents.isInsideTarget }

    package private(set) var value: JSONValue {
        get { box.contents.value }
        set { contents.value = newValue }
    }

    package internal(set) var origin: Origin {
        get { box.contents.origin }
        set { contents.origin = newValue }
    }

    /// The entry as it was read, with all its locales. Ask it for an id or a type, since `entry` has to be worked out.
    package internal(set) var record: Resource? {
        get { box.contents.record }
        set {
            contents.record = newValue
            contents.cachedEntry = nil
        }
    }

    var localizer: Localizer? {
        get { box.contents.localizer }
        set { contents.localizer = newValue }
    }

    /// The same number for all documents of one entry.
    package var entryNumber: Int {
        get { box.contents.entryNumber }
        set { contents.entryNumber = newValue }
    }

    /// The title that a reader found, as in front matter. A pipeline sets it to the title of the entry, if there is one.
    public var title: String? {
        get { box.contents.title }
        set { contents.title = newValue }
    }

    /// The block at the top of a Markdown file.
    package var frontMatter: FrontMatter? {
        get { box.contents.frontMatter }
        set { contents.frontMatter = newValue }
    }

    /// What an HTML file tells search engines.
    package var robots: String? {
        get { box.contents.robots }
        set { contents.robots = newValue }
    }

    /// The path below the field, which tells apart the documents in a field of JSON.
    var pathInField: String { box.contents.pathInField }

    /// Creates a document as a reader of another format would hand it over.
    ///
    /// - Parameters:
    ///   - document: The rich text.
    ///   - entry: The entry that it belongs to, which gives a page its title, its name and its front matter.
    ///   - field: The field of that entry.
    ///   - locale: The locale. The default is the entry's.
    public init(
        _ document: RichTextDocument, entry: Resource? = nil, field: String? = nil, locale: String? = nil
    ) {
        box = Box(
            Contents(
                record: entry, field: field, locale: locale ?? entry?.locale, path: "", isConverted: true,
                value: JSONValue(document), pathInField: ""))
    }

    init(_ value: JSONValue, at position: JSONPosition, origin: Origin) {
        box = Box(
            Contents(
                field: position.field, locale: position.locale, path: position.path,
                isLinked: position.isLinked, isInsideTarget: position.isInsideTarget, value: value,
                origin: origin, pathInField: position.pathInField))
    }

    /// The id of the entry, if it has one.
    package var entryID: String? { record.flatMap { $0.id.isEmpty ? nil : $0.id } }

    /// Keeps the value of `entry`, which the caller has at hand, for a document that will be asked for it often.
    package mutating func cache(entry: Resource) { contents.cachedEntry = entry }

    /// The document. It is decoded on each use, so that a large input never has to be held decoded.
    public var document: RichTextDocument {
        get { value.document ?? RichTextDocument() }
        set { value = JSONValue(newValue) }
    }

    /// Returns the document and keeps it decoded, for a caller that will ask for it again.
    package mutating func keepDecoded() -> RichTextDocument {
        let decoded = document
        value = JSONValue(storage: .document(StoredDocument(decoded, byteCount: value.byteCount)))
        return decoded
    }

    /// What the translations of one document of an entry have in common.
    package var fieldKey: String { (field ?? "") + pathInField }

    /// The same place with other rich text.
    package func replacing(field name: String, with value: JSONValue) -> SourceDocument {
        var other = self
        other.subject = .text
        other.field = name
        other.value = value
        return other
    }

    /// An empty document in another field of the same entry.
    package func emptied(as name: String?) -> SourceDocument {
        var empty = self
        empty.field = name
        empty.document = RichTextDocument()
        return empty
    }

    /// Another rich text field of the same entry, if it has one of that name.
    package func sibling(_ name: String) -> SourceDocument? {
        guard let value = entry?[name], value.isDocument else { return nil }
        return replacing(field: name, with: value)
    }

    /// The input, the entry, the field and the locale, as far as they are known.
    public var place: Finding.Place {
        var place = Finding.Place(
            file: origin.name.isEmpty ? nil : origin.name, line: origin.line, entry: entryID, field: field,
            locale: locale)
        if entryID == nil {
            place.label = path
        } else if record?.holdsAllLocales != true {
            place.label = [entryID, field].compactMap(\.self).joined(separator: ".")
        }
        return place
    }

    /// Each way in which the document, exactly as it was written, breaks Contentful's schema.
    public func violations() -> [Finding] { Validator.violations(in: value) }
}
