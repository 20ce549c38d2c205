import RichTextModel
import RichTextRender

/// A folder as a site: a file for each page, at the page's one address.
struct SiteLayout: FolderLayout {
    /// The names that would make a page its folder's index.
    private static let indexNames: Set<String> = ["index", "_index", "readme"]

    let site: Site
    let pipeline: Pipeline
    let source: RichTextSource
    let selection: DocumentSelection
    /// All that is published, whether or not it is a page.
    let delivered: RichTextSource
    /// The `entryNumber` of the home page.
    let home: Int?
    let context: PageContext
    private let defaultLocale: String?

    init(_ site: Site, _ delivered: RichTextSource, pipeline: Pipeline) throws {
        self.site = site
        self.pipeline = pipeline
        self.delivered = delivered
        defaultLocale = delivered.resources.locales.defaultLocale
        var selection = try pipeline.selection.resolvingSlug(in: delivered)
        selection.includesLinked = true
        self.selection = selection

        let homeID = try pipeline.configuration.site.home.map { try Self.id(ofHome: $0, in: delivered) }
        var rules = pipeline.pageRules
        rules.tracksShownFields = true
        let plan = Plan(
            of: delivered, rules: rules, covering: .everyPage, selection: DocumentSelection(entry: homeID))
        let homeNumber = homeID.flatMap { id in
            plan.source.documents.first { ($0.entryID ?? $0.stemInInputFolder) == id }
        }?.entryNumber
        source = plan.site(withHome: homeNumber)
        context = plan.context
        home = homeNumber ?? Self.guessHome(in: source, plan.context)
    }

    // MARK: The home page

    private static func id(ofHome name: String, in source: RichTextSource) throws -> String {
        let id = try DocumentSelection(entry: name).resolvingSlug(in: source).entry ?? name
        let isEntry = source.entries.contains { $0.record.id == id && !$0.isWithheld }
        guard isEntry || source.documents.contains(where: { $0.isFile && $0.stemInInputFolder == name }) else {
            throw DocumentSelection.NoMatch(
                description: "site.home: no published entry has the id or slug \"\(name)\"")
        }
        return id
    }

    private static func guessHome(in source: RichTextSource, _ context: PageContext) -> Int? {
        let pages = source.documents.filter { $0.record?.contentType != nil }
        let mayBeHome = pages.filter { page in
            page.subject == .entry || page.record?.valuesByLocale.contains { $0.value.string == "/" } ?? false
        }
        let guesses = mayBeHome.filter { PlannedPage($0, in: context).looksLikeHome }
        if let home = guesses.min(by: { ($0.entryID ?? "") < ($1.entryID ?? "") }) { return home.entryNumber }
        // A site of one landing page needs no list of its pages.
        let isOnlyPage =
            Set(source.documents.filter { $0.subject != .list }.map(\.entryNumber)).count == 1
            && pages.first?.subject == .entry
        return isOnlyPage && pages[0].entry.flatMap(context.slug) == nil ? pages[0].entryNumber : nil
    }

    // MARK: Places

    func place(_ body: SourceDocument, among paths: inout UniquePaths) -> PagePlace {
        let locale = body.locale ?? defaultLocale
        let isHome = body.entryNumber == home
        let wish = PageWish(
            locale: locale, isDefaultLocale: locale == defaultLocale,
            stem: isHome ? "index" : stem(for: body),
            address: isHome ? nil : addressInSite(of: body), id: body.entryID ?? "")
        var place = site.generator.place(wish, among: &paths)
        if let wanted = wish.address, let given = place.address,
            wanted.percentDecoded.pathParts != given.percentDecoded.pathParts
        {
            let message = "another page has the address /\(wanted), so this one is at /\(given)"
            place.finding = Finding(.sameName, message, at: body.place)
        }
        return place
    }

    private func stem(for body: SourceDocument) -> String {
        guard let entry = body.record else {
            let parts = (body.stemInInputFolder ?? body.usualStem).pathParts
            let isIndex = Self.indexNames.contains(parts[parts.count - 1].lowercased())
            return (isIndex ? parts.dropLast() + ["index"] : parts).joined(separator: "/")
        }
        let slug = body.entry.flatMap(context.slug) ?? ""
        var parts = slug.pathParts.prefix(16).map { FileName.component($0) }.filter { !$0.isEmpty }
        if parts.isEmpty { parts = [(slug.isEmpty ? stem(fromTitleOf: body) : nil) ?? body.usualStem] }
        // Generators read a name only up to its first dot.
        if Self.indexNames.contains(parts[parts.count - 1].lowercased().pieces(separatedBy: ".")[0]) {
            parts[parts.count - 1] = parts[parts.count - 1].replacing(".", with: "-") + "-page"
        }
        return ([FileName.component(entry.contentType ?? "pages")] + parts).joined(separator: "/")
    }

    /// A page of components that has no slug is named by its title, which says more than its id.
    private func stem(fromTitleOf body: SourceDocument) -> String? {
        guard body.subject == .entry, let title = body.entry.flatMap(context.title) else { return nil }
        let stem = FileName.component(title).lowercased()
        return stem.isEmpty ? nil : stem
    }

    /// The address that the configuration gives a page.
    func configuredAddress(of body: SourceDocument) -> String? {
        guard let record = body.record, pipeline.configuration[record]?.url != nil else { return nil }
        let context = ProviderContext(resources: context.resources, locale: body.locale)
        return body.entry.flatMap { pipeline.configuration.address(of: $0, in: context) }
    }

    /// The configured address from the site's root. It is nil where it has another host, a query or a fragment.
    func addressInSite(of body: SourceDocument) -> String? {
        guard let configured = configuredAddress(of: body), let path = pathInSite(of: configured) else {
            return nil
        }
        // A translation that has the address of its original goes into the folder of its locale.
        guard let locale = body.locale, locale != defaultLocale else { return path }
        var original = body
        original.locale = defaultLocale
        return configuredAddress(of: original) == configured
            ? localeFolder(locale, isDefault: false) + path : path
    }

    private func pathInSite(of address: String) -> String? {
        var path = address.withScheme
        if path.isWebAddress {
            guard site.baseURL.map({ $0.origin == path.origin }) ?? true else { return nil }
            path.removeFirst(path.origin.count)
        }
        guard path == path.withoutQuery, !path.prefix(while: { $0 != "/" }).contains(":") else { return nil }
        path = String(
            path.hasPrefix(site.basePath) ? path.dropFirst(site.basePath.count) : path.drop { $0 == "/" })
        let isSafe = path.pathParts.allSatisfy { part in
            let name = part.percentDecoded
            let hasSeparator = name.utf8.contains { $0 < 0x20 || $0 == "/" || $0 == "\\" }
            return !name.hasPrefix(".") && !hasSeparator && name.utf8.count <= 180
        }
        return isSafe && path.utf8.count <= 1_000 ? path : nil
    }

    func contents(for plan: FolderPlan) -> any FolderContents { SiteMap(self, plan: plan) }
}
