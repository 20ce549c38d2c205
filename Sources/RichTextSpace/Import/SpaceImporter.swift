import RichTextModel
import RichTextSystem

/// Makes the file that `contentful space import` takes, from Markdown and HTML files. It never uses the network.
///
///     var importer = SpaceImporter()
///     importer.space = try RichTextSource(json: exportBytes)
///     let file = try importer.makeFile(from: ["edit"])
///     if !file.hasErrors { try save(file.json) }
///
/// A file in lossless Markdown edits or translates the entry that it names. Any other becomes an entry.
public struct SpaceImporter: Sendable {
    /// The content type whose entries hold code blocks.
    public struct CodeType: Sendable {
        let id: String
        let codeField: String
        let languageField: String

        /// Creates the description of the type.
        public init(id: String, codeField: String = "code", languageField: String = "language") {
            self.id = id
            self.codeField = codeField
            self.languageField = languageField
        }
    }

    /// The space as it is, from an export: its content model, and the entries to update or link to.
    public var space: RichTextSource?
    /// The content type, for files whose front matter doesn't say.
    public var contentType: String?
    /// The field for the body, for such files. By default it is the type's only rich text field, or else `body`.
    public var field: String?
    /// The locale, for such files. By default it is the space's default, or else `en-US`.
    public var locale: String?
    /// Where fenced code goes. By default it is a type of the space that has a long text called `code`.
    public var codeType: CodeType?
    /// Whether to write content types that fit the files. An import replaces a type that exists.
    public var createsModel: Bool = false
    /// Whether entries and assets are published when they arrive, in place of being drafts.
    public var publishes: Bool = false
    /// Whether all Markdown is lossless, and not only the files whose front matter shows it.
    public var readsLossless: Bool = false
    /// Of HTML files, only the first element that matches.
    public var selector: String?
    /// The bounds on reading.
    public var limits: Limits = Limits()
    /// How many threads read the files. The result is the same for any number.
    public var jobs: Int = 1

    /// Creates an importer.
    public init() {}

    /// Reads the files, and those below the folders, and validates what they make.
    ///
    /// It throws only where a folder can't be listed. The faults of all files are in the result.
    public func makeFile(from paths: [String], progress: (_ done: Int, _ total: Int) -> Void = { _, _ in })
        throws -> ImportFile
    {
        var run = ImportRun(
            self,
            roots: paths.compactMap {
                Path.resolved(FileStatus(path: $0)?.isFolder == true ? $0 : Path.folder(of: $0))
            })
        let inputs = try paths.flatMap { path -> [(path: String, relative: String)] in
            guard FileStatus(path: path)?.isFolder == true else {
                return [(path, Path.stem(of: path) + "." + Path.suffix(of: path))]
            }
            // Beside Markdown or HTML, JSON is most likely some tool's configuration.
            let all = try Path.files(in: path).map { (name: $0, suffix: Path.suffix(of: $0)) }
            let found = [SourceFile.suffixes, ContentfulReader().suffixes].map { suffixes in
                all.filter { suffixes.contains($0.suffix) }.map(\.name)
            }
            return (found.first { !$0.isEmpty } ?? []).map {
                ((path.hasSuffix("/") ? path : path + "/") + $0, $0)
            }
        }
        var files: [SourceFile] = []
        Parallel.map(inputs, jobs: jobs) { [run] input in
            var own = run
            return (files: own.read(input.path, relativePath: input.relative), findings: own.findings)
        } consume: {
            files += $0.files
            run.findings += $0.findings
            run.inputPaths.append(inputs[run.inputPaths.count].path)
            progress(run.inputPaths.count, inputs.count)
        }
        if files.isEmpty, !run.findings.contains(where: { $0.severity == .error }) {
            run.findings.append(
                Finding(
                    .noRichText, "there is no Markdown, HTML or other CMS's rich text in \(paths.listed())",
                    severity: .error))
        }
        run.add(files)
        return run.finish()
    }
}

/// What an import would change, with all that was found on the way.
public struct ImportFile: Sendable {
    /// The faults and fallbacks of all files. With any error, the file must not be used.
    public internal(set) var findings: [Finding] = []
    /// The ids of the entries that the space doesn't have.
    public internal(set) var newEntries: [String] = []
    /// The ids of the entries that are changed.
    public internal(set) var changedEntries: [String] = []
    /// The ids of the entries that have files, and are the same. They aren't in the file.
    public internal(set) var unchangedEntries: [String] = []
    /// The ids of the new assets.
    public internal(set) var newAssets: [String] = []

    var contents: JSONObject = JSONObject()
    var uploads: [(path: String, source: AssetSource)] = []
    /// The files that were read, which no output may replace.
    package internal(set) var inputPaths: [String] = []

    /// Whether any finding is an error.
    public var hasErrors: Bool { findings.contains { $0.severity == .error } }

    /// The file's content, with a line for each entry and asset.
    public var json: String {
        let lists = contents.map { key, list in
            JSONValue(key).json + ":[" + (list.array ?? []).map { "\n" + $0.json }.joined(separator: ",") + "]"
        }
        return "{" + lists.joined(separator: ",\n") + "}\n"
    }

    /// Whether some assets are local files, which `copyAssets(to:)` must put where the import finds them.
    public var hasLocalAssets: Bool { !uploads.isEmpty }

    /// Copies the local files into a folder, for `--upload-assets --assets-directory`.
    public func copyAssets(to folder: String) throws {
        for (path, source) in uploads {
            try Path.createFolders(folder + "/" + Path.folder(of: path))
            let file = try AtomicFile(folder + "/" + path)
            switch source {
            case .file(let original): try file.copy(from: original)
            case .bytes(let bytes): try file.write(ByteBuffer(bytes))
            }
            try file.commit()
        }
    }
}

enum AssetSource: Sendable {
    case file(String)
    case bytes([UInt8])
}
