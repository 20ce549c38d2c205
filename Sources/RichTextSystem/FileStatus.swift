/// What the file system says about a file. It differs once the file has been saved again.
package struct FileStatus: Sendable, Hashable {
    /// What two names of one file have in common.
    package struct Identity: Sendable, Hashable {
        let device: Int
        let inode: UInt64
    }

    package let identity: Identity
    package let size: Int
    let mode: mode_t
    private let modified: SIMD2<Int>

    init?(_ call: (UnsafeMutablePointer<stat>) -> Int32) {
        var status = stat()
        guard call(&status) == 0 else { return nil }
        #if canImport(Darwin)
        let time = status.st_mtimespec
        #else
        let time = status.st_mtim
        #endif
        identity = Identity(device: Int(truncatingIfNeeded: status.st_dev), inode: UInt64(status.st_ino))
        size = Int(status.st_size)
        mode = status.st_mode
        modified = SIMD2(time.tv_sec, time.tv_nsec)
    }

    package init?(path: String) { self.init { stat(path, $0) } }

    package var version: String { "\(identity.inode) \(size) \(modified.x) \(modified.y)" }
    package var isRegular: Bool { mode & S_IFMT == S_IFREG }
    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
}

/// An output that would replace one of the inputs.
package struct WouldOverwrite: Error, CustomStringConvertible {
    let path: String

    package var description: String { "\(path) is an input, and is not overwritten" }

    package static func check(_ path: String, against inputs: Set<FileStatus.Identity>) throws(WouldOverwrite) {
        if !inputs.isEmpty, let status = FileStatus(path: path), inputs.contains(status.identity) {
            throw WouldOverwrite(path: path)
        }
    }
}
