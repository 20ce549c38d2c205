import RichTextModel
import RichTextRender
import RichTextSystem

extension Folder {
    /// Writes the files into a directory, each one atomically, and returns the findings.
    @discardableResult
    public func write(to directory: String) throws -> [Finding] {
        var findings: [Finding] = []
        try FolderWriter(directory: directory).write(self) { findings.append($0) }
        return findings
    }
}

/// Writes a `Folder` to disk.
package struct FolderWriter: Sendable {
    private let directory: String
    /// The files that must not be replaced, because they are inputs.
    package var protectedFiles: Set<FileStatus.Identity> = []
    package var temporaryFiles: TemporaryFiles = TemporaryFiles()

    package init(directory: String) { self.directory = directory }

    /// `progress` hears how many files are done.
    package func write(_ folder: Folder, progress: (Int) -> Void = { _ in }, report: (Finding) -> Void) throws {
        for path in folder.pagePaths {
            try WouldOverwrite.check(directory + "/" + path, against: protectedFiles)
        }
        try Path.createFolders(directory)
        var count = 0
        try folder.produce(
            write,
            consume: {
                count += 1
                progress(count)
            }, report: report)
    }

    private func write(_ path: String, _ contents: Folder.Contents) throws {
        if path.utf8.contains(0x2F) { try Path.createFolders(directory + "/" + Path.folder(of: path)) }
        let file = try AtomicFile(directory + "/" + path, temporaryFiles: temporaryFiles)
        switch contents {
        case .bytes(let bytes): try file.write(bytes)
        case .copy(let source): try file.copy(from: source)
        }
        try file.commit()
    }
}
