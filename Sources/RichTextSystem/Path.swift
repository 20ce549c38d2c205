import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Work with the names of files.
package enum Path {
    /// The leading `./` keeps Foundation from reading a file called `~` as the home folder.
    private static func url(_ path: String) -> URL { URL(filePath: path.hasPrefix("/") ? path : "./" + path) }

    package static func folder(of path: String) -> String {
        let folder = url(path).deletingLastPathComponent().relativePath
        return folder.hasPrefix("./") ? String(folder.dropFirst(2)) : folder
    }

    /// A path in the same folder as another. It is much quicker than `folder(of:)`, which goes through a URL.
    static func sibling(of path: String, named name: String) -> String {
        let own = path.suffix(after: "/") ?? path
        return Substring(path.utf8.dropLast(own.utf8.count)) + name
    }

    /// The file's name without its folder and its extension.
    package static func stem(of path: String) -> String { url(path).deletingPathExtension().lastPathComponent }

    /// The file's extension, in lower case.
    package static func suffix(of path: String) -> String { url(path).pathExtension.lowercased() }

    /// The absolute path without `.` and `..`, whether or not the file exists.
    package static func standardized(_ path: String) -> String { url(path).absoluteURL.standardized.path }

    /// The files below a folder in the order of their paths, which are relative to it.
    ///
    /// Hidden ones are left out, unless their name is in `alsoHidden`.
    package static func files(in folder: String, alsoHidden: [String] = []) throws(SystemError) -> [String] {
        var files: [String] = []
        for name in try names(in: folder).sorted() {
            let isHidden = name.hasPrefix(".") || name == "node_modules"
            guard !isHidden || alsoHidden.contains(name) else { continue }
            let path = folder + "/" + name
            // A link to a folder could lead in a circle.
            let isFolder = FileStatus(path: path)?.isFolder ?? false
            if !isFolder {
                files.append(name)
            } else if (try? FileManager.default.destinationOfSymbolicLink(atPath: path)) == nil {
                files += try self.files(in: path, alsoHidden: alsoHidden).map { name + "/" + $0 }
            }
        }
        return files
    }

    package static func names(in folder: String) throws(SystemError) -> [String] {
        try SystemError.wrapping("read \(folder)") {
            try FileManager.default.contentsOfDirectory(atPath: folder)
        }
    }

    package static func digest(ofFile path: String) -> UInt64? {
        (try? Data(contentsOf: url(path), options: .mappedIfSafe))?.withUnsafeBytes {
            FNV1a.of($0.bindMemory(to: UInt8.self))
        }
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
            FileStatus(path: file)?.isRegular ?? false
        else { return nil }
        return file
    }

    /// The file for an address in a folder as `contentful space export --download-assets` lays it out.
    ///
    /// A relative address is looked up in the folder itself.
    package static func file(for address: String, inside folder: String) -> String? {
        file(address.hostAndPath.percentDecoded, inside: folder) ?? file(address.hostAndPath, inside: folder)
    }

    /// Removes a file, and the folders above it that this leaves empty, up to `root`.
    package static func remove(_ relative: String, inside root: String) throws(SystemError) {
        try SystemError.check("remove \(root)/\(relative)") { unlink(root + "/" + relative) }
        var parent = folder(of: relative)
        while parent != ".", rmdir(root + "/" + parent) == 0 { parent = folder(of: parent) }
    }

    package static func haveSameContents(_ one: String, _ other: String) -> Bool {
        FileManager.default.contentsEqual(atPath: one, andPath: other)
    }

    package static func createFolders(_ path: String) throws(SystemError) {
        try SystemError.wrapping("create the folder \(path)") {
            try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        }
    }
}

extension LocalReference {
    /// The absolute paths that it may mean in the file at `path`, the likeliest first.
    package func files(beside path: String) -> [String] {
        let folder = Path.folder(of: path)
        return candidates.map { Path.standardized(folder + "/" + $0) }
    }
}
