import RichTextModel

/// An entry as it will be written.
final class PendingEntry {
    let id: String
    let contentType: String
    /// The entry as the space has it.
    let original: Resource?
    /// For each field, its values by locale.
    private(set) var fields: JSONObject
    private(set) var tags: [String]
    /// The files that it is made of. For a code block or a custom block, those that it stands in.
    var files: [SourceFile] = []
    /// Whether it is a code block or a custom block, and has no file of its own.
    var isPartOfFile: Bool = false
    var isMarkedAsDraft: Bool = false
    /// Whether the space's copy holds a value that an earlier import took from the same files.
    var holdsEarlierImport: Bool = false
    /// Each field and locale whose value is that of a file.
    var valuesFromFiles: Set<[String]> = []
    /// The tags that its files name.
    var wantedTags: [String] = []
    private(set) var isChanged: Bool

    init(id: String, contentType: String, original: Resource?) {
        self.id = id
        self.contentType = contentType
        self.original = original
        fields = original?.fields ?? [:]
        tags = original?.tags ?? []
        isChanged = original == nil
    }

    /// Contentful publishes an entry whole, so one draft among its translations holds it back.
    var isDraft: Bool {
        isMarkedAsDraft || (isPartOfFile ? files.allSatisfy(\.isDraft) : files.contains(where: \.isDraft))
    }

    var record: Resource {
        var record = original ?? Resource(.entry, id: id, contentType: contentType)
        record.fields = fields
        record.tags = tags
        return record.asExported
    }

    func set(_ name: String, to value: JSONValue?, in locale: String) {
        var values = fields[name]?.object ?? [:]
        values[locale] = value
        fields[name] = values.isEmpty ? nil : JSONValue(values)
        isChanged = true
    }

    func add(tag: String) {
        guard !tags.contains(tag) else { return }
        tags.append(tag)
        isChanged = true
    }

    /// The file that a fault in this locale is shown in.
    func file(in locale: String?) -> SourceFile { files.first { $0.locale == locale } ?? files[0] }
}

/// The entries that an import touches, in the order in which it met them.
final class PendingEntries {
    private(set) var all: [PendingEntry] = []
    private var byID: [String: PendingEntry] = [:]

    subscript(id: String) -> PendingEntry? { byID[id] }

    /// The entry with this id, which is added if it isn't there yet. `file` becomes one of its files.
    func open(_ id: String, contentType: String, original: Resource?, from file: SourceFile) -> PendingEntry {
        let entry = byID[id] ?? PendingEntry(id: id, contentType: contentType, original: original)
        if byID.updateValue(entry, forKey: id) == nil { all.append(entry) }
        entry.files.append(file)
        return entry
    }
}
