import RichTextImport
import RichTextModel
import RichTextSystem

/// Where an import finds its files: on disk or in memory.
protocol ImportStore: Sendable {
    /// The files to make entries of.
    var documents: [StoredFile] { get }
    /// What messages call the inputs.
    var names: [String] { get }
    /// The folders that an address from a site's root may mean.
    var roots: [String] { get }
    /// What there is to say about the choice of documents.
    var notes: [Finding] { get }

    func contents(of path: String, limit: Int) throws -> ByteBuffer
    /// The picture or other file that a document refers to, if there is one at `path`.
    func attachment(at path: String) -> Attachment?
    func path(ofOnlyFileNamed name: String) -> String?
    /// What earlier imports sent from the files of a folder.
    func editRecord(in folder: String) throws -> EditRecord?
}

struct StoredFile: Sendable {
    let path: String
    /// Its path below the folder that was given.
    let relativePath: String
    var rules: FileRules = FileRules()

    var name: String { path.suffix(after: "/") ?? path }

    var pathWithoutSuffix: String { String(relativePath.dropLast(Path.suffix(of: relativePath).count + 1)) }
}

enum Attachment: Sendable {
    case allowed(AssetSource)
    /// It is hidden, excluded by its project, or outside the folders that were given.
    case forbidden
}

enum AssetSource: Sendable {
    case file(String)
    case bytes(ByteBuffer)

    var digest: UInt64? {
        switch self {
        case .file(let path): Path.digest(ofFile: path)
        case .bytes(let bytes): bytes.withBytes { FNV1a.of($0.buffer) }
        }
    }
}

struct DiskStore: ImportStore {
    let documents: [StoredFile]
    let names: [String]
    let roots: [String]
    private(set) var notes: [Finding] = []
    private var pathsByName: [String: [String]] = [:]
    /// By the folders that were given, without symbolic links.
    private var projects: [String: ContentFolder] = [:]

    init(_ paths: [String]) throws {
        var documents: [StoredFile] = []
        var folders: [String] = []
        let around = GeneratorProjects()
        for path in paths {
            if FileStatus(path: path)?.isFolder ?? false {
                let prefix = path.hasSuffix("/") ? path : path + "/"
                let folder = try ContentFolder(path)
                if let note = folder.note(forSuffixes: SourceFile.suffixes) { notes.append(note) }
                let found = folder.files.map {
                    StoredFile(path: prefix + $0, relativePath: $0, rules: folder.rules(for: $0))
                }
                documents += found.importable
                for file in found { pathsByName[file.name, default: []].append(file.path) }
                projects[Path.resolved(path) ?? path] = folder
                folders.append(path)
            } else {
                let name = Path.stem(of: path) + "." + Path.suffix(of: path)
                documents.append(
                    StoredFile(path: path, relativePath: name, rules: try around.rules(forFileAt: path)))
                folders.append(Path.folder(of: path))
            }
        }
        self.documents = documents
        names = paths
        roots = folders.uniqued().compactMap(Path.resolved)
    }

    func contents(of path: String, limit: Int) throws -> ByteBuffer {
        try File.contents(of: path, limit: limit)
    }

    func attachment(at path: String) -> Attachment? {
        guard !path.utf8.contains(0), let file = Path.resolved(path), FileStatus(path: file)?.isRegular ?? false
        else { return nil }
        let isAllowed = roots.contains { root in
            guard file.hasPrefix(root + "/") else { return false }
            let below = String(file.dropFirst(root.count + 1))
            return !("/" + below).contains("/.") && projects[root]?.mayCopy(below) ?? true
        }
        return isAllowed ? .allowed(.file(file)) : .forbidden
    }

    func path(ofOnlyFileNamed name: String) -> String? {
        pathsByName[name].flatMap { $0.count == 1 ? $0[0] : nil }
    }

    func editRecord(in folder: String) throws -> EditRecord? { try EditRecord(in: folder) }
}

struct MemoryStore: ImportStore {
    let documents: [StoredFile]
    let names: [String] = ["the inputs"]
    let roots: [String] = [Path.standardized(".")]
    let notes: [Finding] = []
    private let files: [String: ByteBuffer]

    init(_ inputs: [SourceInput]) {
        documents =
            inputs.map { StoredFile(path: $0.name, relativePath: $0.relativePath ?? $0.name) }.importable
        files = Dictionary(inputs.map { (Path.standardized($0.name), $0.buffer) }) { _, last in last }
    }

    func contents(of path: String, limit _: Int) -> ByteBuffer {
        files[Path.standardized(path)] ?? ByteBuffer()
    }

    func attachment(at path: String) -> Attachment? {
        files[Path.standardized(path)].map { .allowed(.bytes($0)) }
    }

    func path(ofOnlyFileNamed name: String) -> String? {
        let paths = files.keys.filter { $0.suffix(after: "/") == name }
        return paths.count == 1 ? paths[0] : nil
    }

    func editRecord(in _: String) -> EditRecord? { nil }
}

extension [StoredFile] {
    /// Beside Markdown or HTML, JSON is most likely some tool's configuration.
    fileprivate var importable: [StoredFile] {
        let texts = filter { SourceFile.suffixes.contains(Path.suffix(of: $0.path)) }
        return texts.isEmpty ? filter { ContentfulReader().suffixes.contains(Path.suffix(of: $0.path)) } : texts
    }
}
