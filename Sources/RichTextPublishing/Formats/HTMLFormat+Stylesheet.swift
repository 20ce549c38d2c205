extension HTMLFormat {
    static let stylesheet: String = colors + elementStyles

    private static let colors: String = """
        :root { color-scheme: light dark; --text: #1f2328; --page: #fff; --muted: #59636e; --line: #d1d9e0;
          --shade: #f6f8fa; --link: #0b62d6; }
        @media (prefers-color-scheme: dark) {
          :root { --text: #e6edf3; --page: #0f1319; --muted: #9aa4b0; --line: #38404a; --shade: #1a2029; --link: #6cb2ff; }
        }

        """

    static let elementStyles: String = """
        * { box-sizing: border-box; }
        body { margin: 0; color: var(--text); background: var(--page); font: 1.0625rem/1.65 system-ui, sans-serif; }
        main { display: flow-root; max-width: 48rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; overflow-wrap: break-word; }
        h1, h2, h3, h4, h5, h6 { margin: 1.7em 0 .55em; line-height: 1.25; }
        h1 { font-size: 2.1em; letter-spacing: -.015em; }
        main > :first-child { margin-top: 0; }
        a { color: var(--link); text-underline-offset: .15em; }
        img, video { max-width: 100%; height: auto; border-radius: .4em; vertical-align: top; }
        audio { width: 100%; }
        iframe { max-width: 100%; }
        figure { margin: 1.5em 0; }
        figcaption { margin-top: .5em; color: var(--muted); font-size: .9em; }
        blockquote { margin: 1.25em 0; padding-inline-start: 1em; border-inline-start: .25em solid var(--line); color: var(--muted); }
        blockquote > p { margin: .5em 0; }
        li { margin: .25em 0; }
        code { padding: .12em .35em; border-radius: .3em; background: var(--shade); font: .88em ui-monospace, monospace; }
        pre { padding: 1em; overflow-x: auto; border-radius: .5em; background: var(--shade); line-height: 1.45; direction: ltr; }
        pre code { padding: 0; }
        hr { margin: 2em 0; border: 0; border-top: 1px solid var(--line); }
        table { display: block; max-width: 100%; margin: 1.25em 0; overflow-x: auto; border-collapse: collapse; }
        th, td { padding: .45em .8em; border: 1px solid var(--line); text-align: start; vertical-align: top; }
        th { background: var(--shade); }
        :is(th, td) > * { margin-block: .3em; }
        details { margin: 1em 0; }
        summary { cursor: pointer; font-weight: 600; }
        .rt-contents { margin: 1.5em 0; padding: .6em 1.1em; border-radius: .5em; background: var(--shade); }
        .rt-contents ul { margin: 0; padding-inline-start: 1.1em; }

        """
}
