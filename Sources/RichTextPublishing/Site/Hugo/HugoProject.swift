import RichTextModel
import RichTextRender

/// A project for Hugo, with a folder of content for each language.
struct HugoProject: SiteGenerator {
    let suffix: String = "md"
    let staticFolder: String = "static/"

    let settingsNames: [String] = [
        "hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml", "config.yml",
        "config.json", "config",
    ]

    /// The keys of front matter that would make Hugo move, hide or differently read a page.
    private static let reserved: Set<String> = [
        "url", "type", "layout", "slug", "aliases", "menu", "menus", "outputs", "headless", "markup",
        "resources", "cascade", "lang", "kind", "path", "build", "_build", "expirydate", "unpublishdate",
        "sitemap",
        "params", "published", "weight", "translationkey", "sites", "richtext",
    ]
    /// The keys whose value Hugo must be able to read as a date.
    private static let dates: Set<String> = ["date", "publishdate", "pubdate", "modified", "lastmod"]

    static func language(_ locale: String?) -> String {
        FileName.component(locale ?? "en", limit: 24).lowercased()
    }

    // MARK: Places

    func folder(for locale: String?, isDefault _: Bool) -> String { "content/\(Self.language(locale))/" }

    /// A file lies in the section of its type, and its front matter says where it is served.
    func place(_ wish: PageWish, among paths: inout UniquePaths) -> PagePlace {
        var parts = wish.stem.pathParts
        let isIndex = parts.last == "index"
        // Hugo takes what follows a dot for a language, and `index.md` would hide the pages beside it.
        let name = isIndex ? "_index" : parts[parts.count - 1].replacing(".", with: "-")
        let folder = folder(for: wish.locale, isDefault: wish.isDefaultLocale)
        let path = paths.claim(
            stem: folder + (parts.dropLast() + [name]).joined(separator: "/"), ending: ".md", id: wish.id)

        if isIndex { parts.removeLast() }
        let usual =
            localeFolder(wish.locale, isDefault: wish.isDefaultLocale)
            + parts.map { $0.lowercased() + "/" }.joined()
        let wanted = wish.address.map { $0.percentDecoded } ?? usual
        let isFile = wish.address?.hasSuffix(".html") ?? false
        let stem = wanted.pathParts.joined(separator: "/").dropLast(isFile ? ".html".count : 0)
        guard !stem.isEmpty else { return PagePlace(path: path, address: "") }
        // Two pages with one address would overwrite each other only once Hugo builds them.
        let ending = isFile ? ".html" : ".folder"
        let claimed = paths.claim(stem: "public/" + stem, ending: ending, id: wish.id).dropFirst(
            "public/".count)
        let served = isFile ? String(claimed) : claimed.dropLast(ending.count) + "/"
        return PagePlace(path: path, address: served.relativeAddress(from: ""))
    }

    func address(of path: String, from _: String, in site: SiteMap) -> String {
        site.site.basePath
            + (site.items[path]?.address ?? String(path.dropFirst(staticFolder.count)).relativeAddress(from: ""))
    }

    // MARK: Pages

    func write(_ placed: SitePage, to output: inout PageOutput) throws {
        let (page, item, site) = (placed.page, placed.item, placed.site)
        var renderer = site.markdown
        renderer.target.isForGenerator = true
        var values = placed.frontMatter(renderer: renderer, reportingTo: &output.result) { key, value in
            // In a file, these were written for Hugo.
            if item.body.isFile, ["weight", "aliases"].contains(key) { return false }
            let isNoDate = Self.dates.contains(key) && value.string.flatMap(Timestamp.init(_:)) == nil
            return Self.reserved.contains(key) || isNoDate
        }
        values["url"] = item.address.isEmpty ? nil : JSONValue("/" + item.address.percentDecoded)
        values["translationKey"] = item.body.entryID.map { JSONValue($0) }
        addHead(of: placed, in: page.providerContext(page.prepared(renderer).configuration), to: &values)
        Self.keepSections(in: &renderer)
        renderer.stateDirections(inPageOf: TextDirection(locale: page.locale))
        renderer = page.prepared(renderer)
        if page.shared.configuration.templates != nil {
            let setup = TemplateSetup(page.shared.configuration, links: page.shared.links)
            setup.installHTML(
                from: page.prepared(site.html).inPage(of: TextDirection(locale: page.locale)), in: &renderer)
        }
        let templates = placed.templates.compactMap(\.markdown)
        guard !templates.isEmpty else {
            try output.write(YAML.frontMatter(values))
            // The theme shows the title, and the summary where it wants one.
            let body = placed.pieces.filter { !$0.isTitle && !$0.isLead }
            return try page.render(body, with: renderer, to: &output)
        }
        let templated = placed.templated()
        let lines = templated.written(by: templates, as: MarkdownScope.self, with: renderer).lines
        output.result.append(templated.result)
        // Hugo needs our front matter, which says where the page is served.
        let ownFrontMatter = lines[0] == "---" ? lines.dropFirst().firstIndex(of: "---") : nil
        let body = lines.dropFirst(ownFrontMatter.map { $0 + 1 } ?? 0)
        if body.first(where: { !$0.trimmed.isEmpty })?.hasPrefix("# ") ?? false {
            var themeValues = values["richtext"]?.object ?? [:]
            themeValues["hasTitle"] = true
            values["richtext"] = JSONValue(themeValues)
        }
        try output.write(YAML.frontMatter(values) + body.joined(separator: "\n"))
    }

    /// The keys that most themes read for the page's head, and under `richtext` what the starter theme needs too.
    private func addHead(of placed: SitePage, in context: ProviderContext, to values: inout JSONObject) {
        let content = placed.content
        let head = content.page.head
        let shown = placed.site.shownText(of: placed.item, on: placed.page)
        let summary = Teaser(of: content.page, in: context, within: shown).summary
        let description = head.description ?? values["description"]?.string ?? content.page.lead
        if let description { values["description"] = JSONValue(description) }
        if let picture = head.picture.flatMap(context.optionalResource).flatMap(context.address) {
            values["images"] = [JSONValue(picture)]
        }
        if !head.isIndexed { values["sitemap"] = ["disable": true] }
        var own = JSONObject()
        own["headTitle"] = head.title.map { JSONValue($0) }
        // Hugo's own summary would run on into the teasers below a short text.
        own["summary"] = summary == description ? nil : summary.map { JSONValue($0) }
        own["lead"] = content.lead.map { JSONValue($0) }
        own["robots"] = head.robots.map { JSONValue($0) }
        own["isLanding"] = placed.page.isComposed ? true : nil
        own["hasTitle"] = content.hasOwnTitle ? true : nil
        values["richtext"] = own.isEmpty ? nil : JSONValue(own)
    }

    /// Sections are HTML around Markdown, so that a stylesheet can lay them out.
    private static func keepSections(in renderer: inout RichTextRenderer<MarkdownTarget>) {
        renderer.override(\.classedRenderer) { view, context, next in
            guard !context.environment.isInTable else { return next(view, &context) }
            context.target.write(rawBlock: "<\(view.element) class=\"\(HTMLTarget.escape(view.classes))\">")
            next(view, &context)
            context.target.write(rawBlock: "</\(view.element)>")
        }
    }

    // MARK: Other files

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        let indexes = site.editions.flatMap { edition in
            [(edition.folder, site.title)]
                + edition.sections.map { (edition.folder + $0.folderName(in: edition) + "/", $0.title) }
        }
        let indexFiles = indexes.map { folder, title in
            GeneratedFile(folder + "_index.md", as: .look) { YAML.frontMatter(["title": JSONValue(title)]) }
        }
        let theme = Look.hugoTheme.map { path, text in
            GeneratedFile("themes/starter/" + path, as: .look) { text }
        }
        let settings = GeneratedFile(site.settingsPath, as: .look) {
            HugoConfiguration(site: site, shared: shared).text
        }
        return [settings] + indexFiles + theme
    }
}

extension Edition.Listing {
    func folderName(in edition: Edition) -> String {
        stem.dropFirst(edition.folder.count).prefix { $0 != "/" }.description
    }
}
