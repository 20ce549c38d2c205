import RichTextModel
import RichTextSystem

/// The list of the files that runs have written into a directory. docs/publishing.md describes its format.
struct FolderRecord: Sendable {
    /// One file. Only a page has an entry, a content type, a field and a locale.
    ///
    /// It is a class to save memory: the new record and the earlier one share each file that hasn't changed.
    final class File: Sendable, Equatable {
        let entry: String?
        let contentType: String?
        let field: String?
        let locale: String?
        let size: Int?
        /// Its FNV-1a hash, to notice that someone has changed it.
        let hash: UInt64?

        init(size: Int, hash: UInt64?, body: SourceDocument? = nil) {
            entry = body?.entryID
            contentType = body?.record?.contentType
            field = body?.field
            locale = body?.locale
            self.size = size
            self.hash = hash
        }

        init(_ json: JSONValue) {
            entry = json["entry"]?.string
            contentType = json["contentType"]?.string
            field = json["field"]?.string
            locale = json["locale"]?.string
            size = json["size"]?.int
            hash = json["hash"]?.string.flatMap { UInt64($0, radix: 16) }
        }

        var json: JSONValue {
            let texts = JSONObject(texts: [
                "entry": entry, "contentType": contentType, "field": field, "locale": locale,
                "hash": hash.map { String($0, radix: 16) },
            ])
            var members = JSONObject(texts.filter { !$0.value.isNull })
            members["size"] = size.map { JSONValue($0) }
            return JSONValue(members)
        }

        static func == (left: File, right: File) -> Bool {
            (left.size, left.hash, left.entry, left.contentType, left.field, left.locale)
                == (right.size, right.hash, right.entry, right.contentType, right.field, right.locale)
        }
    }

    static let name: String = ".richtext-files.json"
    private static let version: Int = 1

    var files: [String: File] = [:]

    init() {}

    /// Reads a directory's record, which is empty where it has none.
    init(in directory: String) throws {
        let path = directory + "/" + Self.name
        guard FileStatus(path: path) != nil else { return }
        let bytes = try RichTextSystem.File.contents(of: path, limit: Limits().inputBytes)
        let json = try JSONValue(bytes, limits: Limits(), storesDocuments: false)
        guard json["version"]?.int == Self.version, let members = json["files"]?.object else {
            throw ReadingError(.malformed, "it is not a record of version \(Self.version)")
        }
        files = Dictionary(members.lazy.map { ($0.key, File($0.value)) }) { $1 }
    }

    /// Writes a line for each file in the order of their paths, so that it suits version control.
    func save(in directory: String, temporaryFiles: TemporaryFiles) throws {
        let output = try AtomicFile(directory + "/" + Self.name, temporaryFiles: temporaryFiles)
        var bytes = ByteBuffer("{\"version\":\(Self.version),\"files\":{".utf8)
        for (index, (path, file)) in files.sorted(by: { $0.key < $1.key }).enumerated() {
            bytes.append(literal: index == 0 ? "\n" : ",\n")
            bytes.append(json: JSONValue(path))
            bytes.append(literal: ":")
            bytes.append(json: file.json)
            guard bytes.count >= 64 << 10 else { continue }
            try output.write(bytes)
            bytes.truncate(to: 0)
        }
        bytes.append(literal: "\n}}\n")
        try output.write(bytes)
        try output.commit()
    }
}
