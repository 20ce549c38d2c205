import RichTextModel
import RichTextRender

/// Makes a `Folder` a whole site, or a project for a site generator.
///
///     var options = Folder.Options()
///     options.site = Site(.html, baseURL: "https://example.com/docs/")
///     try Pipeline(format: HTMLFormat()).write(source, toDirectory: "site", options: options)
///
/// A site chooses its own format and names. It takes the renderer of the pipeline's `HTMLFormat` or `MarkdownFormat`.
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

    /// The path of the site's root on its host, between slashes.
    var basePath: String { baseURL.map { String($0.dropFirst($0.origin.count)) } ?? "/" }
}

/// One kind of site: where its files go, how they link to each other, and what they hold.
protocol SiteGenerator: Sendable {
    var suffix: String { get }
    /// What comes before `assets/` in the folder.
    var staticFolder: String { get }
    /// The folder of a locale's pages, which is empty or ends in a slash.
    func folder(for locale: String?, isDefault: Bool) -> String
    /// How the file at `current` links to that at `path`.
    func address(of path: String, from current: String, in site: SiteMap) -> String
    func write(_ page: Page, in site: SiteMap, to output: inout PageOutput) throws
    /// The files that are no entry's page.
    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile]
}

struct GeneratedFile: Sendable {
    let path: String
    let text: @Sendable () -> String

    init(_ path: String, _ text: @escaping @Sendable () -> String) {
        self.path = path
        self.text = text
    }
}

extension SiteGenerator {
    func address(of path: String, from current: String, in _: SiteMap) -> String {
        path.relativeAddress(from: current)
    }

    /// A locale's own folder, which the default one doesn't need.
    func localeFolder(_ locale: String?, isDefault: Bool) -> String {
        locale.flatMap { isDefault ? nil : FileName.component($0, limit: 24).lowercased() + "/" } ?? ""
    }
}

/// Lets a pipeline write a site's pages.
struct SiteFormat: PageFormat {
    let generator: any SiteGenerator
    var site: SiteMap?
    let grouping: PageGrouping = .standalone
    var suffixes: [String] { [generator.suffix] }

    func write(_ page: Page, to output: inout PageOutput) throws {
        if let site { try generator.write(page, in: site, to: &output) }
    }
}

/// The `site` of a configuration file.
struct SiteSettings: Sendable {
    var title: String?
    /// The content types that are pages, in the order of the navigation.
    var pages: [String]?
    /// The field that lists are sorted by, after a minus to reverse them.
    var order: String?

    init() {}

    init(_ section: Setting) throws(SettingError) {
        for setting in try section.members() {
            switch setting.name {
            case "title": title = try setting.expect(\.string, "a string")
            case "pages": pages = try setting.list(\.string, "an array of content types")
            case "order": order = try setting.expect(\.string, "the name of a field")
            default: throw .unknownKey(setting.key, known: ["title", "pages", "order"])
            }
        }
    }
}
