import RichTextModel

/// One kind of site: where its files go, how they link to each other, and what they hold.
protocol SiteGenerator: Sendable {
    var suffix: String { get }
    /// What comes before `assets/` in the folder.
    var staticFolder: String { get }
    /// The files that the generator reads its settings from. We write the first, which overrules the others.
    var settingsNames: [String] { get }
    /// Where the copy of a file goes, to be served as it is.
    func pathOfCopy(at path: String) -> String
    /// The folder of a locale's pages, which is empty or ends in a slash.
    func folder(for locale: String?, isDefault: Bool) -> String
    /// Claims the file for a page.
    func place(_ wish: PageWish, among paths: inout UniquePaths) -> PagePlace
    /// How the file at `current` links to that at `path`.
    func address(of path: String, from current: String, in site: SiteMap) -> String
    /// The same for an address that stands in the text of a converted file.
    func writtenAddress(of path: String, from current: String, in site: SiteMap) -> String
    func write(_ page: SitePage, to output: inout PageOutput) throws
    /// The files that are no entry's page.
    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile]
}

/// Where a page would like to be, whatever the generator.
struct PageWish {
    let locale: String?
    let isDefaultLocale: Bool
    /// Its path in its locale's folder, without an extension. A folder's own page ends in `index`.
    let stem: String
    /// The configured address, from the site's root.
    let address: String?
    /// What is added where another page has the place.
    let id: String
}

extension SiteGenerator {
    func pathOfCopy(at path: String) -> String { staticFolder + path }
    /// Each file lies where it is served.
    func place(_ wish: PageWish, among paths: inout UniquePaths) -> PagePlace {
        let usual = folder(for: wish.locale, isDefault: wish.isDefaultLocale) + wish.stem
        let stem = wish.address.map { staticFolder + Self.stem(servedAt: $0) } ?? usual
        let path = paths.claim(stem: stem, ending: "." + suffix, id: wish.id)
        let served = String(path.builtPage.dropFirst(staticFolder.count)).relativeAddress(from: "")
        return PagePlace(path: path, address: path == stem + "." + suffix ? wish.address ?? served : served)
    }

    /// Servers answer both `guides/knots` and `guides/knots/` with that folder's index.
    private static func stem(servedAt address: String) -> String {
        let parts = address.percentDecoded.pathParts
        guard address.hasSuffix(".html") else { return (parts + ["index"]).joined(separator: "/") }
        return String(parts.joined(separator: "/").dropLast(".html".count))
    }

    func address(of path: String, from current: String, in _: SiteMap) -> String {
        path.relativeAddress(from: current)
    }

    func writtenAddress(of path: String, from current: String, in site: SiteMap) -> String {
        address(of: path, from: current, in: site)
    }
}

/// A locale's own folder, which the default one doesn't need.
func localeFolder(_ locale: String?, isDefault: Bool) -> String {
    guard let locale, !isDefault else { return "" }
    return FileName.component(locale, limit: 24).lowercased() + "/"
}

extension String {
    /// The path of the HTML that a generator makes of a Markdown file at the same place. Any other path stays.
    var builtPage: String { hasSuffix(".md") ? dropLast("md".count) + "html" : self }
}
