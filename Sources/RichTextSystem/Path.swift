import RichTextModel

/// Work with the names of files.
package enum Path {
    package static func folder(of path: String) -> String {
        let parts = path.pieces(separatedBy: "/").dropLast()
        return parts.isEmpty ? "." : parts == [""] ? "/" : parts.joined(separator: "/")
    }

    package static func name(of path: String) -> String { path.suffix(after: "/") ?? path }

    /// What follows the last dot of the name, in lower case.
    package static func suffix(of path: String) -> String {
        name(of: path).suffix(after: ".")?.lowercased() ?? ""
    }

    /// The absolute path without symbolic links, if the file exists.
    package static func resolved(_ path: String) -> String? {
        guard let result = realpath(path, nil) else { return nil }
        defer { free(result) }
        return String(cString: result)
    }

    /// The regular file at `relative` in `folder`, unless `..` or a symbolic link leads out of the folder.
    package static func file(_ relative: String, inside folder: String) -> String? {
        guard !relative.utf8.contains(0), let root = resolved(folder),
            let file = resolved(root + "/" + relative),
            file.utf8.starts(with: (root == "/" ? root : root + "/").utf8),
            FileStatus(path: file)?.isRegular == true
        else { return nil }
        return file
    }

    /// The file for an address in a folder as `contentful space export --download-assets` lays it out.
    ///
    /// A relative address is looked up in the folder itself.
    package static func file(for address: String, inside folder: String) -> String? {
        let path = address.withoutQuery
        let relative =
            ["https://", "http://", "//"].first(where: path.hasPrefix).map { String(path.dropFirst($0.count)) }
            ?? path
        return file(relative.percentDecoded, inside: folder) ?? file(relative, inside: folder)
    }

    package static func createFolders(_ path: String) throws(SystemError) {
        guard FileStatus(path: path)?.isFolder != true else { return }
        if folder(of: path) != path { try createFolders(folder(of: path)) }
        guard mkdir(path, 0o777) != 0 else { return }
        let code = errno
        if FileStatus(path: path)?.isFolder != true {
            throw SystemError("create the folder \(path)", code: code == EEXIST ? ENOTDIR : code)
        }
    }

    /// A short name that stays the same for a text on every machine: its FNV-1a hash.
    package static func digest(of text: String) -> UInt64 {
        text.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    }
}
