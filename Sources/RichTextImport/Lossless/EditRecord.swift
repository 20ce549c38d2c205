import RichTextModel
import RichTextSystem

/// What imports have taken from the files of one folder. docs/editing.md describes its format.
package struct EditRecord: Sendable {
    /// The entry and the locale that a file is for, and the version of the entry that it was written from.
    package struct Subject: Sendable {
        let id: String
        let locale: String
        let version: Int?

        package init(id: String, locale: String, version: Int?) {
            self.id = id
            self.locale = locale
            self.version = version
        }

        fileprivate var prefix: String { "\(id) \(locale) " }
    }

    private static let name: String = ".richtext-edits.json"
    private static let version: Int = 1

    private let path: String
    /// By their subject's prefix, and then by their name.
    private var fields: [String: [String: JSONValue]] = [:]
    /// What each edited file held when it was last imported, by its name.
    private var files: [String: JSONValue] = [:]
    package private(set) var isChanged: Bool = false

    /// Reads the record of a folder. It is empty where the folder has none.
    package init(in folder: String) throws {
        path = folder + "/" + Self.name
        guard FileStatus(path: path) != nil else { return }
        let bytes = try File.contents(of: path, limit: Limits().inputBytes)
        guard let json = try? JSONValue(bytes, limits: Limits(), storesDocuments: false),
            json["version"]?.int == Self.version, let members = json["fields"]?.object
        else { throw ReadingError(.malformed, "\(path) is not a record of version \(Self.version); delete it") }
        for (key, value) in members {
            let words = key.pieces(separatedBy: " ")
            let prefix = words.prefix(2).joined(separator: " ") + " "
            fields[prefix, default: [:]][words.dropFirst(2).joined(separator: " ")] = value
        }
        for (name, value) in json["files"]?.object ?? [:] { files[name] = value }
    }

    package var isEmpty: Bool { fields.isEmpty }

    /// Nil unless something is on record for the file as it is now. One that is written anew starts afresh.
    package func history(of field: String, in subject: Subject) -> FieldMerge.History? {
        guard let json = fields[subject.prefix]?[field], json["fileVersion"]?.int == subject.version else {
            return nil
        }
        var history = FieldMerge.History(base: json["base"]?.string)
        history.sent = (json["sent"]?.array ?? []).map(\.string)
        history.sentAtVersion = json["sentAtVersion"]?.int ?? 0
        return history
    }

    package mutating func set(_ history: FieldMerge.History, of field: String, in subject: Subject) {
        func json(_ checksum: String?) -> JSONValue { checksum.map { JSONValue($0) } ?? .null }
        fields[subject.prefix, default: [:]][field] = [
            "fileVersion": subject.version.map { JSONValue($0) } ?? .null,
            "base": json(history.base),
            "sent": JSONValue(history.sent.map(json)),
            "sentAtVersion": JSONValue(history.sentAtVersion),
        ]
        isChanged = true
    }

    /// The fields that imports have taken from the file, or have found changed alike in the file and the space.
    func touchedFields(of subject: Subject) -> [String] {
        (fields[subject.prefix] ?? [:]).keys.filter { history(of: $0, in: subject) != nil }
    }

    /// Notes what a lossless file holds, so that writing the folder again can tell whether all of it has arrived.
    package mutating func noteImport(ofFile name: String, hash: UInt64, holding checksums: Checksums) {
        let json: JSONValue = [
            "hash": JSONValue(String(hash, radix: 16)), "checksums": JSONValue(checksums.text),
        ]
        if files.updateValue(json, forKey: name) != json { isChanged = true }
    }

    /// Nil unless the file is just as it was at its last import.
    func checksums(ofFile name: String, hash: UInt64) -> Checksums? {
        guard files[name]?["hash"]?.string == String(hash, radix: 16) else { return nil }
        return files[name]?["checksums"]?.string.map(Checksums.init)
    }

    /// Starts afresh for a file that has been written anew or removed.
    mutating func forget(file name: String, of subject: Subject) {
        if fields.removeValue(forKey: subject.prefix) != nil { isChanged = true }
        if files.removeValue(forKey: name) != nil { isChanged = true }
    }

    package func save() throws {
        func lines(_ members: [(key: String, value: JSONValue)]) -> String {
            members.sorted { $0.key < $1.key }.map { "\n\(JSONValue($0.key).json):\($0.value.json)" }.joined(
                separator: ",")
        }
        let allFields = fields.flatMap { prefix, values in
            values.map { (key: prefix + $0.key, value: $0.value) }
        }
        let text = """
            {"version":\(Self.version),"fields":{\(lines(allFields))
            },"files":{\(lines(Array(files)))
            }}

            """
        try AtomicFile.write(ByteBuffer(text.utf8), to: path)
    }
}
