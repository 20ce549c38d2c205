import RichTextModel
import RichTextRender

/// A project for MkDocs.
///
/// Its Markdown is not CommonMark: it has other escapes and indents, and no strikethrough. So each block that it might
/// read differently is written as HTML, which needs no extension.
struct MkDocsProject: SiteGenerator {
    let suffix: String = "md"
    let staticFolder: String = "docs/"

    /// MkDocs turns the addresses in Markdown into those of its pages, but not those in HTML.
    private struct PageAddresses: InlineProvider {
        let links: (any InlineProvider)?

        func address(for resource: Resource, in context: ProviderContext) -> String? {
            resource.kind == .entry
                ? links?.address(for: resource, in: context)?.builtPage : nil
        }
    }

    func folder(for locale: String?, isDefault: Bool) -> String {
        staticFolder + localeFolder(locale, isDefault: isDefault)
    }

    func write(_ page: Page, in site: SiteMap, to output: inout PageOutput) throws {
        guard let item = site.items[page.path ?? ""] else { return }
        var values = page.siteData(
            item, renderer: site.markdown, avoiding: ["template", "hide", "search"], to: &output)
        // Themes put these into their HTML as they are.
        for key in ["title", "description"] { values[key] = values[key]?.string.map { JSONValue($0.escaped) } }
        try output.write(YAML.frontMatter(values))

        var html = site.html
        html.configuration.append(inlines: PageAddresses(links: page.shared.links))
        html = page.prepared(html)
        let markdown = page.prepared(site.markdown)
        let parts = HTMLPage(page).parts(in: page.providerContext(markdown.configuration))
        var anchors = Anchors()
        var followsList = false
        for unit in parts.flatMap({ $0.firstBlocks(atLeast: .max) }).renderedTogether {
            let document = RichTextDocument(unit)
            var text =
                Self.isSimple(unit[0])
                ? page.string(of: document, with: markdown, reportingTo: &output).trimmed : "<"
            let isList = unit[0].nodeType.hasSuffix("list")
            let isFenced =
                text.hasPrefix("```") && !text.hasPrefix("````")
                && text.lines[0].dropFirst(3).allSatisfy { $0.isLetter || $0.isNumber }
            if !(isFenced || Self.isPlain(text)) || (isList && followsList) {
                // A fence would be read even within HTML.
                let markup = page.string(of: document, with: html, reportingTo: &output).withEntity(for: "`")
                    .withEntity(for: "~")
                text = markup.isEmpty ? "" : "<div>\n\(markup)</div>"
            } else if case .heading = unit[0] {
                text += " {#\(anchors.next(for: unit[0].plainText))}"
            }
            guard !text.isEmpty else { continue }
            followsList = isList
            try output.write(text + "\n\n")
        }
        let links = SiteLinks(site, from: item.path, locale: page.locale)
        let others = site.translations[item.body.entryID ?? "", default: []].filter { $0.path != item.path }.map
        { links.link($0.body.locale ?? $0.title, to: $0.path) }
        if !others.isEmpty { try output.write("<p class=\"facts\">\(others.joined(separator: " "))</p>\n") }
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
        func file(
            _ path: String, _ title: String, locale: String?, _ body: @escaping @Sendable (SiteLinks) -> String
        ) -> GeneratedFile {
            GeneratedFile(path) {
                YAML.frontMatter(["title": JSONValue(title.escaped)]) + "<h1>\(title.escaped)</h1>\n"
                    + body(SiteLinks(site, from: path, locale: locale)).withEntity(for: "`")
            }
        }
        let lists = site.editions.flatMap { edition in
            [file(edition.folder + "index.md", site.title, locale: edition.locale) { $0.overview(shared) }]
                + (edition.sections + edition.tags).flatMap { listing in
                    (0..<listing.pageCount).map { number in
                        file(
                            listing.path(ofPage: number, suffix: suffix), listing.title, locale: edition.locale
                        ) { $0.page(number, of: listing, shared) }
                    }
                }
        }
        return lists + [
            GeneratedFile("mkdocs.yml") { configuration(of: site) },
            GeneratedFile("docs/richtext.css") {
                HTMLTarget.stylesheet + SiteFrame.listStylesheet + "img { max-width: 100%; height: auto; }\n"
            },
        ]
    }

    private func configuration(of site: SiteMap) -> String {
        func step(_ title: String, _ path: String) -> JSONValue {
            JSONValue(JSONObject([(title.escaped, JSONValue(String(path.dropFirst(staticFolder.count))))]))
        }
        // Every page repeats the navigation, so a long section is there only by its list.
        let sections = site.editions[0].sections.map { section in
            let list = step(section.title, section.stem + ".md")
            return section.items.count > SiteMap.pageSize
                ? list
                : JSONValue(
                    JSONObject([
                        (
                            section.title.escaped,
                            JSONValue([list] + section.items.map { step($0.title, $0.path) })
                        )
                    ]))
        }
        let navigation =
            [step("Home", "docs/index.md")] + sections
            + site.editions.dropFirst().map { step($0.locale ?? "", $0.folder + "index.md") }
        var values: JSONObject = [
            "site_name": JSONValue(site.title.escaped), "use_directory_urls": false,
            "markdown_extensions": ["attr_list", "sane_lists"], "extra_css": ["richtext.css"],
            "nav": JSONValue(navigation),
        ]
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
