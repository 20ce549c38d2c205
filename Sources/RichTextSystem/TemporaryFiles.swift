import RichTextModel

/// The temporary files that exist now, so that a program can remove them when it is interrupted.
package final class TemporaryFiles: Sendable {
    private let paths: Monitor<Set<String>> = Monitor([])

    package init() {}

    /// Creates a file with an unused name beside `path`.
    func create(beside path: String) throws(SystemError) -> File {
        let folder = path.utf8.dropLast((path.suffix(after: "/") ?? path).utf8.count)
        let name = "\(Substring(folder)).richtext-\(String(UInt64.random(in: 0...(.max)), radix: 36)).tmp"
        return try paths.withLock { paths in
            Result { () throws(SystemError) in
                let file = try File.open(name, flags: O_WRONLY | O_CREAT | O_EXCL)
                paths.insert(name)
                return file
            }
        }.get()
    }

    /// Removes the temporary files that a killed process has left in a folder.
    package static func removeLeftovers(in folder: String) {
        let names = (try? Path.names(in: folder)) ?? []
        for name in names where name.hasPrefix(".richtext-") && name.hasSuffix(".tmp") {
            unlink(folder + "/" + name)
        }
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
