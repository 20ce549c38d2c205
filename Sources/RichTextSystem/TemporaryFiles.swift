import RichTextModel

/// The temporary files that exist now, so that a program can remove them when it is interrupted.
package final class TemporaryFiles: Sendable {
    private let paths: Monitor<Set<String>> = Monitor([])

    package init() {}

    /// Creates a file with an unused name beside `path`.
    func create(beside path: String) throws(SystemError) -> File {
        let name = "\(Path.folder(of: path))/.richtext-\(String(UInt64.random(in: 0...(.max)), radix: 36)).tmp"
        return try paths.withLock { paths in
            paths.insert(name)
            return Result { () throws(SystemError) in try File.open(name, flags: O_WRONLY | O_CREAT | O_EXCL) }
        }.get()
    }

    /// Forgets a file that has been renamed.
    func release(_ path: String) { _ = paths.withLock { $0.remove(path) } }

    func remove(_ path: String) { paths.withLock { if $0.remove(path) != nil { unlink(path) } } }

    /// Removes all the files, and lets no thread create another until `finish` returns.
    package func removeAll(then finish: () -> Void) {
        paths.withLock { paths in
            for path in paths { unlink(path) }
            finish()
        }
    }
}
