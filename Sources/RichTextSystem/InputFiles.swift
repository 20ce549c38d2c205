import RichTextModel

/// Finds the input that a link in a Markdown or HTML file leads to. Folders, `check` and `import` all ask this.
package struct InputFiles: Sendable {
    private struct Named {
        /// The absolute path as `pageName` gives it.
        let path: String
        let page: String
    }

    private static let markdownSuffixes: [String] = ["md", "markdown", "mdx"]

    /// The caller's name for each file's page, by the file's absolute path.
    private var pagesByPath: [String: String] = [:]
    private var pagesByName: [String: [Named]] = [:]
    /// The absolute paths of the folders that were given.
    private var roots: [String] = []
    private var knownRoots: Set<String> = []

    package init() {}

    /// `relativePath` is the file's path below the folder that was given. Its translations may share its `page`.
    package mutating func add(_ path: String, relativePath: String?, locale: String? = nil, page: String) {
        let absolute = Path.standardized(path)
        pagesByPath[absolute] = page
        let named = Named(path: Self.pageName(of: absolute, locale: locale), page: page)
        pagesByName[named.path.pathParts.last ?? "", default: []].append(named)

        guard let relativePath, absolute.hasSuffix("/" + relativePath) else { return }
        let root = String(absolute.dropLast(relativePath.count))
        if knownRoots.insert(root).inserted { roots.append(root) }
    }

    /// The page of the file that `address` names in the file at `path`.
    package func page(at address: String, from path: String) -> String? {
        if let reference = LocalReference(address) {
            return firstPage(at: reference.files(beside: path)) ?? page(named: reference)
        }
        // Hugo's `ref` and Jekyll's `link` name a Markdown file from the root of the project.
        guard let reference = LocalReference(fromRoot: address),
            Self.markdownSuffixes.contains(Path.suffix(of: reference.path))
        else { return nil }
        return page(belowRoots: reference) ?? page(named: reference)
    }

    /// The page of the file that a generator would serve at an address such as `/about/`.
    package func page(servedAt address: String) -> String? {
        LocalReference(fromRoot: address).flatMap(page(belowRoots:))
    }

    private func page(belowRoots reference: LocalReference) -> String? {
        let folders = roots.flatMap { [$0, $0 + "content/", $0 + "docs/"] }
        return firstPage(at: folders.flatMap { folder in reference.candidates.map { folder + $0 } })
    }

    private func firstPage(at paths: [String]) -> String? { paths.lazy.compactMap { pagesByPath[$0] }.first }

    /// Wiki links, Hugo's `ref` and Jekyll's `post_url` find a page by the end of its path, wherever it is.
    private func page(named reference: LocalReference) -> String? {
        let suffix = Path.suffix(of: reference.path)
        let namesPage = suffix.isEmpty || Self.markdownSuffixes.contains(suffix)
        guard namesPage, !reference.path.hasPrefix("."), !reference.path.hasSuffix("/") else { return nil }
        let ending = Self.pageName(of: "/" + reference.path, locale: nil)
        let namesakes = pagesByName[ending.pathParts.last ?? ""] ?? []
        let pages = Set(namesakes.filter { $0.path.hasSuffix(ending) }.map(\.page))
        return pages.count == 1 ? pages.first : nil
    }

    /// A path in lower case, without its extension, its locale's code and the name of a folder's index.
    private static func pageName(of path: String, locale: String?) -> String {
        var name = path.lowercased()
        let extensions = (markdownSuffixes + ["html"]).map { "." + $0 }
        let locales = locale.map { ["." + $0.lowercased()] } ?? []
        for endings in [extensions, locales, ["/index", "/_index", "/readme"]] {
            if let ending = endings.first(where: name.hasSuffix) { name.removeLast(ending.count) }
        }
        return name
    }
}
