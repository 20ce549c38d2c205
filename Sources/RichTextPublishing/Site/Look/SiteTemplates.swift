import RichTextLiquid
import RichTextModel

/// The built-in site. `richtext templates` hands these files to the user, and any of the user's takes the place of one.
enum SiteTemplates {
    static let files: [String: String] = [
        "pages/page.html": page, "pages/home.html": home, "pages/list.html": list, "pages/404.html": notFound,
        "partials/head.html": head, "partials/header.html": header, "partials/footer.html": footer,
        "partials/listing.html": listing, "partials/cards.html": cards, "partials/date.html": date,
        "partials/facts.html": facts,
        "static/style.css": SiteStylesheet.text,
    ]

    // A test parses these, so neither can fail.
    static let set: TemplateSet =
        (try? TemplateSet(
            files.mapValues { .bytes(ByteBuffer($0.utf8)) }, isBuiltIn: true, limits: Limits()))
        ?? TemplateSet()
    /// A list without the page around it, for a generator that has a theme of its own.
    static let bareList: Template =
        (try? Template(#"{% render "listing" %}"#, file: "list")) ?? Template(verbatim: "", file: "list")

    static func pages(named names: [String]) -> [Template] { names.compactMap { set.pages.variants[$0]?.html } }

    private static let page: String = """
        {% render "head" %}
        <body>
        {% render "header" %}
        <main id="main" data-pagefind-body>
        {%- if page.landing %}
        <article class="landing">
        {%- if page.heading %}
        <header class="intro">
        <h1 id="{{ page.anchor }}">{{ page.heading }}</h1>
        {%- if page.lead %}
        <p class="lead">{{ page.lead }}</p>
        {%- endif %}
        {%- if page.authors != empty %}
        {% render "facts" %}
        {%- endif %}
        </header>
        {%- endif %}
        {{ content }}</article>
        {%- else %}
        <article class="article">
        <header class="intro">
        {%- if page.heading %}
        <h1 id="{{ page.anchor }}">{{ page.heading }}</h1>
        {%- endif %}
        {%- if page.lead %}
        <p class="lead">{{ page.lead }}</p>
        {%- endif %}
        {% render "facts" %}
        </header>
        {%- if page.long %}
        <nav class="contents" aria-label="{{ site.words.contents }}" data-pagefind-ignore>
        <p>{{ site.words.contents }}</p>
        <ul>
        {%- for heading in page.contents %}
        <li class="level-{{ heading.level }}"><a href="#{{ heading.anchor }}">{{ heading.text }}</a></li>
        {%- endfor %}
        </ul>
        </nav>
        {%- endif %}
        {{ content }}</article>
        {%- endif %}
        </main>
        {% render "footer" %}
        </body>
        </html>

        """

    private static let home: String = """
        {%- comment %}Where an entry is the home page, page.html writes it.{% endcomment -%}
        {%- if page.sections -%}
        {% render "head" %}
        <body>
        {% render "header" %}
        <main id="main">
        {% render "listing" %}
        </main>
        {% render "footer" %}
        </body>
        </html>
        {%- else %}{{ next }}{% endif %}

        """

    private static let list: String = """
        {% render "head" %}
        <body>
        {% render "header" %}
        <main id="main">
        {% render "listing" %}
        </main>
        {% render "footer" %}
        </body>
        </html>

        """

    private static let notFound: String = """
        {% render "head" %}
        <body>
        {% render "header" %}
        <main id="main" class="not-found">
        <h1>{{ page.title }}</h1>
        <div class="rt-button"><a href="{{ site.home }}">{{ site.words.go_home }}</a></div>
        </main>
        {% render "footer" %}
        </body>
        </html>

        """

    private static let head: String = """
        <!DOCTYPE html>
        <html lang="{{ page.lang | default: "und" }}" dir="{{ page.dir }}">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>
        {%- if page.seo_title %}{{ page.seo_title }}
        {%- elsif site.title and site.title != page.title %}{{ page.title }} · {{ site.title }}
        {%- else %}{{ page.title }}{% endif -%}
        </title>
        {%- assign summary = page.summary %}
        {%- if summary %}
        <meta name="description" content="{{ summary }}">
        <meta property="og:description" content="{{ summary }}">
        {%- endif %}
        {%- if page.robots %}
        <meta name="robots" content="{{ page.robots }}">
        {%- endif %}
        <meta property="og:title" content="{{ page.title }}">
        <meta property="og:type" content="{% if page.type and page.landing == false %}article{% else %}website{% endif %}">
        <meta property="og:site_name" content="{{ site.title }}">
        {%- assign preview = page.preview %}
        {%- if preview %}
        <meta property="og:image" content="{{ preview }}">
        {%- endif %}
        {%- if page.permalink %}
        <meta property="og:url" content="{{ page.permalink }}">
        <link rel="canonical" href="{{ page.permalink }}">
        <link rel="alternate" type="application/atom+xml" href="{{ site.feed }}">
        {%- endif %}
        {%- if page.markdown %}
        <link rel="alternate" type="text/markdown" href="{{ page.markdown }}">
        {%- endif %}
        {%- for other in page.translations %}
        <link rel="alternate" hreflang="{{ other.lang }}" href="{{ other.permalink | default: other.url }}">
        {%- endfor %}
        {%- if site.home %}
        <link rel="stylesheet" href="{{ "/style.css" | relative_url }}">
        {%- else %}
        <style>{% render "static/style.css" %}</style>
        {%- endif %}
        </head>

        """

    private static let header: String = """
        {%- if site.home -%}
        <a class="skip" href="#main">{{ site.words.skip }}</a>
        <header class="site-header">
        <a class="site-title" href="{{ site.home }}">{{ site.title }}</a>
        <nav class="menu" aria-label="{{ site.words.menu }}">
        {%- for link in site.menu %}
        <a href="{{ link.url }}"{% if link.current %} aria-current="page"{% endif %}>{{ link.title }}</a>
        {%- endfor %}
        </nav>
        {%- if page.translations != empty %}
        <nav class="languages" aria-label="{{ site.words.languages }}">
        {%- for other in page.translations %}
        <a hreflang="{{ other.lang }}" href="{{ other.url }}"{% if other.current %} aria-current="page"{% endif %}>
          {%- if other.lang == "und" %}{{ site.words.original }}{% else %}{{ other.lang }}{% endif -%}
        </a>
        {%- endfor %}
        </nav>
        {%- endif %}
        </header>
        {%- endif %}

        """

    private static let footer: String = """
        {%- if site.home -%}
        <footer class="site-footer">
        <a class="site-title" href="{{ site.home }}">{{ site.title }}</a>
        <nav>
        <a href="{{ site.overview }}">{{ site.words.contents }}</a>
        {%- if site.feed %}
        <a href="{{ site.feed }}">{{ site.words.feed }}</a>
        {%- endif %}
        </nav>
        </footer>
        {%- endif %}

        """

    private static let listing: String = """
        <div class="listing">
        <h1>{{ page.title }}</h1>
        {%- for section in page.sections %}
        {%- if section.title != page.title %}
        <h2><a href="{{ section.url }}">{{ section.title }}</a></h2>
          {%- endif %}
        {% assign first = section.pages | slice: 0, 6 %}{% render "cards", pages: first %}
          {%- if section.pages.size > 6 %}
        <p class="more"><a href="{{ section.url }}">{{ site.words.all }} ({{ section.pages.size }})</a></p>
          {%- endif %}
        {%- endfor %}
        {%- if page.sections and site.tags != empty %}
        <p class="facts">{% for tag in site.tags %}<a class="tag" href="{{ tag.url }}">{{ tag.title }}</a> {% endfor %}</p>
        {%- endif %}
        {%- if page.pages %}
        {% render "cards", pages: page.pages %}
        {%- endif %}
        {%- if page.numbers.size > 1 %}
        <nav class="pager">
          {%- if page.previous %}
        <a rel="prev" href="{{ page.previous.url }}">{{ site.words.newer }}</a>
          {%- endif %}
          {%- for number in page.numbers %}
        <a href="{{ number.url }}"{% if number.current %} aria-current="page"{% endif %}>{{ number.title }}</a>
          {%- endfor %}
          {%- if page.next %}
        <a rel="next" href="{{ page.next.url }}">{{ site.words.older }}</a>
          {%- endif %}
        </nav>
        {%- endif %}
        </div>

        """

    private static let cards: String = """
        <ul class="cards">
        {%- for card in pages %}
        <li{% if card.lang != page.lang and card.lang %} lang="{{ card.lang }}" dir="{{ card.dir }}"{% endif %}>
          {%- if card.image %}<img src="{{ card.image | image_url: width: 720 }}" alt="" loading="lazy">{% endif -%}
        <h3><a href="{{ card.url }}">{{ card.title }}</a></h3>
          {%- if card.date %}{% render "date", date: card.date %}{% endif %}
          {%- if card.summary %}<p>{{ card.summary }}</p>{% endif -%}
        </li>
        {%- endfor %}
        </ul>

        """

    private static let facts: String = """
        <p class="facts">
        {%- if page.date %}<span>{% render "date", date: page.date %}</span> {% endif %}
        {%- for author in page.authors %}
          {%- if author.url %}<a href="{{ author.url }}">{{ author.title }}</a> {% else %}<span>{{ author.title }}</span> {% endif %}
        {%- endfor %}
        {%- for tag in page.tags %}{% if tag.url %}<a class="tag" href="{{ tag.url }}">{{ tag.title }}</a> {% endif %}{% endfor -%}
        </p>

        """

    private static let date: String = """
        <time datetime="{{ date }}">{{ date | date: site.words.date_format }}</time>

        """
}
