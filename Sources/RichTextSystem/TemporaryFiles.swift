import RichTextModel

/// The temporary files that exist now, so that a program can remove them when it is interrupted.
package final class TemporaryFiles: Sendable {
    /// Files are created outside its lock, so that threads needn't wait for each other.
    private struct State {
        var paths: [String] = []
        /// How many of the files are still being created.
        var pendingCount: Int = 0
        var isOpen: Bool = true

        var areAllCreated: Bool { pendingCount == 0 }
    }

    private let state: Monitor<State> = Monitor(State())
    /// It keeps the names apart from those of other runs.
    private let prefix: String = ".richtext-" + String(UInt64.random(in: 0...(.max)), radix: 36)

    package init() {}

    /// Creates a file with an unused name beside `path`.
    func create(beside path: String) throws(SystemError) -> File {
        let name = claimName(startingWith: Path.sibling(of: path, named: prefix))
        defer { state.withLock { $0.pendingCount -= 1 } }
        do {
            return try File.open(name, flags: O_WRONLY | O_CREAT | O_EXCL)
        } catch {
            forget(name)
            throw error
        }
    }

    /// Takes the lowest free number, since file systems are quicker with a name that they have just seen.
    private func claimName(startingWith stem: String) -> String {
        state.withLock(when: \.isOpen) { state in
            var number = 0
            // Two spellings may be one folder, so a number is taken in all folders.
            while state.paths.contains(where: { $0.hasSuffix("-\(number).tmp") }) { number += 1 }
            let name = "\(stem)-\(number).tmp"
            state.paths.append(name)
            state.pendingCount += 1
            return name
        }
    }

    func remove(_ path: String) {
        unlink(path)
        forget(path)
    }

    /// Frees the name of a file that is gone or has been renamed.
    func forget(_ path: String) { state.withLock { $0.paths.removeAll { $0 == path } } }

    /// Removes all the files, and lets no thread create another until `finish` returns.
    package func removeAll(then finish: () -> Void) {
        state.withLock { $0.isOpen = false }
        state.withLock(when: \.areAllCreated) { state in
            for path in state.paths { unlink(path) }
            finish()
            state.isOpen = true
        }
    }

    /// Removes the temporary files that a killed process has left in a folder.
    package static func removeLeftovers(in folder: String) {
        let names = (try? Path.names(in: folder)) ?? []
        for name in names where name.hasPrefix(".richtext-") && name.hasSuffix(".tmp") {
            unlink(folder + "/" + name)
        }
    }
}
