import RichTextModel
import RichTextSystem

/// The list of the files that runs have written into a directory. docs/publishing.md describes its format.
struct FolderRecord: Sendable {
    /// One file. Only a page has an entry or an input, a content type, a field and a locale.
    struct File: Sendable, Equatable {
        /// Nil in an old record, for a file that is no entry's page.
        var role: FolderFile.Role?
        var entry: String?
        /// The Markdown or HTML file that it was made from.
        var input: String?
        var contentType: String?
        var field: String?
        var locale: String?
        /// The id of the space, where the input told it.
        var space: String?
        var size: Int?
        /// Its FNV-1a hash, to notice that someone has changed it.
        var hash: UInt64?

        init(_ file: FolderFile, space: String?) {
            role = file.role
            entry = file.body?.entryID
            input = file.body?.inputName
            contentType = file.body?.record?.contentType
            field = file.body?.field
            locale = file.body?.locale
            self.space = file.body.map { $0.record?.space } ?? space
            switch file.contents {
            case .bytes(let bytes):
                size = bytes.count
                hash = bytes.withBytes { FNV1a.of($0.buffer) }
            case .copy(let source):
                size = FileStatus(path: source)?.size
                hash = Path.digest(ofFile: source)
            }
        }

        init(_ json: JSONValue) {
            entry = json["entry"]?.string
            input = json["input"]?.string
            role = entry ?? input == nil ? json["role"]?.string.flatMap(FolderFile.Role.init) : .page
            contentType = json["contentType"]?.string
            field = json["field"]?.string
            locale = json["locale"]?.string
            space = json["space"]?.string
            size = json["size"]?.int
            hash = json["hash"]?.string.flatMap { UInt64($0, radix: 16) }
        }

        var json: JSONValue {
            let texts = JSONObject(texts: [
                "entry": entry, "input": input, "role": entry ?? input == nil ? role?.rawValue : nil,
                "contentType": contentType, "field": field, "locale": locale, "space": space,
                "hash": hash.map { String($0, radix: 16) },
            ])
            var members = JSONObject(texts.filter { !$0.value.isNull })
            members["size"] = size.map { JSONValue($0) }
            return JSONValue(members)
        }

        /// Whether the file at `path` is still just what was recorded.
        func describes(fileAt path: String) -> Bool {
            hash != nil && FileStatus(path: path)?.size == size && Path.digest(ofFile: path) == hash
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

extension SourceDocument {
    /// What a record calls the file that this was read from: its path below the folder of inputs, or else as given.
    var inputName: String? { isFile && !origin.name.isEmpty ? origin.relativePath ?? origin.name : nil }
}
