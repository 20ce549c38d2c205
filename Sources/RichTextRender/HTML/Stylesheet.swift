extension HTMLTarget {
    /// CSS for the `rt-` classes: cards, stacks, and floats that stack on a phone.
    ///
    /// It takes its colours from the text around it, so that it suits any page.
    public static let stylesheet: String = """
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
          .rt-left { float: left; margin: .3em 1.75em 1em 0; }
          .rt-right { float: right; margin: .3em 0 1em 1.75em; }
          .rt-float ~ :is(ul, ol, blockquote) { display: flow-root; }
          .rt-float ~ :is(table, hr, pre, figure, .rt-card) { clear: both; }
        }

        """
}
