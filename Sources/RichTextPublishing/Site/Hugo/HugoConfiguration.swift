import RichTextModel
import RichTextRender

/// Writes `hugo.toml`.
struct HugoConfiguration {
    let site: SiteMap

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
        let menu = edition.menu.enumerated().map { index, item in
            let isPage = site.items[item.path] != nil
            let file = item.path.pathParts.dropFirst(2)
            let reference = "/" + (isPage ? file : file.prefix(1)).joined(separator: "/")
            // A page that has no translation lies in the folder of another language.
            let isHere = item.path.hasPrefix(edition.folder)
            let target =
                isHere
                ? "pageRef = \(quoted(reference))"
                : "url = \(quoted(HugoProject().address(of: item.path, from: "", in: site)))"
            return "[[\(table).menu.main]]\nname = \(quoted(item.title))\n\(target)\nweight = \(index + 1)\n"
        }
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
            \(menu.joined())
            """
    }

    private func quoted(_ text: String) -> String { JSONValue(ControlCharacters.neutralized(text)).json }
}
