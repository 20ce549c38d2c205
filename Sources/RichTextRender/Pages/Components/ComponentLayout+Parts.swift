import RichTextModel

// The view of each kind of part.

extension ComponentLayout {
    /// What a list of entries holds, which decides how it is laid out.
    enum ListKind: String {
        case buttons = "rt-buttons"
        case pictures = "rt-gallery"
        case pages = "rt-teasers"
        case sections = "rt-items"
    }

    /// `position` is that of what the parts hold: their components, and the headings in their rich text.
    func views(of parts: [Component.Part], in component: Component, at position: ComponentPosition) -> ViewGroup
    {
        var elements: [ViewGroup.Element] = []
        var buttons: [ViewGroup.Element] = []
        func endRow() {
            let row = ViewGroup(elements: exchange(&buttons, with: []))
            elements += ClassedView(ListKind.buttons.rawValue) { row }.body.elements
        }
        for (index, part) in parts.enumerated() {
            guard !isRepeated(part, by: parts.dropFirst(index + 1).first) else {
                context.noteShown(part.field, of: entry)
                continue
            }
            let view = view(of: part, in: component, at: position)
            if isButtons(part), !component.isButton {
                buttons += view.elements
            } else {
                endRow()
                elements += view.elements
            }
        }
        endRow()
        return ViewGroup(elements: elements)
    }

    /// Editors often copy a short description to the start of the long one that follows it.
    private func isRepeated(_ part: Component.Part, by following: Component.Part?) -> Bool {
        guard case .richText(let short) = part.content, short.byteCount < 2_000,
            case .richText(let long)? = following?.content,
            let blocks = short.document?.content, blocks.count == 1, Structure.isParagraph(blocks[0]),
            blocks[0].content.every(Structure.isText), case let words = blocks.plainText.trimmed,
            words.count > 15
        else { return false }
        return (long.storedDocument?.opening ?? long.document)?.content.first?.plainText.hasPrefix(words)
            ?? false
    }

    private func isButtons(_ part: Component.Part) -> Bool {
        switch part.content {
        case .button: true
        case .entries(let references): kind(of: references) == .buttons
        default: false
        }
    }

    func kind(of references: References) -> ListKind {
        let pages = context.pages
        let targets = references.sample.prefix(2).compactMap(pages.resource)
        if targets.allSatisfy(pages.isTeaser) { return .pages }
        guard !targets.contains(where: pages.isTeaser) else { return .sections }
        let components = targets.map(pages.component)
        return components.allSatisfy(\.isButton)
            ? .buttons : components.allSatisfy(\.isWrapper) ? .pictures : .sections
    }

    private func view(of part: Component.Part, in component: Component, at position: ComponentPosition)
        -> ViewGroup
    {
        switch part.content {
        case .text(let text, let style): return view(of: text, style: style)
        case .list(let items): return RichTextView([.list(items: items.map { [.paragraph([.text($0)])] })]).body
        case .code(let code, let language): return CodeView(code, language: language).body
        case .richText(let value):
            context.noteShown(part.field, of: entry)
            let document = value.document ?? RichTextDocument()
            return RichTextView(position.level.map(document.withHeadings(atOrBelow:)) ?? document).body
        case .assets(let links, _): return view(of: links, in: component)
        case .button(let label, let destination): return button(label, to: destination)
        case .columns(let columns):
            let layout = ComponentLayout(of: entry, at: position, in: context)
            return ClassedView(ListKind.sections.rawValue) { for column in columns { layout.section(column) } }
                .body
        case .sections(let sections):
            let layout = ComponentLayout(of: entry, at: position, in: context)
            return ViewGroup { for section in sections { layout.section(section) } }
        case .entries(let references):
            let views = views(of: references, at: position)
            let kind = kind(of: references)
            // The sections of a page follow one another, and only those inside a section form a grid.
            let needsNoFrame = kind == .buttons || (kind != .pages && (references.count == 1 || isPageLevel))
            guard needsNoFrame else { return ClassedView(kind.rawValue) { views }.body }
            guard isPageLevel, kind != .buttons, references.count > 2, areSmall(references) else {
                return views
            }
            return grid(of: references, at: position)
        }
    }

    /// A section that is nothing but a grid of entries.
    func grid(of references: References, at position: ComponentPosition) -> ViewGroup {
        ClassedView("rt-section", element: "section") {
            ClassedView(kind(of: references).rawValue) { views(of: references, at: position) }
        }.body
    }

    /// Whether a list holds only items such as numbers or logos, which are too slight for a section each.
    private func areSmall(_ references: References) -> Bool {
        let pages = context.pages
        let targets = references.sample.compactMap(pages.resource)
        return Set(targets.map(\.contentType)).count == 1
            && targets.map(pages.component).allSatisfy { component in
                let isLogo = component.isWrapper && component.parts.count == 1
                let isShort = component.parts.allSatisfy { part in
                    if case .text(let text, _) = part.content {
                        text.utf8.count <= 60
                    } else {
                        part.role == .icon
                    }
                }
                return isLogo || isShort
            }
    }

    private var isPageLevel: Bool { context.environment.embeds.isEmpty }

    private func view(of text: String, style: Component.TextStyle) -> ViewGroup {
        let paragraphs = text.split(separator: "\n\n").map {
            RichTextNode.paragraph([.text(String($0).trimmed)])
        }
        return ViewGroup {
            switch style {
            case .plain: RichTextView(paragraphs)
            case .quote: RichTextView([.blockquote(paragraphs)])
            case .caption: TextView(text, role: .caption)
            case .price: ClassedView("rt-price") { TextView(text, role: .title) }
            case .figure: ClassedView("rt-figure") { TextView(text, role: .title) }
            }
        }
    }

    private func view(of assets: [ResourceLink], in component: Component) -> ViewGroup {
        let found = assets.compactMap(context.component)
        func view(of asset: Resource) -> ViewGroup {
            guard var image = ImageView(asset, in: context, isCaptioned: found.count > 1) else {
                return ResourceView(asset, in: context).body
            }
            if found.count == 1 { image.description = component.description(of: asset) ?? image.description }
            return image.body
        }
        let views = ViewGroup { for asset in found { view(of: asset) } }
        let isGallery = found.count > 1 && found.allSatisfy { $0.file?.category == "image" }
        return isGallery ? ClassedView(ListKind.pictures.rawValue) { views }.body : views
    }

    private func button(_ label: String?, to destination: Component.Destination) -> ViewGroup {
        var words = label
        var destination = destination
        // An address such as `/prices` leads to the page that has this slug, wherever the output puts that.
        if case .address(let address) = destination, let link = context.pages.roles.page(at: address),
            let page = context.pages.resource(for: link), context.address(for: page) != nil
        {
            destination = .target(link)
        }
        if case .target(let link) = destination {
            // A button that leads to nothing is better left out.
            guard let target = context.component(for: link) else { return ViewGroup() }
            words = label ?? context.title(of: target)
        }
        return ClassedView("rt-button") { TextView([destination.link(words ?? "")]) }.body
    }

    func views(of references: References, at position: ComponentPosition) -> ViewGroup {
        let pages = context.pages
        var elements: [ViewGroup.Element] = []
        var teaserCount = 0
        var leftOutCount = 0
        for link in references.links {
            let target = pages.resource(for: link)
            if let target, [.head, .hidden, .site].contains(pages.roles.role(of: target)) { continue }
            if let target, pages.isTeaser(target) {
                // Where all so far were pages, the rest of a long list needn't be looked at.
                if teaserCount == teaserLimit, elements.count == teaserCount {
                    leftOutCount = references.count - teaserCount
                    break
                }
                teaserCount += 1
                if teaserCount > teaserLimit {
                    leftOutCount += 1
                    continue
                }
            }
            elements.append(.component(link, position))
        }
        if leftOutCount > 0 { elements.append(.text(TextView("… +\(leftOutCount)", role: .caption))) }
        return ViewGroup(elements: elements)
    }
}

extension RichTextDocument {
    /// The document with all its headings moved down as far as it takes for none to be above `level`.
    fileprivate func withHeadings(atOrBelow level: Int) -> RichTextDocument {
        guard let highest = headings.map(\.level).min(), highest < level else { return self }
        return rewritten { node in
            guard case .heading(let heading) = node else { return [node] }
            return [
                .heading(
                    HeadingNode(
                        level: min(heading.level + level - highest, 6), heading.content, data: heading.data))
            ]
        }
    }
}
