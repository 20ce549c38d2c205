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
            while files.contains(Self.folded(parts[...index].joined(separator: "/"))) { parts[index] += "_" }
            folders.insert(Self.folded(parts[...index].joined(separator: "/")))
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
        files.contains(Self.folded(path)) || folders.contains(Self.folded(path))
    }
    static func folded(_ path: String) -> String { path.uppercased().lowercased() }
}
