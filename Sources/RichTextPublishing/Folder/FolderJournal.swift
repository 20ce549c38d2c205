import RichTextModel
import RichTextSystem

/// The files that a run is about to replace, a line of JSON for each.
///
/// The record is saved only at the end. After a crash, the journal tells the run's own files from the user's changes.
final class FolderJournal: Sendable {
    private static let name: String = ".richtext-journal.jsonl"

    private let directory: String
    /// It is opened for the first line, so that a run that changes nothing writes nothing.
    private let file: Monitor<File?> = Monitor(nil)

    private var path: String { directory + "/" + Self.name }

    init(in directory: String) { self.directory = directory }

    deinit { file.withLock { $0?.close() } }

    func add(_ files: [(path: String, entry: FolderRecord.File)]) throws {
        guard !files.isEmpty else { return }
        var lines = ByteBuffer()
        for (filePath, entry) in files {
            // The newline comes first, because a full disk may have cut the last line short.
            lines.append(literal: "\n")
            lines.append(json: [JSONValue(filePath), entry.json])
        }
        let opened = file.withLock { file in
            Result {
                let journal = try file ?? File.open(path, flags: O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW)
                file = journal
                return journal
            }
        }
        try opened.get().write(lines)
    }

    /// Adds to `record` what an interrupted run got to write, and returns whether there was such a run.
    func recover(into record: inout FolderRecord) throws -> Bool {
        guard FileStatus(path: path) != nil, let root = Path.resolved(directory) else { return false }
        var folders: Set<String> = [root]
        for line in try File.contents(of: path, limit: Limits().inputBytes).string.lines {
            guard let parts = (try? JSONValue(json: line))?.array, parts.count == 2,
                let filePath = parts[0].string
            else { continue }
            let entry = FolderRecord.File(parts[1])
            let target = directory + "/" + filePath
            if entry.describes(fileAt: target) { record.files[filePath] = entry }
            folders.insert(Path.folder(of: target))
        }
        for folder in folders.compactMap(Path.resolved) where (folder + "/").hasPrefix(root + "/") {
            TemporaryFiles.removeLeftovers(in: folder)
        }
        return true
    }

    /// Call it once the record has been saved.
    func remove() { unlink(path) }
}
