import RichTextModel
import RichTextRender

/// MkDocs has one language for a whole site, and no setting for robots. So each page has its own in its front matter,
/// and templates apply them.
enum MkDocsOverrides {
    /// The key of front matter, and the folder of the template.
    static let key: String = "richtext"
    static let folder: String = "overrides"

    /// The front matter of a page in this locale.
    static func frontMatter(for locale: String?, robots: String? = nil) -> JSONValue? {
        let direction = locale.map { TextDirection(locale: $0).attribute }
        let values = JSONObject(texts: ["lang": locale, "dir": direction, "robots": robots]).filter {
            !$0.value.isNull
        }
        return values.isEmpty ? nil : JSONValue(JSONObject(values))
    }

    /// Themes have no block for the `html` element, so the finished page is changed. Material has `dir` on `body`.
    static let template: String = """
        {#- Gives each page the language and the direction that its front matter names. -#}
        {%- set own = page.meta.\(key) if page and page.meta else none -%}
        {%- set html %}{% include "base.html" %}{% endset -%}
        {%- if own and own.robots -%}
        {%- set html = html | replace('</head>', '<meta name="robots" content="%s"></head>' | format(own.robots | e), 1) -%}
        {%- endif -%}
        {%- if own and own.lang -%}
        {%- set root = '<html lang="%s" dir="%s"' | format(own.lang | e, own.dir | e) -%}
        {%- set body = '<body dir="%s"' | format(own.dir | e) -%}
        {{ html | replace('<html lang="en"', root, 1) | replace('<body dir="ltr"', body, 1) }}
        {%- else -%}
        {{ html }}
        {%- endif %}

        """

    /// MkDocs's own lists every page.
    static let sitemap: String = """
        <?xml version="1.0" encoding="UTF-8"?>
        <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
        {%- for file in pages if file.page.canonical_url and "noindex" not in (file.page.meta.\(key) or {}).get("robots", "") %}
        <url><loc>{{ file.page.canonical_url | e }}</loc></url>
        {%- endfor %}
        </urlset>

        """

    /// The default theme aligns and indents from the left.
    static let stylesheet: String = """
        [dir] body, [dir] th { text-align: start; }
        [dir="rtl"] :is(pre, code) { text-align: start; }
        blockquote[dir="rtl"], [dir="rtl"] blockquote:not([dir="ltr"]) { padding-inline: 10px 0; border-left: 0;
          border-inline-start: 4px solid #8884; }

        """ + SiteStylesheet.markdownCode
}
