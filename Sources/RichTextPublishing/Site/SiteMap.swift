import RichTextModel
import RichTextRender
import RichTextSystem

/// All the pages of a site, and the lists that lead to them.
final class SiteMap: Sendable {
    /// One page in one locale.
    final class Item: Sendable {
        let path: String
        /// Where it is served, from the site's root.
        let address: String
        /// The configured address, where the site can't serve it: it has another host, a query or a fragment.
        let outsideAddress: String?
        let page: PlannedPage
        let title: String
        let date: Timestamp?
        /// Whether the page gives its date itself, as a post does.
        let isDated: Bool
        let tags: [String]
        let isIndexed: Bool
        let isHome: Bool

        let cachedTeaser: Monitor<Teaser?> = Monitor(nil)

        var body: SourceDocument { page.body }
        var type: String { body.record?.contentType ?? "pages" }

        fileprivate init(_ placed: FolderPlan.PlacedPage, in layout: SiteLayout) {
            page = PlannedPage(placed.body, in: layout.context)
            let facts = page
            let body = placed.body
            // Lists show its title, even in a run that doesn't write the page itself.
            if let entry = page.entry { layout.context.admit(entry) }
            path = placed.path
            address = placed.address ?? placed.path
            title = facts.title ?? body.document.headings.first?.text ?? body.usualStem
            let ownDate = facts.ownDate
            date = ownDate ?? facts.date
            isDated = ownDate != nil
            tags = facts.tags
            isIndexed = facts.head.isIndexed
            isHome = body.entryNumber == layout.home
            outsideAddress =
                isHome || layout.addressInSite(of: body) != nil ? nil : layout.configuredAddress(of: body)
        }
    }

    let layout: SiteLayout
    let plan: FolderPlan
    let title: String
    let items: [String: Item]
    /// The default locale's comes first.
    let editions: [Edition]
    private let editionsByLocale: [String?: Int]
    /// The versions of each entry's page, by its `entryNumber`.
    private let versions: [Int: [Item]]
    /// For each entry, the ids of the pages that name it in a field.
    let referrers: [String: [String]]
    let html: RichTextRenderer<HTMLTarget>
    let markdown: RichTextRenderer<MarkdownTarget>
    /// The user's own format, where that writes the pages.
    let ownFormat: (any PageFormat)?

    /// Where the renderers for entries and nodes may leave words out, on any page.
    let omissions: Omissions

    var site: Site { layout.site }

    init(_ layout: SiteLayout, plan: FolderPlan) {
        self.layout = layout
        self.plan = plan
        let pipeline = layout.pipeline
        let renderers = Self.renderers(of: pipeline.format)
        html = renderers.html
        markdown = renderers.markdown
        let writesPages = pipeline.format.suffixes.contains("html") && !pipeline.format.lendsRenderer
        ownFormat = layout.site.kind == .html && writesPages ? pipeline.format : nil

        let isCustomized =
            html.isOverridden || html.configuration.viewProvider != nil
            || html.configuration.inlineProvider != nil
        omissions = isCustomized || ownFormat != nil ? .anywhere : pipeline.configuration.omissions

        let unsorted = Parallel.flatMap(plan.reachablePages, inSlicesOf: 256, jobs: pipeline.jobs) { pages in
            pages.map { Item($0, in: layout) }
        }
        let all = Self.sorted(unsorted, by: pipeline.configuration.site.order)
        items = Dictionary(all.lazy.map { ($0.path, $0) }) { $1 }
        versions = Dictionary(grouping: all, by: \.body.entryNumber)
        referrers = all.reduce(into: [:]) { referrers, item in
            guard let id = item.body.entryID else { return }
            for link in item.body.entry?.fields.flatMap(\.value.links) ?? [] where link.kind == .entry {
                referrers[link.id, default: []].append(id)
            }
        }
        editions = Edition.all(of: all, versions: versions, in: layout)

        editionsByLocale = Dictionary(editions.enumerated().map { ($1.locale, $0) }) { first, _ in first }

        let sections = editions[0].sections
        let usualTitle = editions[0].home?.title ?? (sections.count == 1 ? sections[0].title : "Home")
        title =
            pipeline.configuration.site.title ?? editions[0].frame.title ?? layout.site.baseURL?.origin
            .hostAndPath ?? usualTitle
    }

    /// A site needs both renderers. The format lends at most one, and the other is made from its configuration.
    private static func renderers(of format: any PageFormat) -> (
        html: RichTextRenderer<HTMLTarget>, markdown: RichTextRenderer<MarkdownTarget>
    ) {
        let configuration =
            format.htmlRenderer?.configuration ?? format.markdownRenderer?.configuration
            ?? RenderingConfiguration()
        var html = format.htmlRenderer ?? RichTextRenderer(configuration: configuration)
        html.configuration.headingAnchors = true
        html.configuration.highlighter = html.configuration.highlighter ?? BuiltInHighlighter()
        return (html, format.markdownRenderer ?? RichTextRenderer(configuration: configuration))
    }

    func edition(for locale: String?) -> Edition { editions[editionsByLocale[locale] ?? 0] }

    /// Whether the page is written from the item's very body, which no transform and no relinking changes.
    func writesUnchanged(_ item: Item) -> Bool { layout.pipeline.transforms.isEmpty && !item.body.isConverted }

    /// The path of a page's copy in Markdown, which only a finished site has.
    func twinPath(of item: Item) -> String? {
        guard site.kind == .html, item.isIndexed, item.outsideAddress == nil else { return nil }
        return item.path.withBytes { $0[0..<$0.count - "html".utf8.count].string } + "md"
    }

    /// How HTML in the file at `current` links to that at `path`. A generator changes only the links in Markdown.
    func addressInHTML(of path: String, from current: String) -> String {
        let isBuiltBesideIt = site.kind == .mkdocs
        return site.generator.address(of: isBuiltBesideIt ? path.builtPage : path, from: current, in: self)
    }

    /// The file of settings that the project had before we wrote into it.
    private var ownSettings: String? {
        site.generator.settingsNames.first(where: plan.foreignNames.contains)
    }

    /// Where the generator's settings go. Beside the project's own, they get a name that the generator doesn't read.
    var settingsPath: String {
        let usual = site.generator.settingsNames.first ?? ""
        return ownSettings == nil ? usual : "richtext." + (usual.suffix(after: ".") ?? "")
    }

    /// The page in all its locales.
    func translations(of item: Item) -> [Item] { versions[item.body.entryNumber] ?? [item] }

    /// The absolute address of a file, where the site's own is known.
    func url(of path: String) -> String? {
        site.baseURL.map { $0 + (items[path]?.address ?? path.relativeAddress(from: "")) }
    }

    /// By default the newest come first.
    private static func sorted(_ items: [Item], by order: String?) -> [Item] {
        let field = order.map { String($0.drop { $0 == "-" }) }
        let isReversed = order?.hasPrefix("-") ?? true
        func key(of item: Item) -> (number: Double, text: String) {
            guard let field else { return (item.date.map { Double($0.secondsSince1970) } ?? -.infinity, "") }
            let value = item.body.entry?[field] ?? item.body.frontMatter?[field]?.json
            if let date = value?.string.flatMap(Timestamp.init(written:)) {
                return (Double(date.secondsSince1970), "")
            }
            return (value?.double ?? 0, value?.text?.sortKey ?? "")
        }
        let keyed = items.map { (item: $0, key: key(of: $0), title: $0.title.sortKey) }
        return keyed.sorted { left, right in
            guard left.key != right.key else {
                return (left.title, left.item.path) < (right.title, right.item.path)
            }
            return isReversed ? left.key > right.key : left.key < right.key
        }.map(\.item)
    }
}

extension SiteMap: FolderContents {
    var siteMap: SiteMap? { self }

    func write(_ page: Page, to output: inout PageOutput) throws {
        guard let item = page.path.flatMap({ items[$0] }) else { return }
        try site.generator.write(SitePage(page, as: item, in: self), to: &output)
    }
    func pathOfCopy(at path: String) -> String { site.generator.pathOfCopy(at: path) }

    func address(of path: String, from current: String) -> String? {
        items[path]?.outsideAddress == nil ? site.generator.address(of: path, from: current, in: self) : nil
    }

    /// Whether a template in `static/` writes the file for a program, as `_redirects` is for a server.
    func isForProgram(_ path: String) -> Bool {
        layout.pipeline.configuration.templates?.set.staticTemplates[path] != nil && !Self.isMarkup(path)
    }

    static func isMarkup(_ path: String) -> Bool {
        ["html", "htm", "xml", "svg", "rss", "atom"].contains(Path.suffix(of: path))
    }

    func writtenAddress(of path: String, from current: String) -> String? {
        site.generator.writtenAddress(of: path, from: current, in: self)
    }

    /// Of two files for one path, a page of the input's own comes first, and then the user's static file.
    func otherFiles(shared: Page.Shared) -> [GeneratedFile] {
        var taken = Set(items.keys).union(items.values.compactMap(twinPath))
        let own = staticFiles + renderedStaticFiles(shared: shared)
        return (own + site.generator.otherFiles(of: self, shared: shared)).filter {
            taken.insert($0.path).inserted
        }
    }

    private var staticFiles: [GeneratedFile] {
        let files = layout.pipeline.configuration.templates?.set.staticFiles ?? [:]
        return files.sorted { $0.key < $1.key }.map {
            GeneratedFile(FolderFile(path: pathOfCopy(at: $0.key), contents: $0.value, role: .look))
        }
    }

    private func renderedStaticFiles(shared: Page.Shared) -> [GeneratedFile] {
        let templates = layout.pipeline.configuration.templates?.set.staticTemplates ?? [:]
        return templates.sorted { $0.key < $1.key }.map { name, template in
            let path = pathOfCopy(at: name)
            return GeneratedFile(path, as: .list) { try self.text(at: path, by: template, shared: shared) }
        }
    }

    func findings(after checks: RunChecks) -> [Finding] {
        var findings = UnshownText(layout, shown: checks.shownFields).notes
        for file in staticFiles where items[file.path] != nil {
            findings.append(
                Finding(.template, "the static file \(file.path) is not copied, because a page has its place"))
        }
        if !layout.pipeline.format.lendsRenderer, ownFormat == nil {
            let message =
                "the site doesn't use the pipeline's format, which has no renderer for it and doesn't write its pages"
            findings.append(Finding(.configuration, message))
        }
        if let ownSettings {
            let message =
                "the project has its own \(ownSettings), so the settings that its pages need are in \(settingsPath); merge them into yours"
            findings.append(Finding(.ownFileKept, message, severity: .note))
        }
        if site.kind == .html, site.baseURL == nil {
            findings.append(
                Finding(
                    .noBaseURL, "without the site's address, there is no sitemap and no feed", severity: .note))
        }
        return findings
    }
}

extension PageFormat {
    fileprivate var lendsRenderer: Bool { htmlRenderer != nil || markdownRenderer != nil }
}

extension RichTextDocument {
    func hasText(longerThan limit: Int) -> Bool { content.textLength(upTo: limit) > limit }
}
