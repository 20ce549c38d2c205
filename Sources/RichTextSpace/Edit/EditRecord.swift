import RichTextModel
import RichTextSystem

/// The edits that imports have taken from the files of one folder. docs/editing.md describes its format.
struct EditRecord: Sendable {
    private static let name: String = ".richtext-edits.json"
    private static let version: Int = 1

    private let path: String
    private var fields: [String: JSONValue] = [:]
    private(set) var isChanged: Bool = false

    /// Reads the record of a folder. It is empty where the folder has none.
    init(in folder: String) throws {
        path = folder + "/" + Self.name
        guard FileStatus(path: path) != nil else { return }
        let bytes = try File.contents(of: path, limit: Limits().inputBytes)
        guard let json = try? JSONValue(bytes, limits: Limits(), storesDocuments: false),
            json["version"]?.int == Self.version, let members = json["fields"]?.object
        else { throw ReadingError(.malformed, "\(path) is not a record of version \(Self.version); delete it") }
        fields = Dictionary(members.map { ($0.key, $0.value) }) { _, last in last }
    }

    /// Nil unless something is on record for the file as it is now. One that is written anew starts afresh.
    func history(of field: String, in file: SourceFile) -> FieldMerge.History? {
        guard !fields.isEmpty, let json = fields[Self.key(field, file)],
            json["fileVersion"]?.int == file.version
        else { return nil }
        var history = FieldMerge.History(base: json["base"]?.string)
        history.sent = (json["sent"]?.array ?? []).map(\.string)
        history.sentAtVersion = json["sentAtVersion"]?.int ?? 0
        return history
    }

    mutating func set(_ history: FieldMerge.History, of field: String, in file: SourceFile) {
        func json(_ checksum: String?) -> JSONValue { checksum.map { JSONValue($0) } ?? .null }
        fields[Self.key(field, file)] = [
            "fileVersion": file.version.map { JSONValue($0) } ?? .null, "base": json(history.base),
            "sent": JSONValue(history.sent.map(json)), "sentAtVersion": JSONValue(history.sentAtVersion),
        ]
        isChanged = true
    }

    func save() throws {
        let lines = fields.sorted { $0.key < $1.key }.map { "\n\(JSONValue($0.key).json):\($0.value.json)" }
        let text = "{\"version\":\(Self.version),\"fields\":{\(lines.joined(separator: ","))\n}}\n"
        try AtomicFile.write(ByteBuffer(text.utf8), to: path)
    }

    private static func key(_ field: String, _ file: SourceFile) -> String {
        "\(file.id) \(file.locale) \(field)"
    }
}
