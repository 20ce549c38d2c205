import RichTextModel
import RichTextRender

/// A project for MkDocs.
///
/// Its Markdown is not CommonMark: it has other escapes and indents, and no strikethrough. So each block that it might
/// read differently is written as HTML, which needs no extension.
struct MkDocsProject: SiteGenerator {
    let suffix: String = "md"
    let staticFolder: String = "docs/"
    let settingsNames: [String] = ["mkdocs.yml", "mkdocs.yaml"]

    /// MkDocs turns the addresses in Markdown into those of its pages, but not those in HTML.
    private struct PageAddresses: InlineProvider {
        let links: FolderLinks?

        func address(for resource: Resource, in context: ProviderContext) -> String? {
            resource.kind == .entry ? links?.address(for: resource, in: context)?.builtPage : nil
        }
    }

    /// The keys of front matter that MkDocs or its Material theme would act on.
    private static let reserved: Set<String> = [
        "template", "hide", "search", "icon", "status", "social", ownKey,
    ]
    /// The key of front matter that our templates read.
    private static let ownKey: String = "richtext"

    /// What those templates need to know of a page.
    private static func ownValues(for locale: String?, robots: String? = nil) -> JSONValue? {
        let direction = locale.map { TextDirection(locale: $0).attribute }
        let values = JSONObject(texts: ["lang": locale, "dir": direction, "robots": robots]).filter {
            !$0.value.isNull
        }
        return values.isEmpty ? nil : JSONValue(JSONObject(values))
    }

    /// MkDocs would make a page of a Markdown file, with any script in it live.
    func pathOfCopy(at path: String) -> String {
        let isMarkdown = ["md", "markdown", "mdown", "mkdn", "mkd"].contains(
            path.suffix(after: ".")?.lowercased())
        return staticFolder + path + (isMarkdown ? ".txt" : "")
    }

    /// Stands for the current file where a link is going to be on every page.
    private static let everyPage: String = "*"

    func address(of path: String, from current: String, in site: SiteMap) -> String {
        guard current == Self.everyPage else { return path.relativeAddress(from: current) }
        let built = site.items[path] == nil ? path : path.builtPage
        return site.site.basePath + built.relativeAddress(from: staticFolder + "index.md")
    }

    /// A link in a converted file is written as HTML.
    func writtenAddress(of path: String, from current: String, in site: SiteMap) -> String {
        address(of: site.items[path] == nil ? path : path.builtPage, from: current, in: site)
    }

    func folder(for locale: String?, isDefault: Bool) -> String {
        staticFolder + localeFolder(locale, isDefault: isDefault)
    }

    func write(_ placed: SitePage, to output: inout PageOutput) throws {
        let (page, item, site) = (placed.page, placed.item, placed.site)
        try output.write(YAML.frontMatter(frontMatter(of: placed, reportingTo: &output.result)))

        var html = site.html.inPage(of: TextDirection(locale: page.locale))
        html.configuration.append(inlines: PageAddresses(links: page.shared.links))
        var writer = BlockWriter(page: page, html: page.prepared(html), markdown: page.prepared(site.markdown))
        if let arrangement = placed.templates.compactMap(\.markdown).first {
            let templated = placed.templated()
            let body = templated.written(
                by: [], as: HTMLScope.self, with: writer.html, arrangement: arrangement)
            output.result.append(templated.result)
            try output.write(Self.block(ofHTML: body) + "\n\n")
        } else {
            for piece in placed.pieces { try writer.write(piece, to: &output) }
        }

        let others = site.translations(of: item).filter { $0.path != item.path }.map { other in
            let address = site.addressInHTML(of: other.path, from: item.path)
            return "<a href=\"\(address.escaped)\">\((other.body.locale ?? other.title).escaped)</a>"
        }
        if !others.isEmpty { try output.write("<p class=\"facts\">\(others.joined(separator: " "))</p>\n") }
    }

    private func frontMatter(of placed: SitePage, reportingTo result: inout PageResult) -> JSONObject {
        var values = placed.frontMatter(renderer: placed.site.markdown, reportingTo: &result) { key, _ in
            Self.reserved.contains(key)
        }
        let head = placed.content.page.head
        if let description = head.description { values["description"] = JSONValue(description) }
        values[Self.ownKey] = Self.ownValues(for: placed.page.locale, robots: head.robots)
        // Themes put these into their HTML as they are.
        for key in ["title", "description", "subtitle", "author"] {
            let text = values[key]?.text ?? values[key]?["name"]?.string
            values[key] = text.map { JSONValue($0.escaped) }
        }
        return values
    }

    /// Writes each block as Markdown where MkDocs would read it rightly, and else as HTML.
    private struct BlockWriter {
        let page: Page
        let html: RichTextRenderer<HTMLTarget>
        let markdown: RichTextRenderer<MarkdownTarget>
        let memory: PageMemory = PageMemory()
        var followsList: Bool = false

        mutating func write(_ piece: PagePiece, to output: inout PageOutput) throws {
            if let source = piece.source { output.result.noteShown(source) }
            guard !piece.part.isView else {
                return try write(asHTML(piece, &output.result), isList: false, to: &output)
            }
            for unit in piece.part.document.content.renderedTogether {
                let text = asMarkdown(unit, &output.result) ?? asHTML(page.piece(of: unit), &output.result)
                try write(text, isList: unit[0].nodeType.hasSuffix("list"), to: &output)
            }
        }

        private mutating func write(_ block: String, isList: Bool, to output: inout PageOutput) throws {
            guard !block.isEmpty else { return }
            followsList = isList
            try output.write(block + "\n\n")
        }

        private func asMarkdown(_ unit: [RichTextNode], _ result: inout PageResult) -> String? {
            // MkDocs would join two lists in a row.
            guard isSimple(unit[0]), !(followsList && unit[0].nodeType.hasSuffix("list")) else { return nil }
            guard !unit.contains(where: hasTemplate), !unit.contains(where: differsInDirection) else {
                return nil
            }
            let text = page.string(of: [page.piece(of: unit)], with: markdown, reportingTo: &result).output
                .trimmed
            let hasPlainFence =
                text.hasPrefix("```") && text.lines[0].dropFirst(3).allSatisfy { $0.isLetter || $0.isNumber }
            guard hasPlainFence || isPlain(text) else { return nil }
            guard case .heading = unit[0] else { return text }
            return text + " {#\(memory.anchor(for: unit[0].plainText))}"
        }

        private func asHTML(_ piece: PagePiece, _ result: inout PageResult) -> String {
            block(ofHTML: page.string(of: [piece], with: html, memory: memory, reportingTo: &result).output)
        }

        /// Whether a block, or one inside it, needs `dir`.
        private func differsInDirection(_ node: RichTextNode) -> Bool {
            switch node {
            case .paragraph, .heading:
                TextDirection.of(node.content, in: TextDirection(locale: page.locale)).map {
                    $0 != html.target.pageDirection
                } ?? false
            default: node.content.contains(where: differsInDirection)
            }
        }

        private func hasTemplate(_ node: RichTextNode) -> Bool {
            guard let templates = page.shared.configuration.templates?.set.nodes, !templates.isEmpty else {
                return false
            }
            return Slot.all(for: node).contains { slot in templates.keys.contains { $0.slot == slot } }
                || templates[NodeName(node.nodeType)] != nil
                || node.content.contains(where: hasTemplate)
        }
    }

    /// A fence would be read even within HTML.
    private static func block(ofHTML markup: String) -> String {
        markup.isEmpty ? "" : "<div>\n\(markup.withEntity(for: "`").withEntity(for: "~"))</div>"
    }

    /// Whether Markdown has none of the syntax that MkDocs reads in another way than CommonMark.
    private static func isPlain(_ markdown: String) -> Bool {
        markdown.withBytes { bytes in
            bytes.find(from: 0) { $0 == "\\" || $0 == "<" || $0 == "&" || $0 == "~" || $0 == "{" || $0 == "|" }
                == bytes.count
                && !bytes.contains("***") && !bytes.contains("\n\n")
        }
    }

    private static func isSimple(_ node: RichTextNode) -> Bool {
        switch node {
        case .text, .horizontalRule: true
        case .paragraph, .heading, .list, .resourceHyperlink: node.content.allSatisfy(isSimple)
        case .listItem(let item):
            item.task == nil && node.content.count == 1 && Structure.isParagraph(node.content[0])
                && isSimple(node.content[0])
        // A strict build refuses a relative address that isn't one of its files.
        case .hyperlink(let link): link.uri.isWebAddress && node.content.allSatisfy(isSimple)
        case .embeddedBlock(let embed): embed.target.kind == .asset && embed.target.resolved == nil
        default: false
        }
    }

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        let lists = site.editions.flatMap { edition in
            edition.lists(suffix: suffix, siteTitle: site.title).map { path, place in
                GeneratedFile(path, as: .list) {
                    let list = try site.html(
                        at: path, in: edition, place, by: Look.bareList, shared: shared)
                    var values: JSONObject = ["title": JSONValue(place.title.escaped)]
                    values[Self.ownKey] = Self.ownValues(for: edition.locale)
                    return YAML.frontMatter(values) + Self.block(ofHTML: list) + "\n"
                }
            }
        }
        let settings = GeneratedFile(site.settingsPath, as: .look) { configuration(of: site, shared: shared) }
        return lists + [settings]
            + Look.mkdocsFiles.map { path, text in GeneratedFile(path, as: .look) { text } }
    }

    /// The footer as HTML. MkDocs puts the same one on pages at every depth, so its links start from the site's root.
    private func footer(of site: SiteMap, shared: Page.Shared) -> String? {
        site.footer(of: site.editions[0], at: Self.everyPage, shared: shared)
    }

    private func configuration(of site: SiteMap, shared: Page.Shared) -> String {
        func step(_ title: String, to target: JSONValue) -> JSONValue {
            JSONValue(JSONObject([(title.escaped, target)]))
        }
        func step(_ title: String, _ path: String) -> JSONValue {
            step(title, to: JSONValue(String(path.dropFirst(staticFolder.count))))
        }
        let main = site.editions[0]
        // Every page repeats the navigation, so for a long section it links only to the page that lists it.
        let sections = main.sections.map { section in
            let list = step(section.title, section.stem + ".md")
            guard section.items.count <= Edition.Listing.pageSize,
                main.sections.count <= Edition.Listing.pageSize
            else { return list }
            return step(section.title, to: JSONValue([list] + section.items.map { step($0.title, $0.path) }))
        }
        let languages = site.editions.dropFirst().map { step($0.locale ?? "", $0.home?.path ?? $0.overview) }
        func step(for item: Edition.MenuItem) -> JSONValue? {
            let own =
                item.path.map { step(item.title, $0) }
                ?? item.address.flatMap { $0.isWebAddress ? step(item.title, to: JSONValue($0)) : nil }
            let children = item.children.compactMap(step)
            return children.isEmpty ? own : step(item.title, to: JSONValue([own].compactMap(\.self) + children))
        }
        let menu = main.frame.menu.isEmpty ? [] : main.menu.compactMap(step)
        let navigation = [step("Home", main.home?.path ?? main.overview)] + menu + sections + languages
        var values: JSONObject = [
            "site_name": JSONValue(site.title.escaped), "use_directory_urls": false,
            "markdown_extensions": ["attr_list", "sane_lists"], "extra_css": ["richtext.css"],
            "theme": ["name": "mkdocs", "custom_dir": "overrides"],
            "nav": JSONValue(navigation),
        ]
        // MkDocs leaves out a folder of this name unless it is told not to.
        if site.items.keys.contains(where: { $0.hasPrefix("docs/templates/") }) {
            values["exclude_docs"] = "!/templates/"
        }
        values["extra"] = footer(of: site, shared: shared).map { ["footer": JSONValue($0)] }
        values["site_url"] = site.site.baseURL.map { JSONValue($0) }
        return "# The links within HTML need use_directory_urls to stay false.\n"
            + YAML.lines(of: values, indent: "")
    }
}

extension String {
    /// The HTML with a numeric entity in place of an ASCII character. `replacing` is far slower on long texts.
    fileprivate func withEntity(for ascii: Unicode.Scalar) -> String {
        pieces(separatedBy: ascii).joined(separator: "&#\(ascii.value);")
    }
}
