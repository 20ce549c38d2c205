import RichTextModel

extension RenderContext<TerminalTarget> {
    /// Records a box around what `content` writes. Text outside any text box becomes a paragraph.
    public mutating func box(_ box: TerminalBox, _ content: (inout Self) throws -> Void = { _ in }) {
        target.recorder.localeDirection = environment.localeDirection
        guard !box.kind.holdsText else {
            target.recorder.beginText(box.kind)
            attempt(content)
            return target.recorder.endText()
        }
        target.recorder.open(box.kind)
        attempt(content)
        target.recorder.close()
    }

    /// Applies a style, on top of the current one, to what `content` writes.
    public mutating func styled(_ style: TerminalStyle, _ content: (inout Self) throws -> Void) {
        let outer = target.recorder.style
        target.recorder.style = outer.applying(style)
        attempt(content)
        target.recorder.style = outer
    }

    /// Applies a style in the same way, and gives its colour to borders and quote bars too.
    package mutating func accented(_ style: TerminalStyle, _ content: (inout Self) throws -> Void) {
        let outer = target.recorder.accent
        target.recorder.accent = style.foreground ?? outer
        styled(style, content)
        target.recorder.accent = outer
    }

    /// Has what `content` writes ordered by itself: from left to right if it is code, else by its first letter.
    mutating func isolated(asCode isCode: Bool, _ content: (inout Self) throws -> Void) {
        let wasInCode = target.recorder.isInCode
        let isolate = target.recorder.beginIsolate(isCode ? .lri : .fsi)
        target.recorder.isInCode = wasInCode || isCode
        attempt(content)
        target.recorder.isInCode = wasInCode
        target.recorder.endIsolate(isolate)
    }

    /// Puts delimiters around what `content` writes, inside any white space at its edges.
    public mutating func delimited(by opener: String, _ closer: String, _ content: (inout Self) throws -> Void)
    {
        target.recorder.openDelimiter(opener)
        attempt(content)
        target.recorder.closeDelimiter(closer, openedBy: opener)
    }

    /// Links what `content` writes: with OSC 8 where there is colour, and with a numbered note otherwise.
    ///
    /// An address that isn't allowed leaves the words alone.
    public mutating func link(to uri: String, _ content: (inout Self) throws -> Void) {
        guard let address = address(uri) else { return attempt(content) }
        let start = target.recorder.textLength
        let outer = target.recorder.beginLink(to: address)
        styled(target.theme.styles.link, content)
        target.recorder.link = outer
        if !target.showsLinks(to: address) { target.addNote(for: address, unlessShownFrom: start) }
    }

    /// Records a view that draws itself.
    public mutating func draw(_ view: any TerminalView) { target.recorder.add(view) }

    /// Records a title that opens to show what `content` writes. Outside the viewer it is always open.
    public mutating func disclosure(like view: DisclosureView, _ content: (inout Self) throws -> Void) {
        let key = target.uniqueKey("\(environment.embeds.last?.id ?? "")/\(view.key)")
        box(TerminalBox(.disclosure(key: key, isOpen: view.isOpen))) { context in
            context.box(.label) { context in
                let outer =
                    context.target.isInteractive
                    ? context.target.recorder.beginLink(to: TerminalPage.disclosureScheme + key)
                    : context.target.recorder.link
                context.styled(context.target.theme.styles.cardTitle) {
                    $0.render(.text(view.title.trimmed.isEmpty ? "…" : view.title))
                }
                context.target.recorder.link = outer
            }
            context.attempt(content)
        }
    }
}
