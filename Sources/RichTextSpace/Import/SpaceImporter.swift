import RichTextModel
import RichTextPublishing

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

    /// How files and another CMS's records fit one content type.
    public typealias Mapping = ImportMapping

    /// The space as it is, from an export: its content model, and the entries to update or link to.
    public var space: RichTextSource?
    /// The content type, for files whose front matter doesn't say.
    public var contentType: String?
    /// The field for the body, for such files. By default it is the type's only rich text or long text, or else `body`.
    public var field: String?
    /// The locale, for such files. By default it is the space's default, or else `en-US`.
    public var locale: String?
    /// Where fenced code goes. By default it is the configuration's, or else a type of the space that has a long text called `code`.
    public var codeType: CodeType?
    /// The mappings, by the ids of their content types. One takes the place of the configuration's for that type.
    public var mappings: [String: Mapping] = [:]
    /// For each long text field to convert, the rich text field that gets it. It applies to `contentType`, or to all.
    public var conversions: [String: String] = [:]
    /// It gives mappings, the type for code, and the addresses of pages, which links in long texts have.
    public var configuration: ProjectConfiguration = ProjectConfiguration()
    /// The address of the space's own site, so that whole addresses on it become links to entries too.
    public var baseURL: String?
    /// Whether to write content types that fit the files. One that `space` has keeps its fields, and gains the new ones.
    public var createsModel: Bool = false
    /// Whether entries and assets are published when they arrive, in place of being drafts.
    public var publishes: Bool = false
    /// Whether to go on where the import would overwrite or publish someone else's work.
    public var forces: Bool = false
    /// Whether the caller can import the new entries from a file of their own, where they must only be created.
    package var separatesNewEntries: Bool = false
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
        ImportRun(self, store: try DiskStore(paths)).run(progress: progress)
    }

    /// Does the same for files in memory. Each name is a relative path, by which links and pictures find the others.
    public func makeFile(inputs: [SourceInput]) -> ImportFile {
        ImportRun(self, store: MemoryStore(inputs)).run { _, _ in }
    }
}
