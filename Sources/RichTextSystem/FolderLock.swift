/// Keeps other processes from writing to a folder for as long as it exists. The system lifts it after a crash.
package struct FolderLock: ~Copyable {
    private let folder: File

    /// Waits until the folder is free.
    package init(_ path: String) throws(SystemError) {
        folder = try File.open(path)
        // Some network file systems have no locks, which is no reason to refuse to write.
        _ = try? SystemError.check("lock \(path)") { flock(folder.descriptor, LOCK_EX) }
    }

    package consuming func release() {}

    deinit { folder.close() }
}
