import RichTextModel

/// The temporary files that exist now, so that a program can remove them when it is interrupted.
package final class TemporaryFiles: Sendable {
    private let paths: Monitor<Set<String>> = Monitor([])

    /// It keeps the names apart from those of other runs.
    private let prefix: String = ".richtext-" + String(UInt64.random(in: 0...(.max)), radix: 36)

    package init() {}

    /// Creates a file with an unused name beside `path`. A name is used again, which file systems are quicker with.
    func create(beside path: String) throws(SystemError) -> File {
        let folder = path.utf8.dropLast((path.suffix(after: "/") ?? path).utf8.count)
        let stem = Substring(folder) + prefix
        return try paths.withLock { paths in
            Result { () throws(SystemError) in
                var number = 0
                // Two spellings may be one folder, so a number is taken in all folders.
                while paths.contains(where: { $0.hasSuffix("-\(number).tmp") }) { number += 1 }
                let name = "\(stem)-\(number).tmp"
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

    /// Removes the file, unless it has been renamed, and frees its name.

    func remove(_ path: String) { paths.withLock { if $0.remove(path) != nil { unlink(path) } } }

    /// Removes all the files, and lets no thread create another until `finish` returns.
    package func removeAll(then finish: () -> Void) {
        paths.withLock { paths in
            for path in paths { unlink(path) }
            finish()
        }
    }
}
