import RichTextModel

/// A file that takes the place of the old one only once it is complete.
package final class AtomicFile: Sendable {
    /// The temporary files that exist now. They belong to the process, as the signals that end it do.
    private static let unfinished: Monitor<(paths: Set<String>, count: Int)> = Monitor(([], 0))

    private let file: File
    private let path: String
    /// Nil for a device or a pipe, which is written directly.
    private let temporaryPath: String?

    /// With `followsLinks`, a symbolic link stays and its target is replaced. Without it, the link is.
    package init(_ name: String, followsLinks: Bool = true) throws(SystemError) {
        let existing = FileStatus(path: name)
        if let existing, !existing.isRegular, followsLinks {
            (file, path, temporaryPath) = (try File.open(name, flags: O_WRONLY), name, nil)
            return
        }
        let path = followsLinks ? Path.resolved(name) ?? name : name
        let temporary = Self.unfinished.withLock { files in
            files.count += 1
            return "\(Path.folder(of: path))/.richtext-\(getpid())-\(files.count).tmp"
        }
        let opened = Self.unfinished.withLock { files in
            files.paths.insert(temporary)
            return Result { () throws(SystemError) in
                try File.open(temporary, flags: O_WRONLY | O_CREAT | O_EXCL)
            }
        }
        do { file = File(descriptor: try opened.get().descriptor, name: name) } catch {
            throw SystemError("write \(name)", code: error.code)
        }
        (self.path, temporaryPath) = (path, temporary)
        if let existing { fchmod(file.descriptor, existing.mode & 0o777) }
    }

    deinit {
        file.close()
        guard let temporaryPath else { return }
        Self.unfinished.withLock { if $0.paths.remove(temporaryPath) != nil { unlink(temporaryPath) } }
    }

    package func write(_ bytes: ByteBuffer) throws(SystemError) { try file.write(bytes) }

    /// Puts the file in place. Without this call, it is discarded.
    package func commit() throws(SystemError) {
        guard let temporaryPath else { return }
        try SystemError.check("write \(file.name)") { rename(temporaryPath, path) }
        _ = Self.unfinished.withLock { $0.paths.remove(temporaryPath) }
    }

    package static func write(_ bytes: ByteBuffer, to path: String) throws(SystemError) {
        let file = try AtomicFile(path, followsLinks: false)
        try file.write(bytes)
        try file.commit()
    }

    /// From now on, a signal that ends the program first removes the unfinished files.
    package static func removeUnfinishedOnInterrupt() { _ = interruptWatcher }

    private static let interruptWatcher: Void = {
        Signals.watch([SIGINT, SIGTERM, SIGHUP, SIGQUIT])
        _ = Thread {
            guard let signal = Signals.next() else { return }
            unfinished.withLock { files in
                for path in files.paths { unlink(path) }
                Signals.deliver(signal)
            }
        }
    }()
}
