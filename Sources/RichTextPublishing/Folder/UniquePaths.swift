import RichTextModel

/// Hands out paths that differ even where a file system ignores case.
struct UniquePaths {
    private var files: Set<String> = []
    private var folders: Set<String> = []
    private var attempts: [String: Int] = [:]

    /// `stem` and `ending` joined, with the id and then a number between them where that is taken.
    mutating func claim(stem: String, ending: String, id: String) -> String {
        var parts = stem.pieces(separatedBy: "/")
        for index in parts.indices.dropLast() {
            var folder = Self.folded(parts[...index].joined(separator: "/"))
            while files.contains(folder) {
                parts[index] = parts[index] + "_"
                folder = folder + "_"
            }
            folders.insert(folder)
        }
        let stem = parts.joined(separator: "/")
        let longer = id.isEmpty ? stem : "\(stem)-\(FileName.component(id, limit: 64))"
        var path = stem + ending
        if isTaken(path) { path = longer + ending }
        while isTaken(path) {
            attempts[longer, default: 1] += 1
            path = "\(longer)-\(attempts[longer, default: 1])\(ending)"
        }
        files.insert(Self.folded(path))
        return path
    }

    mutating func reserve(_ path: String) { files.insert(Self.folded(path)) }

    private func isTaken(_ path: String) -> Bool {
        let folded = Self.folded(path)
        return files.contains(folded) || folders.contains(folded)
    }
    static func folded(_ path: String) -> String {
        // Most paths are plain lower case already, and returning them as they are saves a copy.
        path.utf8.allSatisfy { $0 < 0x80 && !(0x41...0x5A).contains($0) }
            ? path : path.uppercased().lowercased()
    }
}
