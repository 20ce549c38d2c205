import RichTextModel

/// What stands around the content of each page of an HTML site: its head, its navigation and its foot.
struct SiteFrame {
    private let links: SiteLinks
    private let title: String
    private let description: String?
    var translations: [(locale: String?, path: String)] = []
    var picture: String?
    var head: PageFacts.Head = PageFacts.Head()
    var isArticle: Bool = false

    init(_ links: SiteLinks, title: String, description: String?) {
        self.links = links
        self.title = title
        self.description = description
    }

    private var languages: [(locale: String, path: String)] {
        translations.count < 2
            ? []
            : translations.compactMap { locale, path in locale.map { ($0.escaped, path) } }.sorted {
                $0.locale < $1.locale
            }
    }

    var opening: String {
        let site = links.site
        let edition = links.edition
        let sections = edition.menu.map { links.link($0.title, to: $0.path) }
        let switches = languages.map { locale, path in
            path == links.path
                ? "<strong>\(locale)</strong>"
                : "<a hreflang=\"\(locale)\" href=\"\(links.address(of: path))\">\(locale)</a>"
        }
        return """
            <!DOCTYPE html>
            <html lang="\((edition.locale ?? "und").escaped)" dir="\(edition.locale.map { $0.isRightToLeftLocale ? "rtl" : "ltr" } ?? "auto")">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\((head.title ?? (title == site.title ? title : "\(title) · \(site.title)")).escaped)</title>
            \(headTags.joined(separator: "\n"))
            </head>
            <body>
            <header>
            \(links.link(site.title, to: edition.home?.path ?? edition.overview))
            <nav>\(sections.joined(separator: " "))</nav>
            \(switches.isEmpty ? "" : "<nav class=\"languages\">\(switches.joined(separator: " "))</nav>\n")</header>
            <main\(isArticle ? "" : " class=\"wide\"")>

            """
    }

    var closing: String {
        let feed =
            links.site.site.baseURL == nil
            ? "" : " · " + links.link("Feed", to: links.edition.folder + "feed.xml")
        return
            "</main>\n<footer>\(links.link(links.site.title, to: links.edition.overview))\(feed)</footer>\n</body>\n</html>\n"
    }

    private var headTags: [String] {
        let site = links.site
        let url = links.path == "404.html" ? nil : site.url(of: links.path)
        // A picture's address is relative to the page, where the picture is a copy.
        let image = picture.flatMap {
            $0.withScheme.isWebAddress
                ? $0.withScheme
                : site.url(
                    of: $0.percentDecoded.pieces(separatedBy: "/").drop { $0 == ".." }.joined(separator: "/"))
        }
        let properties: KeyValuePairs<String, String?> = [
            "title": title, "type": isArticle ? "article" : "website", "site_name": site.title,
            "description": description, "url": url, "image": image,
        ]
        let tags = [
            description.map { "<meta name=\"description\" content=\"\($0.escaped)\">" },
            head.robots.map { "<meta name=\"robots\" content=\"\($0)\">" },
            url.map { "<link rel=\"canonical\" href=\"\($0.escaped)\">" },
            url.map { _ in
                "<link rel=\"alternate\" type=\"application/atom+xml\" href=\"\(links.address(of: links.edition.folder + "feed.xml"))\">"
            },
            "<link rel=\"stylesheet\" href=\"\(links.address(of: "style.css"))\">",
        ]
        return tags.compactMap(\.self)
            + properties.compactMap { key, value in
                value.map { "<meta property=\"og:\(key)\" content=\"\($0.escaped)\">" }
            }
            + languages.map {
                "<link rel=\"alternate\" hreflang=\"\($0)\" href=\"\(site.url(of: $1)?.escaped ?? links.address(of: $1))\">"
            }
    }

    static let stylesheet: String = """
        body { display: flex; flex-direction: column; min-height: 100vh; }
        main { flex: 1; width: 100%; }
        main.wide { max-width: 66rem; }
        body > header, body > footer { padding: .9rem max(1.25rem, 50% - 31.75rem); }
        body > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: .3rem 2rem; border-bottom: 1px solid var(--line); }
        body > header a, body > footer a, .section a { color: inherit; text-decoration: none; }
        body > header a:hover, .section a:hover { color: var(--link); }
        body > header > a { font-size: 1.15em; font-weight: 700; }
        body > header nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; color: var(--muted); font-size: .95em; }
        body > header .languages { margin-inline-start: auto; gap: 0 .75rem; font-size: .85em; }
        body > footer { border-top: 1px solid var(--line); color: var(--muted); font-size: .9em; }
        article > h1:first-child { margin: 0 0 .3em; }
        @media print {
          :root { --text: #000; --page: #fff; --muted: #444; --shade: #f4f4f4; --link: #000; }
          body > header, body > footer, .pager { display: none; }
          main { max-width: none; padding: 0; }
          pre { white-space: pre-wrap; }
        }

        """ + listStylesheet

    static let listStylesheet: String = """
        .facts { display: flex; flex-wrap: wrap; gap: .1em 1.1em; margin: 0 0 1.8em; font-size: .92em; opacity: .8; }
        .facts a { text-decoration: none; }
        .facts.tags { margin-top: 2.5em; }
        .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: 1.25rem; padding: 0; }
        .cards li { position: relative; margin: 0; padding: 1.1rem; border: 1px solid #8885; border-radius: .6em; list-style: none; }
        .cards li:hover { border-color: #888; }
        .cards img { width: 100%; margin-bottom: .9rem; aspect-ratio: 16 / 9; object-fit: cover; }
        .cards h3 { margin: 0 0 .2em; font-size: 1.1em; }
        .cards h3 a { color: inherit; text-decoration: none; }
        .cards h3 a::after { content: ""; position: absolute; inset: 0; }
        .cards time { font-size: .85em; opacity: .7; }
        .cards p { margin: .4em 0 0; font-size: .92em; line-height: 1.5; opacity: .85; }
        .pager { display: flex; justify-content: center; gap: 1.25em; margin-top: 2em; }

        """
}
