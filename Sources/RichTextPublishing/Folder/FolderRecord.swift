import RichTextModel
import RichTextSystem

/// The list of the files that runs have written into a directory. docs/publishing.md describes its format.
struct FolderRecord: Sendable {
    /// One file. Only a page has an entry, a content type, a field and a locale.
    struct File: Sendable {
        var entry: String?
        var contentType: String?
        var field: String?
        var locale: String?
        var size: Int
        /// Its FNV-1a hash, to notice that someone has changed it.
        var hash: String?
    }

    static let name: String = ".richtext-files.json"
    private static let version: Int = 1

    var files: [String: File] = [:]

    init() {}

    /// Reads a directory's record, which is empty where it has none.
    init(in directory: String) throws {
        let path = directory + "/" + Self.name
        guard FileStatus(path: path) != nil else { return }
        let json = try JSONValue(json: RichTextSystem.File.contents(of: path, limit: Limits().inputBytes).array)
        guard json["version"]?.int == Self.version, let members = json["files"]?.object else {
            throw ReadingError(.malformed, "it is not a record of version \(Self.version)")
        }
        for (path, file) in members {
            files[path] = File(
                entry: file["entry"]?.string, contentType: file["contentType"]?.string,
                field: file["field"]?.string,
                locale: file["locale"]?.string, size: file["size"]?.int ?? -1, hash: file["hash"]?.string)
        }
    }

    static func hash(of bytes: ByteBuffer) -> String {
        String(bytes.withBytes { FNV1a.of($0.buffer) }, radix: 16)
    }

    static func hash(ofFile path: String) -> String? { Path.digest(ofFile: path).map { String($0, radix: 16) } }

    /// A line for each file in the order of their paths, so that it suits version control.
    var bytes: ByteBuffer {
        var bytes = ByteBuffer("{\"version\":\(Self.version),\"files\":{".utf8)
        bytes.reserve(files.count * 200)
        for (index, path) in files.keys.sorted().enumerated() {
            guard let file = files[path] else { continue }
            var members = JSONObject(texts: [
                "entry": file.entry, "contentType": file.contentType, "field": file.field,
                "locale": file.locale, "hash": file.hash,
            ]).filter { !$0.value.isNull }
            members.append(("size", JSONValue(file.size)))
            bytes.append(literal: index == 0 ? "\n" : ",\n")
            bytes.append(json: JSONValue(path))
            bytes.append(literal: ":")
            bytes.append(json: JSONValue(JSONObject(members)))
        }
        bytes.append(literal: "\n}}\n")
        return bytes
    }
}
