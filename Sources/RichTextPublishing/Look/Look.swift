import RichTextLiquid
import RichTextModel
import RichTextRender

/// The built-in templates and stylesheets, which are the files beside this one.
enum Look {
    private typealias Files = PackageResources

    /// The built-in site. `richtext templates` hands these files to the user, and any of the user's takes the place of one.
    static let siteFiles: [String: String] = [
        "pages/page.html": text(Files.page_html), "pages/home.html": text(Files.home_html),
        "pages/list.html": text(Files.list_html), "pages/404.html": text(Files.not_found_html),
        "partials/head.html": text(Files.head_html), "partials/header.html": text(Files.header_html),
        "partials/footer.html": text(Files.footer_html), "partials/listing.html": text(Files.listing_html),
        "partials/cards.html": text(Files.cards_html), "partials/date.html": text(Files.date_html),
        "partials/facts.html": text(Files.facts_html), "static/style.css": siteStylesheet,
    ]

    static let site: TemplateSet = parsed(siteFiles)

    static func sitePages(named names: [String]) -> [Template] {
        names.compactMap { site.pages.variants[$0]?.html }
    }

    /// A list without the page around it, for a generator that has a theme of its own.
    static let bareList: [Template] = parsed(["pages/list.html": #"{% render "listing" %}"#]).pages["list"].all

    /// A web page by itself, with its stylesheet inside it.
    static let standalone: TemplateSet = parsed([
        "pages/page.html": text(Files.standalone_html),
        "static/standalone.css": text(Files.plain_css, Files.elements_css) + HTMLTarget.stylesheet,
    ])

    static let siteStylesheet: String = [
        text(Files.theme_css), text(Files.elements_css), HTMLTarget.stylesheet, text(Files.lists_css),
        text(Files.frame_css), text(Files.landing_css), text(Files.print_css),
    ].joined(separator: "\n")

    /// A small theme with the look of the HTML site, so that `hugo` shows the pages at once.
    static var hugoTheme: KeyValuePairs<String, String> {
        [
            "layouts/_default/baseof.html": text(Files.baseof_html),
            "layouts/_default/single.html": text(Files.single_html),
            "layouts/_default/list.html": text(Files.section_html),
            "layouts/partials/article.html": text(Files.article_html),
            // Hugo's own feed and, before 0.125, its sitemap would have the pages that ask not to be indexed.
            "layouts/_default/rss.xml": text(Files.rss_xml),
            "layouts/sitemap.xml": text(Files.hugo_sitemap_xml),
            "static/style.css": siteStylesheet + text(Files.markdown_css),
        ]
    }

    /// MkDocs has one language for a whole site, and no setting for robots. So each page has its own in its front matter,
    /// and these templates apply them.
    static var mkdocsFiles: KeyValuePairs<String, String> {
        [
            "overrides/main.html": text(Files.main_html),
            "overrides/sitemap.xml": text(Files.mkdocs_sitemap_xml),
            "docs/richtext.css": HTMLTarget.stylesheet
                + text(Files.lists_css, Files.mkdocs_css, Files.markdown_css),
        ]
    }

    private static func text(_ files: [UInt8]...) -> String { String(decoding: files.joined(), as: UTF8.self) }

    /// The tests use each of these sets, so none can fail.
    private static func parsed(_ files: [String: String]) -> TemplateSet {
        let contents = files.mapValues { FolderFile.Contents.bytes(ByteBuffer($0.utf8)) }
        return (try? TemplateSet(contents, isBuiltIn: true, limits: Limits())) ?? TemplateSet()
    }
}
