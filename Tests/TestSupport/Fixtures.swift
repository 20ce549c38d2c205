import Foundation
import RichTextModel

/// The root of the repository.
package let repository = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..")
    .standardized

package func fixture(_ path: String) -> String { repository.appending(path: "Fixtures/" + path).path }

package func source(fixture path: String) throws -> RichTextSource {
    try RichTextSource(json: Data(contentsOf: URL(filePath: fixture(path))))
}

/// A folder that is removed with this value.
package final class Scratch: Sendable {
    package let path = FileManager.default.temporaryDirectory.appending(path: "richtext-\(UUID())").path

    package init() throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }
    deinit { try? FileManager.default.removeItem(atPath: path) }

    @discardableResult
    package func write(_ name: String, _ bytes: some Sequence<UInt8>) throws -> String {
        let file = URL(filePath: "\(path)/\(name)")
        try FileManager.default.createDirectory(
            at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
        return file.path
    }

    package func read(_ name: String) throws -> String {
        try String(contentsOfFile: "\(path)/\(name)", encoding: .utf8)
    }

    /// The paths of all files in a folder, hidden ones too, but for a folder's record.
    package func files(in folder: String = ".") throws -> [String] {
        try FileManager.default.subpathsOfDirectory(atPath: "\(path)/\(folder)").filter { name in
            var isFolder: ObjCBool = false
            return FileManager.default.fileExists(atPath: "\(path)/\(folder)/\(name)", isDirectory: &isFolder)
                && !isFolder.boolValue && !name.hasSuffix(".richtext-files.json")
        }.sorted()
    }
}

package func entryJSON(
    _ id: String, type: String = "note", sys: JSONObject = ["locale": "en-US"], _ fields: JSONObject
) -> JSONValue {
    let system: JSONObject = [
        "id": JSONValue(id), "type": "Entry", "contentType": ["sys": ["id": JSONValue(type)]],
    ]
    return ["sys": JSONValue(JSONObject(Array(system) + sys)), "fields": JSONValue(fields)]
}

package func linkJSON(_ type: String, _ id: String) -> JSONValue {
    ["sys": ["type": "Link", "linkType": JSONValue(type), "id": JSONValue(id)]]
}

package func collectionJSON(_ items: [JSONValue], includes: [JSONValue] = []) -> JSONValue {
    ["sys": ["type": "Array"], "items": JSONValue(items), "includes": ["Entry": JSONValue(includes)]]
}

/// A rich text field of these blocks.
package func field(_ blocks: RichTextNode...) -> JSONValue { JSONValue(RichTextDocument(blocks)) }

package func entryLink(_ id: String) -> ResourceLink { ResourceLink(.entry, id: id) }

package func image(_ id: String, url: String, title: String = "", description: String = "") -> Resource {
    let file: JSONValue = ["url": JSONValue(url), "contentType": "image/png"]
    return Resource(
        .asset, id: id,
        fields: ["title": JSONValue(title), "description": JSONValue(description), "file": file])
}
