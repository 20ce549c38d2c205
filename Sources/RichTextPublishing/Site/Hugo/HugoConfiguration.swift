import RichTextModel
import RichTextRender

/// Writes `hugo.toml`.
struct HugoConfiguration {
    let site: SiteMap
    let shared: Page.Shared

    var text: String {
        """
        # To use a theme of your own, put it in themes/NAME and name it here.
        theme = "starter"
        baseURL = \(quoted(site.site.baseURL ?? "/"))
        title = \(quoted(site.title))
        defaultContentLanguage = \(quoted(HugoProject.language(site.editions[0].locale)))
        buildFuture = true

        [taxonomies]
        tag = "tags"

        # Sections, underline and tables with spans are HTML. Text is escaped, so it can't bring in any of its own.
        [markup.goldmark.renderer]
        unsafe = true

        [markup.goldmark.extensions]
        definitionList = false
        linkify = false
        typographer = false
        \(site.editions.enumerated().map { language($1, weight: $0 + 1) }.joined())
        """
    }

    /// Hugo has renamed the keys for a language's code and direction, so the theme reads them from `params`.
    private func language(_ edition: Edition, weight: Int) -> String {
        let table = "languages." + quoted(HugoProject.language(edition.locale))
        let locale = edition.locale ?? "en"
        let direction = TextDirection(locale: locale).attribute
        let footer =
            site.footer(of: edition, at: edition.overview, shared: shared).map {
                "footer = \(JSONValue($0).json)\n"
            } ?? ""
        let menu = entries(for: edition.menu, of: edition, in: table, below: nil)
        return """

            [\(table)]
            locale = \(quoted(locale))
            label = \(quoted(locale))
            direction = "\(direction)"
            contentDir = \(quoted(String(edition.folder.dropLast())))
            weight = \(weight)
            [\(table).params]
            locale = \(quoted(locale))
            direction = "\(direction)"
            \(footer)\(menu.joined())
            """
    }

    private func entries(
        for items: [Edition.MenuItem], of edition: Edition, in table: String, below parent: String?
    ) -> [String] {
        items.enumerated().flatMap { index, item in
            let identifier = (parent.map { $0 + "-" } ?? "") + String(index + 1)
            var lines = [
                "[[\(table).menu.main]]", "name = \(quoted(item.title))", "identifier = \(quoted(identifier))",
            ]
            if let parent { lines.append("parent = \(quoted(parent))") }
            lines += [target(of: item, in: edition), "weight = \(index + 1)\n"].compactMap(\.self)
            return [lines.joined(separator: "\n")]
                + entries(for: item.children, of: edition, in: table, below: identifier)
        }
    }

    private func target(of item: Edition.MenuItem, in edition: Edition) -> String? {
        guard let path = item.path else { return item.address.map { "url = \(quoted($0))" } }
        // A page that has no translation lies in the folder of another language.
        guard path.hasPrefix(edition.folder) else {
            return "url = \(quoted(HugoProject().address(of: path, from: "", in: site)))"
        }
        let file = path.pathParts.dropFirst(2)
        let isHome = path == edition.home?.path ?? edition.overview
        let reference = isHome ? [] : site.items[path] == nil ? file.prefix(1) : file
        return "pageRef = \(quoted("/" + reference.joined(separator: "/")))"
    }

    private func quoted(_ text: String) -> String { JSONValue(ControlCharacters.neutralized(text)).json }
}
