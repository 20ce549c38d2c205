import RichTextModel
import RichTextRender

/// A project for Hugo, with a folder of content for each language.
struct HugoProject: SiteGenerator {
    let suffix: String = "md"
    let staticFolder: String = "static/"
    /// The keys of front matter that would make Hugo move, hide or differently read a page.
    private static let reserved: Set<String> = [
        "url", "type", "layout", "slug", "aliases", "menu", "menus", "outputs", "headless", "markup",
        "resources", "cascade", "lang", "kind", "path", "build", "expirydate", "unpublishdate", "sitemap",
        "params", "published", "weight", "translationkey",
    ]

    func folder(for locale: String?, isDefault _: Bool) -> String { "content/\(Self.language(locale))/" }

    private static func language(_ locale: String?) -> String {
        FileName.component(locale ?? "en", limit: 24).lowercased()
    }

    func address(of path: String, from _: String, in site: SiteMap) -> String {
        site.site.basePath + servedPath(of: path, in: site).relativeAddress(from: "")
    }

    private func servedPath(of path: String, in site: SiteMap) -> String {
        guard path.hasPrefix("content/") else { return String(path.dropFirst(staticFolder.count)) }
        let main = site.editions[0].folder
        return path.dropFirst(path.hasPrefix(main) ? main.count : "content/".count).dropLast(".md".count)
            .lowercased() + "/"
    }

    func write(_ page: Page, in site: SiteMap, to output: inout PageOutput) throws {
        guard let item = site.items[page.path ?? ""] else { return }
        var renderer = site.markdown
        Self.protectCode(in: &renderer)
        var values = page.siteData(item, renderer: renderer, avoiding: Self.reserved, to: &output)
        values["url"] = JSONValue("/" + servedPath(of: item.path, in: site))
        values["translationKey"] = item.body.entryID.map { JSONValue($0) }
        // Drafts are in the folder only where they were asked for.
        values["draft"] = nil
        try output.write(YAML.frontMatter(values))
        try page.render(with: renderer, to: &output)
    }

    /// Hugo runs shortcodes even in code, so such code is written as HTML with entities.
    private static func protectCode(in renderer: inout RichTextRenderer<MarkdownTarget>) {
        @Sendable func entities(_ code: String) -> String {
            code.lines.map {
                $0.unicodeScalars.map {
                    $0.isASCII && $0 != " " && !UInt8($0.value).isAlphanumeric ? "&#\($0.value);" : String($0)
                }.joined()
            }.joined(separator: "&#10;")
        }
        renderer.override(\.codeRenderer) { view, context, next in
            guard view.code.withBytes(MarkdownEscaping.hasTemplateSyntax) else { return next(view, &context) }
            context.target.write(rawBlock: "<pre><code>\(entities(view.code))</code></pre>")
        }
        renderer.override(\.markRenderer) { marked, context, next in
            guard marked.mark == .code, marked.text.value.withBytes(MarkdownEscaping.hasTemplateSyntax) else {
                return next(marked, &context)
            }
            context.target.write(raw: "<code>\(entities(marked.text.value))</code>")
        }
    }

    func otherFiles(of site: SiteMap, shared _: Page.Shared) -> [GeneratedFile] {
        let indexes = site.editions.flatMap { edition in
            [(edition.folder, site.title)]
                + edition.sections.map { (String($0.stem.dropLast("index".count)), $0.title) }
        }
        return [GeneratedFile("hugo.toml") { configuration(of: site) }]
            + indexes.map { folder, title in
                GeneratedFile(folder + "_index.md") { YAML.frontMatter(["title": JSONValue(title)]) }
            }
    }

    private func configuration(of site: SiteMap) -> String {
        func quoted(_ text: String) -> String { JSONValue(ControlCharacters.neutralized(text)).json }
        let languages = site.editions.enumerated().map { number, edition in
            let table = "languages." + quoted(Self.language(edition.locale))
            let menu = edition.sections.enumerated().map { weight, section in
                let folder = section.stem.dropFirst(edition.folder.count).dropLast("/index".count)
                return
                    "[[\(table).menu.main]]\nname = \(quoted(section.title))\npageRef = \(quoted("/" + folder))\nweight = \(weight + 1)\n"
            }
            return """

                [\(table)]
                languageCode = \(quoted(edition.locale ?? "en"))
                languageName = \(quoted(edition.locale ?? "en"))
                contentDir = \(quoted(String(edition.folder.dropLast())))
                weight = \(number + 1)
                \(menu.joined())
                """
        }
        return """
            # Hugo needs layouts: put a theme in themes/NAME, and name it here.
            # theme = "NAME"
            baseURL = \(quoted(site.site.baseURL ?? "/"))
            title = \(quoted(site.title))
            defaultContentLanguage = \(quoted(Self.language(site.editions[0].locale)))
            buildFuture = true

            [taxonomies]
            tag = "tags"

            # Underline and tables with spans are HTML. Text is escaped, so it can't bring in any of its own.
            [markup.goldmark.renderer]
            unsafe = true

            [markup.goldmark.extensions]
            definitionList = false
            linkify = false
            typographer = false
            \(languages.joined())
            """
    }
}

extension Page {
    /// The front matter for a generator: the entry's fields with those of what it links to, its date and its tags.
    func siteData(
        _ item: SiteMap.Item, renderer: RichTextRenderer<MarkdownTarget>, avoiding reserved: Set<String>,
        to output: inout PageOutput
    ) -> JSONObject {
        let renderer = prepared(renderer)
        let fields = entry.map { entry in
            EntryFrontMatter(
                entry, without: bodyField, title: title, tags: [], expandsLinks: true,
                context: providerContext(renderer.configuration)
            ) { string(of: $0, with: renderer, reportingTo: &output) }.values
        }
        var values = JSONObject(
            (fields ?? [:]).map { key, value in
                (
                    reserved.contains(key.lowercased()) ? "contentful_" + key : key,
                    value.string?.asTimestamp.map { JSONValue($0) } ?? value
                )
            })
        values["title"] = JSONValue(item.title)
        values["date"] = item.date.map { JSONValue($0) }
        values["tags"] = item.tags.isEmpty ? nil : JSONValue(item.tags.map { JSONValue($0) })
        return values
    }
}
