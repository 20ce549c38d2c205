import RichTextModel

/// A file that replaces the old one only once it is complete. One thread at a time may use it.
package final class AtomicFile: @unchecked Sendable {
    private let file: File
    private let path: String
    /// Nil for a device or a pipe, which is written directly, and once the file is in its place.
    private var temporaryPath: String?
    private let temporaryFiles: TemporaryFiles
    private var isOpen: Bool = true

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
        if isOpen { file.close() }
        if let temporaryPath { temporaryFiles.remove(temporaryPath) }
    }

    package func write(_ bytes: ByteBuffer) throws(SystemError) { try file.write(bytes) }

    /// Writes what the file at `source` holds. Its mode isn't copied, since a private original must still be served.
    package func copy(from source: String) throws(SystemError) {
        let original = try File.open(source)
        defer { original.close() }
        var chunk = ByteBuffer()
        while try original.readSome(into: &chunk) {
            try file.write(chunk)
            chunk.truncate(to: 0)
        }
    }

    /// Puts the file in place. Without this call, it is discarded.
    package func commit() throws(SystemError) {
        guard let temporaryPath else { return }
        isOpen = false
        try file.closeAfterWriting()
        try SystemError.check("write \(file.name)") { rename(temporaryPath, path) }
        self.temporaryPath = nil
        temporaryFiles.forget(temporaryPath)
    }

    package static func write(_ bytes: ByteBuffer, to path: String) throws(SystemError) {
        let file = try AtomicFile(path)
        try file.write(bytes)
        try file.commit()
    }
}
