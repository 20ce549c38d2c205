import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A file that replaces the old one only once it is complete. One thread at a time may use it.
package final class AtomicFile: @unchecked Sendable {
    private let file: File
    private let path: String
    /// Nil for a device or a pipe, which is written directly, and once the file is in its place.
    private var temporaryPath: String?
    private let temporaryFiles: TemporaryFiles

    /// With `followsLinks`, a symbolic link stays and its target is replaced. Without it, the link is.
    package convenience init(
        _ name: String, followsLinks: Bool = false, temporaryFiles: TemporaryFiles = TemporaryFiles()
    )
        throws(SystemError)
    {
        try self.init(
            name, replacing: FileStatus(path: name), followsLinks: followsLinks, temporaryFiles: temporaryFiles)
    }

    /// The same for a caller that has the status of the old file already. It is nil where there is none.
    package init(
        _ name: String, replacing existing: FileStatus?, followsLinks: Bool = false,
        temporaryFiles: TemporaryFiles
    )
        throws(SystemError)
    {
        self.temporaryFiles = temporaryFiles
        var direct = followsLinks ? File.inherited(named: name) : nil
        if followsLinks, direct == nil, let existing, !existing.isRegular {
            direct = try File.open(name, flags: O_WRONLY)
        }
        if let direct {
            file = direct
            path = name
            temporaryPath = nil
            return
        }
        let path = followsLinks ? Path.resolved(name) ?? name : name
        let temporary: File
        do { temporary = try temporaryFiles.create(beside: path) } catch {
            throw SystemError("write \(name)", code: error.code)
        }
        file = File(descriptor: temporary.descriptor, name: name)
        self.path = path
        temporaryPath = temporary.name
        if let existing { fchmod(file.descriptor, existing.mode & 0o777) }
    }

    deinit {
        file.close()
        if let temporaryPath { temporaryFiles.remove(temporaryPath) }
    }

    package func write(_ bytes: ByteBuffer) throws(SystemError) { try file.write(bytes) }

    /// Makes this a copy of the file at `source`, in place of writing to it.
    package func copy(from source: String) throws(SystemError) {
        guard let temporaryPath else { return }
        // Foundation copies only to a name that is free.
        unlink(temporaryPath)
        try SystemError.wrapping("copy \(source) to \(file.name)") {
            try FileManager.default.copyItem(atPath: source, toPath: temporaryPath)
        }
    }

    /// Puts the file in place. Without this call, it is discarded.
    package func commit() throws(SystemError) {
        guard let temporaryPath else { return }
        try SystemError.check("write \(file.name)") { rename(temporaryPath, path) }
        self.temporaryPath = nil
        temporaryFiles.forget(temporaryPath)
    }

    /// Writes a file that doesn't exist yet. It has no name until it is complete, which is quicker than a rename.
    ///
    /// Only Linux can, and not on every file system. After any failure it returns false, and nothing has changed.
    package static func createUnnamed(_ bytes: ByteBuffer, thenName path: String) -> Bool {
        #if os(Linux)
        // Swift doesn't import O_TMPFILE.
        let unnamed: Int32 = 0o20_000_000 | O_DIRECTORY
        let folder = Path.sibling(of: path, named: ".")
        guard let file = try? File.open(folder, flags: O_WRONLY | unnamed) else { return false }
        defer { file.close() }
        guard (try? file.write(bytes)) != nil else { return false }
        return linkat(AT_FDCWD, "/proc/self/fd/\(file.descriptor)", AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0
        #else
        return false
        #endif
    }

    package static func write(_ bytes: ByteBuffer, to path: String) throws(SystemError) {
        let file = try AtomicFile(path)
        try file.write(bytes)
        try file.commit()
    }
}
