import RichTextModel
import RichTextSystem

/// What an import would change, with all that was found on the way.
public struct ImportFile: Sendable {
    /// The faults and fallbacks of all files. With any error, the file must not be used.
    public internal(set) var findings: [Finding] = []
    /// The ids of the entries that the space doesn't have.
    public internal(set) var newEntries: [String] = []
    /// The ids of the entries that are changed.
    public internal(set) var changedEntries: [String] = []
    /// The ids of the entries that have files, and are the same. They aren't in the file.
    public internal(set) var unchangedEntries: [String] = []
    /// The ids of the new assets.
    public internal(set) var newAssets: [String] = []

    var contents: JSONObject = JSONObject()
    var uploads: [NewAssets.Upload] = []
    var editRecords: [EditRecord] = []
    /// The files that were read, which no output may replace.
    package internal(set) var inputPaths: [String] = []

    /// Whether any finding is an error.
    public var hasErrors: Bool { findings.contains { $0.severity == .error } }

    /// The file's content, with a line for each entry and asset.
    public var json: String {
        let lists = contents.map { key, list in
            let lines = (list.array ?? []).map { "\n" + $0.json }
            return "\(JSONValue(key).json):[\(lines.joined(separator: ","))]"
        }
        return "{" + lists.joined(separator: ",\n") + "}\n"
    }

    /// Whether some assets are local files, which `copyAssets(to:)` must put where the import finds them.
    public var hasLocalAssets: Bool { !uploads.isEmpty }

    /// Copies the local files into a folder, for `--upload-assets --assets-directory`.
    public func copyAssets(to folder: String) throws {
        for upload in uploads {
            try Path.createFolders(folder + "/" + Path.folder(of: upload.path))
            let file = try AtomicFile(folder + "/" + upload.path)
            switch upload.source {
            case .file(let original): try file.copy(from: original)
            case .bytes(let bytes): try file.write(bytes)
            }
            try file.commit()
        }
    }

    /// Notes the edits in a hidden file beside the edited ones. Call it once the file has been saved.
    ///
    /// A later import can then tell these edits from a colleague's, so that they can be changed again or undone.
    public func recordEdits() throws {
        for record in editRecords { try record.save() }
    }
}
