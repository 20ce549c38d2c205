import RichTextRender

/// The look of the built-in site, and of the starter theme for Hugo.
enum SiteStylesheet {
    static let text: String = [
        theme, HTMLFormat.elementStyles, HTMLTarget.stylesheet, lists, frame, landingPages, print,
    ]
    .joined(separator: "\n")

    /// What a user changes first.
    private static let theme: String = """
        /* Start here: these few values set the whole look. */
        :root { color-scheme: light dark;
          --link: #4338ca; --accent: #4f46e5; --on-accent: #fff; --text: #171a26; --muted: #565d72; --page: #fff;
          --shade: #f5f6fb; --card: #fff; --line: #e0e3ee; --radius: .9rem; --width: 70rem; --measure: 44rem;
          --gutter: max(1.25rem, (100% - var(--width)) / 2);
          --glow: radial-gradient(60rem 26rem at 50% -6rem, color-mix(in srgb, var(--accent) 14%, transparent), transparent) no-repeat; }
        @media (prefers-color-scheme: dark) {
          :root { --link: #a9b1ff; --accent: #6d6ff5; --text: #e9ebf5; --muted: #a0a6bd; --page: #0e1018;
            --shade: #141724;
            --card: #1a1e2e; --line: #2a2f45; }
        }

        """

    /// These take their colours from the text around them, so they suit the themes of MkDocs too.
    static let lists: String = """
        .facts { display: flex; flex-wrap: wrap; align-items: baseline; gap: .4em 1em; margin: 0 0 2em;
          font-size: .92em; }
        .facts span { opacity: .75; }
        .facts a { text-decoration: none; }
        .facts .tag { padding: .1em .75em; border-radius: 1em; background: #8882; color: inherit; font-size: .9em; }
        .listing > .facts { margin-top: 3em; }
        .listing > h2 a { color: inherit; text-decoration: none; }
        .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); gap: 1.5rem;
          margin: 1.25rem 0; padding: 0; }
        .cards li { position: relative; margin: 0; padding: 1.3rem; overflow: hidden; border: 1px solid #8884;
          border-radius: .9rem; list-style: none; transition: box-shadow .15s; }
        .cards li:hover { box-shadow: 0 .5rem 1.5rem #8883; }
        .cards img { display: block; width: calc(100% + 2.6rem); max-width: none; margin: -1.3rem -1.3rem 1.1rem;
          aspect-ratio: 16 / 9; border-radius: 0; object-fit: cover; }
        .cards h3 { margin: 0 0 .2em; font-size: 1.12em; }
        .cards h3 a { color: inherit; text-decoration: none; }
        .cards h3 a::after { content: ""; position: absolute; inset: 0; }
        .cards time { font-size: .85em; opacity: .7; }
        .cards p { margin: .4em 0 0; font-size: .92em; line-height: 1.5; opacity: .8; }
        .more a { font-weight: 600; text-decoration: none; }
        .pager { display: flex; flex-wrap: wrap; justify-content: center; gap: .3em; margin-top: 2.5em; }
        .pager a { padding: .3em .85em; border-radius: .5em; text-decoration: none; }
        .pager [aria-current] { background: #8882; color: inherit; font-weight: 650; }

        """

    /// Code that a generator makes from Markdown has no `dir` of its own.
    static let markdownCode: String = """
        [dir="rtl"] :is(pre, code) { direction: ltr; unicode-bidi: isolate; }

        """

    /// What every page has, and articles.
    private static let frame: String = """
        body { display: flex; flex-direction: column; min-height: 100vh; font-family: Inter, system-ui, sans-serif; }
        main { flex: 1; width: 100%; max-width: none; padding: 0; background: var(--glow); }
        h1, h2, h3 { letter-spacing: -.02em; text-wrap: balance; }
        :is(h1, h2, h3, h4, h5, h6) strong { font-weight: inherit; }
        :focus-visible { outline: 2px solid var(--accent); outline-offset: 3px; }
        p:empty { display: none; }
        img, video { border-radius: calc(var(--radius) * .75); }

        /* The header and the footer */
        .skip { position: absolute; top: -4rem; padding: .5rem 1rem; background: var(--page); }
        .skip:focus { top: 0; }
        .site-header, .site-footer { display: flex; flex-wrap: wrap; align-items: center; gap: .4rem 2rem;
          padding: 1rem var(--gutter); }
        .site-header { border-bottom: 1px solid var(--line); }
        .site-footer { justify-content: space-between; padding-block: 2rem; border-top: 1px solid var(--line);
          font-size: .92em; }
        :is(.site-header, .site-footer) nav { display: flex; flex-wrap: wrap; gap: .2rem 1.4rem; font-size: .92em;
          font-weight: 500; }
        :is(.site-header, .site-footer) a { color: var(--muted); text-decoration: none; }
        :is(.site-header, .site-footer) :is(a:hover, [aria-current], .site-title) { color: var(--text); }
        .site-title { font-weight: 750; letter-spacing: -.02em; }
        .site-header .site-title { margin-inline-end: auto; font-size: 1.1em; }
        .site-header .languages { gap: .15rem; font-size: .78em; }
        .languages a { padding: .15em .65em; border-radius: 1em; }
        .languages [aria-current] { background: var(--shade); box-shadow: 0 0 0 1px var(--line); }
        @media (max-width: 48rem) {
          .site-header .menu { order: 1; flex: 1 0 100%; flex-wrap: nowrap; overflow-x: auto; white-space: nowrap; }
          .site-header .site-title { flex: 1; }
        }

        /* Articles and lists */
        .article, .listing, .not-found { padding: clamp(2.25rem, 6vw, 4.5rem) var(--gutter) 5rem; }
        .article { display: flow-root; padding-inline: max(1.25rem, (100% - var(--measure)) / 2); }
        :is(.intro, .listing, .not-found) h1, .article > h1 { margin: 0 0 .35em; font-size: clamp(2rem, 5vw, 2.9rem);
          line-height: 1.12; letter-spacing: -.03em; }
        .lead { margin: 0 0 1em; color: var(--muted); font-size: 1.22em; line-height: 1.5; }
        .contents { margin: 2em 0; padding: 1em 1.3em; border-radius: var(--radius); background: var(--shade);
          font-size: .95em; }
        .contents p { margin: 0 0 .3em; font-weight: 650; }
        .contents ul { margin: 0; padding: 0; list-style: none; }
        .contents a { text-decoration: none; }
        .contents .level-3 { padding-inline-start: 1.1em; }
        .contents :is(.level-4, .level-5, .level-6) { padding-inline-start: 2.2em; }
        .not-found { text-align: center; padding-block: 18vh; }
        .not-found h1 { margin-bottom: .8em; }
        .rt-card, .cards li { border-color: var(--line); border-radius: var(--radius); background: var(--card); }
        .rt-teasers .rt-card > figure img { width: 100%; aspect-ratio: 16 / 9; object-fit: cover; }
        @media (min-width: 40rem) {
          :is(.article, .rt-section) > .rt-card > figure:first-child { float: inline-start; max-width: 32%; margin: 0;
            margin-inline-end: 1.4em; }
          :is(.article, .rt-section) > .rt-card > figure:first-child ~ * { display: flow-root; }
          :is(.article, .rt-section) > .rt-card > figure:first-child + * { margin-top: 0; }
        }
        .rt-title a { color: inherit; text-decoration: none; }

        """

    /// On paper, only the content counts.
    private static let print: String = """
        @media print {
          :root { --text: #000; --page: #fff; --muted: #444; --shade: #f4f4f4; --card: #fff; --link: #000;
            --glow: none; }
          .site-header, .site-footer, .pager, .skip { display: none; }
          pre { white-space: pre-wrap; }
        }

        """
}
