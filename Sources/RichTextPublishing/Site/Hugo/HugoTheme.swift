import RichTextRender

/// A small theme with the look of the HTML site, so that `hugo` shows the pages at once.
enum HugoTheme {
    static var files: [(path: String, text: String)] {
        [
            ("layouts/_default/baseof.html", frame), ("layouts/_default/single.html", page),
            ("layouts/_default/list.html", list), ("layouts/partials/article.html", article),
            ("layouts/sitemap.xml", sitemap), ("layouts/_default/rss.xml", feed),
            ("static/style.css", SiteStylesheet.text + SiteStylesheet.markdownCode),
        ]
    }

    private static let frame: String = """
        <!DOCTYPE html>
        <html lang="{{ site.Params.locale }}" dir="{{ site.Params.direction }}">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>{{ .Params.richtext.headTitle | default .Title }}</title>
        {{ with .Description | default .Params.richtext.summary }}<meta name="description" content="{{ . }}">{{ end }}
        {{ with .Params.richtext.robots }}<meta name="robots" content="{{ . }}">{{ end }}
        <link rel="stylesheet" href="{{ "style.css" | relURL }}">
        </head>
        <body>
        <header class="site-header">
        <a class="site-title" href="{{ site.Home.RelPermalink }}">{{ site.Title }}</a>
        <nav class="menu">{{ range site.Menus.main }}<a href="{{ .URL }}">{{ .Name }}</a> {{ end }}</nav>
        <nav class="languages">{{ range .Translations }}<a hreflang="{{ .Site.Params.locale }}" href="{{ .RelPermalink }}">{{ .Site.Params.locale }}</a> {{ end }}</nav>
        </header>
        <main>
        {{ block "main" . }}{{ end }}
        </main>
        <footer class="site-footer">
        <nav>{{ range site.Sections }}<a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ end }}</nav>
        </footer>
        </body>
        </html>

        """

    private static let page: String = """
        {{ define "main" }}{{ partial "article.html" . }}{{ end }}

        """

    private static let article: String = """
        <article class="{{ if .Params.richtext.isLanding }}landing{{ else }}article{{ end }}">
        {{ if not .Params.richtext.hasTitle }}<h1 id="{{ anchorize .Title }}">{{ .Title }}</h1>{{ end }}
        {{ with .Params.richtext.lead }}<p class="lead">{{ . }}</p>{{ end }}
        {{ if not .Params.richtext.isLanding }}<p class="facts">
        {{ if not .Date.IsZero }}<time datetime="{{ .Date.Format "2006-01-02" }}">{{ time.Format ":date_long" .Date }}</time>{{ end }}
        {{ range .GetTerms "tags" }}<a href="{{ .RelPermalink }}">#{{ .Title }}</a> {{ end }}
        </p>{{ end }}
        {{ .Content }}
        </article>

        """

    private static let list: String = """
        {{ define "main" }}
        {{ if .Content }}{{ partial "article.html" . }}{{ end }}
        {{ if not .Params.richtext.isLanding }}<div class="listing">
        {{ if not .Content }}<h1>{{ .Title }}</h1>{{ end }}
        <ul class="cards">
        {{ range cond .IsHome site.RegularPages .Pages }}<li><h3><a href="{{ .RelPermalink }}">{{ .Title }}</a></h3><p>{{ .Description | default .Params.richtext.summary | default "" | truncate 160 }}</p></li>
        {{ end }}</ul>
        </div>{{ end }}
        {{ end }}

        """

    /// Hugo's own has every page, with the start of its text.
    private static let feed: String = """
        {{ "<?xml version=\\"1.0\\" encoding=\\"utf-8\\"?>" | safeHTML }}
        <rss version="2.0"><channel>
        <title>{{ .Title }}</title><link>{{ .Permalink }}</link><description>{{ site.Title }}</description>
        {{ range cond .IsHome site.RegularPages .Pages }}{{ if not (in (.Params.richtext.robots | default "") "noindex") -}}
        <item><title>{{ .Title }}</title><link>{{ .Permalink }}</link><guid>{{ .Permalink }}</guid>
        {{- if not .Date.IsZero }}<pubDate>{{ .Date.Format "Mon, 02 Jan 2006 15:04:05 -0700" | safeHTML }}</pubDate>{{ end -}}
        <description>{{ .Description | default .Params.richtext.summary | default "" }}</description></item>
        {{ end }}{{ end }}</channel></rss>

        """

    /// Hugo before 0.125 ignores a page's wish to stay out of the sitemap.
    private static let sitemap: String = """
        {{ "<?xml version=\\"1.0\\" encoding=\\"utf-8\\"?>" | safeHTML }}
        <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
        {{ range .Data.Pages }}{{ if not (in (.Params.richtext.robots | default "") "noindex") }}<url><loc>{{ .Permalink }}</loc></url>
        {{ end }}{{ end }}</urlset>

        """
}
