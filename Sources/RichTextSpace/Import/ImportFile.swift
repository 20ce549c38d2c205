import RichTextImport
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

    /// The ids of the content types in the file that the space may have already, since no export shows its model.
    ///
    /// An import would replace them, so run it only where the space has none of them.
    public internal(set) var uncheckedContentTypes: [String] = []

    /// A file for one run of `contentful space import`.
    package struct Step: Sendable {
        var contents: JSONObject = JSONObject()
        /// Whether the run must leave existing entries alone, because the export may have left some out.
        package var onlyCreatesEntries: Bool = false
        var onlyCreatesAssets: Bool = false

        /// The content, with a line for each entry and asset.
        package var json: String {
            let lists = contents.map { key, list in
                let lines = (list.array ?? []).map { "\n" + $0.json }
                return "\(JSONValue(key).json):[\(lines.joined(separator: ","))]"
            }
            return "{" + lists.joined(separator: ",\n") + "}\n"
        }

        /// The options of that command which keep it from overwriting what the export doesn't show.
        package var importOptions: [String] {
            (onlyCreatesEntries ? ["--skip-content-updates"] : [])
                + (onlyCreatesAssets ? ["--skip-asset-updates"] : [])
        }
    }

    /// All that is new, where it can't be in one file with the edits.
    package internal(set) var first: Step?
    package internal(set) var main: Step = Step()
    var uploads: [NewAssets.Upload] = []
    var editRecords: [EditRecord] = []
    /// The files that were read, which no output may replace.
    package internal(set) var inputPaths: [String] = []

    /// Whether any finding is an error.
    public var hasErrors: Bool { findings.contains { $0.severity == .error } }

    /// The file's content, with a line for each entry and asset.
    public var json: String { main.json }

    /// The options to give `contentful space import`, so that it overwrites no draft which the export left out.
    public var importOptions: [String] { main.importOptions }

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

    /// Notes what was taken from the files in a hidden file beside them. Call it once the file has been saved.
    ///
    /// A later import can then tell these edits from a colleague's, so that they can be changed again or undone.
    public func recordEdits() throws {
        for record in editRecords { try record.save() }
    }
}
