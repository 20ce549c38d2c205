import RichTextModel
import RichTextRender

/// Makes a `Folder` a whole site, or a project for a site generator.
///
///     var options = Folder.Options()
///     options.site = Site(.html, baseURL: "https://example.com/docs/")
///     try Pipeline(format: HTMLFormat()).write(source, toDirectory: "site", options: options)
///
/// A site chooses its own names, and takes the `htmlRenderer` or the `markdownRenderer` of the pipeline's format. Its
/// layout is that of the configuration's `templates`. A format of your own that writes `html` and has neither renderer
/// writes each page of an `html` site by itself.
public struct Site: Sendable {
    /// What kind of site to write.
    public struct Kind: Sendable, Hashable {
        /// The name, such as `hugo`.
        public let name: String

        /// Finished web pages.
        public static let html: Kind = Kind(name: "html")
        /// A project for Hugo.
        public static let hugo: Kind = Kind(name: "hugo")
        /// A project for MkDocs.
        public static let mkdocs: Kind = Kind(name: "mkdocs")
        package static let all: [Kind] = [html, hugo, mkdocs]
    }

    let kind: Kind
    /// It ends in a slash.
    let baseURL: String?

    /// Creates the description. `baseURL` is where the site will be served, which a sitemap and a feed need.
    public init(_ kind: Kind, baseURL: String? = nil) {
        self.kind = kind
        self.baseURL = baseURL.map { $0.hasSuffix("/") ? $0 : $0 + "/" }
    }

    var generator: any SiteGenerator {
        switch kind {
        case .hugo: HugoProject()
        case .mkdocs: MkDocsProject()
        default: HTMLSite()
        }
    }

    func layout(for source: RichTextSource, pipeline: Pipeline) throws -> any FolderLayout {
        try SiteLayout(self, source, pipeline: pipeline)
    }

    /// The path of the site's root on its host, between slashes.
    var basePath: String { baseURL.map { String($0.dropFirst($0.origin.count)) } ?? "/" }
}

/// The `site` of a configuration file.
struct SiteSettings: Sendable {
    var title: String?
    /// The content types that are pages, in the order of the navigation.
    var pages: [String]?
    /// The field that lists are sorted by, after a minus to reverse them.
    var order: String?
    /// The id or the slug of the home page.
    var home: String?
    var words: SiteWords = SiteWords()

    init() {}

    init(_ section: Setting) throws(SettingError) {
        for setting in try section.members() {
            switch setting.name {
            case "title": title = try setting.expect(\.string, "a string")
            case "pages": pages = try setting.list(\.string, "an array of content types")
            case "order": order = try setting.expect(\.string, "the name of a field")
            case "home": home = try setting.expect(\.string, "the id or the slug of an entry")
            case "words": words = try SiteWords(setting)
            default: throw .unknownKey(setting.key, known: ["title", "pages", "order", "home", "words"])
            }
        }
    }
}
