extension HTMLTarget {
    /// The classes that the built-in renderers write, but for those that name a language or a content type.
    package static let classNames: [String] = [
        "card", "title", "caption", "placeholder", "task", "contents", "callout", "note", "tip", "info",
        "important",
        "warning", "caution", "danger", "columns", "fixed", "natural", "flexible", "float", "left", "right",
        "keyword",
        "string", "literal", "type", "symbol", "comment", "inserted", "deleted", "section", "split", "text",
        "media",
        "head", "kicker", "icon", "buttons", "button", "items", "gallery", "teasers", "price", "figure",
        "statistic",
        "quotation", "offer", "question",
    ].map { "rt-" + $0 }

    /// CSS for the `rt-` classes: cards, stacks, the sections of a page, and floats that stack on a phone.
    ///
    /// It takes its colours from the text around it, so that it suits any page.
    public static let stylesheet: String = embedStyles + sectionStyles

    private static let embedStyles: String = """
        .rt-card { display: flow-root; margin: 1.25em 0; padding: 1em 1.1em; border-radius: .6em;
          border: 1px solid color-mix(in srgb, currentColor 20%, transparent);
          background: color-mix(in srgb, currentColor 3%, transparent); }
        .rt-card > :first-child, .rt-float > :first-child, .rt-columns > * > :first-child { margin-top: 0; }
        .rt-card > :last-child, .rt-float > :last-child, .rt-columns > * > :last-child { margin-bottom: 0; }
        .rt-card > figure { margin-bottom: .8em; }
        .rt-card > figure img { width: auto; max-height: 16em; }
        .rt-callout { --rt-accent: #2f81f7; padding: .4em 1em; border-inline-start: .25em solid var(--rt-accent);
          color: inherit; background: color-mix(in srgb, var(--rt-accent) 8%, transparent); }
        .rt-tip { --rt-accent: #2da44e; } .rt-important { --rt-accent: #8957e5; }
        .rt-warning { --rt-accent: #bf8700; } .rt-caution, .rt-danger { --rt-accent: #e5534b; }
        .rt-callout > :first-child { color: var(--rt-accent); }
        .rt-keyword { color: color-mix(in srgb, #b455f0 80%, currentColor); }
        .rt-string, .rt-inserted { color: color-mix(in srgb, #1f9d4d 80%, currentColor); }
        .rt-literal { color: color-mix(in srgb, #d96d0d 80%, currentColor); }
        .rt-type { color: color-mix(in srgb, #0c9aa8 80%, currentColor); }
        .rt-symbol { color: color-mix(in srgb, #2f81f7 80%, currentColor); }
        .rt-deleted { color: color-mix(in srgb, #e5534b 80%, currentColor); }
        .rt-comment { opacity: .65; }
        .rt-task { margin-inline-start: -1.2em; }
        .rt-title { margin-bottom: .3em; }
        .rt-title + * { margin-top: 0; }
        .rt-caption, .rt-placeholder { font-size: .9em; opacity: .75; }
        .rt-columns { display: flex; flex-wrap: wrap; gap: .5em 1em; margin: 1em 0; }
        .rt-fixed { flex: 0 1 var(--rt-width); }
        .rt-natural { flex: 0 1 auto; }
        .rt-flexible { flex: 1 1 10ch; min-width: 0; }
        .rt-float { margin: 1.25em 0; }
        @media (min-width: 40rem) {
          .rt-float { clear: both; width: var(--rt-width, 40%); max-width: 50%; }
          .rt-left { float: inline-start; margin-block: .3em 1em; margin-inline: 0 1.75em; }
          .rt-right { float: inline-end; margin-block: .3em 1em; margin-inline: 1.75em 0; }
          .rt-float ~ :is(ul, ol, blockquote) { display: flow-root; }
          .rt-float ~ :is(table, hr, pre, figure, .rt-card) { clear: both; }
        }

        """

    private static let sectionStyles: String = """
        .rt-section { margin-block: 2em; }
        .rt-section > :first-child, .rt-text > :first-child, .rt-head > * { margin-top: 0; }
        .rt-section > :last-child, .rt-text > :last-child { margin-bottom: 0; }
        .rt-head { display: flex; flex-direction: column-reverse; }
        .rt-kicker p { margin: 0 0 .6em; font-size: .8em; font-weight: 650; letter-spacing: .06em;
          text-transform: uppercase; }
        .rt-icon figure { margin: 0 0 .9em; }
        .rt-icon img { width: auto; max-width: 9em; height: 3em; object-fit: contain; }
        .rt-split { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19em, 100%), 1fr));
          gap: 1.5em 3em; align-items: center; }
        .rt-split > :not(.rt-text, .rt-media) { grid-column: 1 / -1; margin-block: 0; }
        .rt-media figure { margin: 0; text-align: center; }
        .rt-media img { width: auto; max-height: 28em; object-fit: contain; }
        .rt-items, .rt-teasers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15em, 100%), 1fr));
          gap: 1.25em; margin-block: 1.5em; }
        .rt-teasers { grid-template-columns: repeat(auto-fill, minmax(min(15em, 100%), 1fr)); }
        .rt-items > *, .rt-teasers > .rt-card { min-width: 0; margin: 0; }
        .rt-items > .rt-split { grid-template-columns: 100%; gap: 1em; align-content: start; }
        .rt-items > .rt-split > .rt-media { order: -1; }
        .rt-items:has(> .rt-question) { grid-template-columns: 100%; }
        .rt-items:has(> .rt-statistic) { grid-template-columns: repeat(auto-fit, minmax(8em, 1fr)); }
        .rt-gallery { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 1.25em;
          margin-block: 1.5em; }
        .rt-gallery > figure { flex: 1 1 9em; max-width: 22em; margin: 0; }
        .rt-buttons { display: flex; flex-wrap: wrap; gap: .75em; margin-block: 1.5em; }
        .rt-button p { margin: 0; }
        .rt-button a { display: inline-block; padding: .55em 1.2em; border: 1px solid; border-radius: .55em;
          font-weight: 600; text-decoration: none; }
        .rt-statistic p, .rt-price p, .rt-figure p { margin: 0; }
        .rt-statistic strong, .rt-price strong, .rt-figure strong { display: block; font-size: 2.2em; line-height: 1.2;
          letter-spacing: -.02em; }

        """
}
