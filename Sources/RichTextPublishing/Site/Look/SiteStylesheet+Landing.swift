extension SiteStylesheet {
    /// Lays out the sections that pages of components are made of.
    static let landingPages: String = """
        /* Buttons: the first of a row stands out, and in a card they are plain links. */
        .rt-button a { border-color: var(--line); background: var(--card); color: var(--text);
          transition: translate .15s, box-shadow .15s; }
        .rt-button:first-child a, .not-found .rt-button a { border-color: var(--accent); background: var(--accent);
          color: var(--on-accent); }
        .rt-button a:hover { translate: 0 -1px;
          box-shadow: 0 .3rem .9rem color-mix(in srgb, var(--accent) 25%, transparent); }
        .rt-items > :not(.rt-offer) .rt-button a { padding: 0; border: 0; background: none; box-shadow: none;
          color: var(--link); }
        .rt-items .rt-buttons { margin-block: 1em 0; }
        .rt-kicker p, .rt-statistic strong { color: var(--link); opacity: 1; }

        /* Landing pages: each section is a band across the page, and every other one is shaded. */
        .landing > * { max-width: calc(var(--measure) + 2.5rem); margin-inline: auto; padding-inline: 1.25rem; }
        .landing > :is(ul, ol) { padding-inline-start: 3rem; }
        .landing > :is(.rt-card, blockquote, pre, details) { width: calc(100% - 2.5rem); max-width: var(--measure); }
        .landing > :is(.rt-section, .intro, .rt-teasers, .rt-gallery) { max-width: none; padding-inline: var(--gutter); }
        .landing > :last-child:not(.rt-section) { margin-bottom: 4rem; }
        .landing > .rt-section { margin: 0; padding-block: clamp(3rem, 7vw, 5.5rem); }
        .landing > .rt-section:nth-of-type(even) { background: var(--shade); }
        .landing > :not(.rt-section, .intro) + .rt-section { margin-top: 3rem; }
        .landing > :is(.intro, h1:first-child) { padding-top: clamp(2.75rem, 7vw, 5rem); margin-top: 0;
          text-align: center; }
        .landing > .intro > .facts { justify-content: center; margin-bottom: 0; }
        .landing > .intro + .rt-section { padding-top: 2rem; }
        @media (max-width: 48rem) {
          .landing > .intro:has(+ .rt-split) { text-align: start; }
          .landing > .intro:has(+ .rt-split) > .facts { justify-content: start; }
          .landing > .intro + .rt-section { padding-top: .5rem; }
        }
        .landing h1 { font-size: clamp(2.2rem, 5.5vw, 3.6rem); line-height: 1.08; letter-spacing: -.035em; }
        .landing > .rt-section h2 { font-size: clamp(1.55rem, 3.2vw, 2.2rem); line-height: 1.18; }
        .landing > .rt-section:not(.rt-split) > :not(.rt-items, .rt-teasers, .rt-gallery) { max-width: var(--measure);
          margin-inline: auto; }
        /* A section that introduces a grid, or that asks for a click, is centred. Running text is not. */
        .landing > .rt-section:not(.rt-split):has(> .rt-items, > .rt-teasers, > .rt-gallery, > .rt-buttons) > :is(h1, h2, .rt-head, p, .rt-buttons) {
          justify-content: center; text-align: center; }
        .landing > .rt-section:not(.rt-split):has(> .rt-items, > .rt-gallery, > .rt-buttons) > p, .landing > .rt-split > .rt-text > p, .landing > .rt-section > h1 + p {
          color: var(--muted); font-size: 1.1em; }
        .landing > .rt-section > :is(.rt-items, .rt-teasers, .rt-gallery):not(:first-child) { margin-top: 2.75rem; }
        .landing > .rt-split { column-gap: clamp(2rem, 6vw, 5rem); }
        .landing > .rt-split > .rt-buttons { justify-content: center; }
        .rt-head + p { margin-top: 0; }
        @media (min-width: 48rem) {
          .landing > .rt-split:nth-of-type(even) > .rt-media { order: -1; }
        }
        .rt-gallery > figure:has(+ figure + figure + figure + figure), .rt-gallery > figure:has(+ figure + figure + figure + figure) ~ figure {
          flex: 0 1 calc(20% - 1.6em); min-width: 8em; }
        .landing .rt-gallery { gap: 1.5em 2em; }

        /* Grids of cards */
        .landing .rt-items { grid-template-columns: repeat(auto-fit, minmax(min(18em, 100%), 1fr)); gap: 1.5rem; }
        .landing .rt-items:has(> :nth-child(4):last-child) {
          grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr)); }
        .landing .rt-items:has(> .rt-statistic:first-child) { display: flex; flex-wrap: wrap; color: var(--muted);
          text-align: center; }
        .rt-statistic { flex: 1 1 9em; }
        .landing .rt-items:has(> .rt-question:first-child) { grid-template-columns: min(var(--measure), 100%);
          justify-content: center; gap: .9rem; }
        .rt-items > .rt-section { padding: 1.6rem; border: 1px solid var(--line); border-radius: var(--radius);
          background: var(--card); box-shadow: 0 1px 3px #0000000d; }
        .rt-items > .rt-section :is(h3, h4) { margin-bottom: .35em; font-size: 1.15em; }
        .rt-items > .rt-section:not(.rt-quotation) :is(p, li) { margin-block: .4em; color: var(--muted);
          font-size: .96em; }
        .rt-items > .rt-section .rt-head .rt-kicker p { color: var(--link); font-size: .75em; }
        .rt-items .rt-media figure { text-align: start; }
        .rt-items .rt-media img { max-height: none; }
        .rt-items .rt-media img[src$=".svg"] { max-height: 6em; }

        /* Quotes */
        .rt-quotation blockquote { margin: 0 0 .8em; padding: 0; border: 0; color: inherit; }
        .rt-quotation blockquote::before { content: "“"; display: block; height: .6em; color: var(--accent);
          font: 700 3.4em/1 Georgia, serif; }
        .landing > .rt-quotation blockquote { font-size: clamp(1.2em, 2.4vw, 1.5em); font-weight: 500;
          line-height: 1.4; letter-spacing: -.01em; }
        .rt-items > .rt-quotation:not(.rt-split) { display: grid; grid-template: 1fr / auto 1fr; align-items: center; }
        .rt-items > .rt-quotation:not(.rt-split) > blockquote { order: -1; grid-column: 1 / -1; align-self: start; }
        .rt-items > .rt-quotation .rt-icon figure { margin: 0; margin-inline-end: .8em; }
        .rt-items > .rt-quotation .rt-icon img { width: 2.6em; height: 2.6em; border-radius: 50%; object-fit: cover; }
        .rt-items > .rt-quotation > p { margin: 0; font-weight: 600; opacity: 1; }

        /* A price table: the price comes up to the name, and what is included is a list of ticks. */
        .rt-items > .rt-offer { display: flex; flex-direction: column; align-items: stretch; gap: .6rem; }
        .rt-offer > :is(.rt-items, ul) { order: 1; }
        .rt-offer > .rt-buttons { order: 2; margin-top: auto; }
        @media (min-width: 48rem) {
          .rt-items > .rt-offer > .rt-text { min-height: 7.5em; }
        }
        .landing > .rt-offer > .rt-items { display: grid; gap: .5rem 2rem; margin-top: 0; }
        .rt-offer .rt-media img { width: 100%; margin-bottom: .6rem; }
        .rt-items > .rt-section.rt-offer .rt-price p { margin: 0; color: var(--text); }
        .rt-offer > .rt-items { display: block; margin: 0; padding-top: .4rem; border-top: 1px solid var(--line); }
        .rt-offer > .rt-items > .rt-section { position: relative; margin-top: .9rem; padding: 0;
          padding-inline-start: 1.6em; border: 0; background: none; box-shadow: none; font-size: .9em; }
        .rt-offer > .rt-items > .rt-section::before { content: "✓"; position: absolute; inset-inline-start: 0;
          color: var(--link); font-weight: 700; line-height: 1.4; }
        .rt-offer > .rt-items :is(h3, h4, h5) { margin-block: .6em .15em; font-size: 1em; letter-spacing: 0; }
        .rt-offer > .rt-items > .rt-section > :first-child { margin-top: 0; font-size: 1.05em; }
        .rt-offer > .rt-items p { line-height: 1.45; }

        """
}
