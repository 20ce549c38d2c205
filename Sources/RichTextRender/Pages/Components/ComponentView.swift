import RichTextModel

/// Where a component stands on its page.
package struct ComponentPosition: Sendable {
    /// The level of its heading. Inside an embed's card it has none, and the heading is a bold title.
    package let level: Int?

    var deeper: ComponentPosition { ComponentPosition(level: level.map { min($0 + 1, 6) }) }
}

/// A component as a section: its heading, its texts, its picture and the components that it lists.
///
/// In HTML the classes tell a stylesheet what each piece is. docs/formats.md lists them.
package struct ComponentView: BlockView {
    package let body: ViewGroup

    /// The section for an entry that a field refers to.
    init(_ entry: Resource, at position: ComponentPosition, in context: ProviderContext) {
        body = ComponentLayout(of: entry, at: position, in: context).section(context.pages.component(of: entry))
    }

    /// The card for an embedded entry that holds more than a picture and texts. It is nil for any other.
    package init?(container entry: Resource, in context: ProviderContext) {
        guard entry.kind == .entry else { return nil }
        let component = context.pages.component(of: entry)
        let layout = ComponentLayout(of: entry, at: ComponentPosition(level: nil), in: context)
        guard context.pages.roles[entry].hasListedParts || layout.exceedsCard(component) else { return nil }
        let content = layout.section(component)
        body = component.isWrapper || content.isEmpty ? content : CardView { content }.body
    }
}

extension Resource {
    /// The class that a component's section has for its content type.
    package var typeClass: String? {
        contentType.map { "rt-is-" + String(decoding: $0.utf8.filter(\.isUnreserved), as: UTF8.self) }
    }
}

/// Turns the parts of one entry into views.
struct ComponentLayout {
    let entry: Resource
    let position: ComponentPosition
    let context: ProviderContext
    /// How many pages a list shows before it only counts the rest.
    var teaserLimit: Int

    init(of entry: Resource, at position: ComponentPosition, in context: ProviderContext) {
        self.entry = entry
        self.position = position
        self.context = context
        // A category that is embedded in each of its posts must not list them all each time.
        teaserLimit = position.level == nil ? 6 : 48
    }

    func section(_ component: Component) -> ViewGroup {
        if component.isButton { return views(of: component.parts, in: component, at: position) }
        if component.isWrapper { return wrapper(component) }
        if let line = statistic(component) { return ClassedView("rt-statistic") { TextView(line) }.body }
        if component.parts.isEmpty, component.kicker == nil, position.level ?? 3 > 2,
            let name = component.heading
        {
            return TextView([component.headingDestination?.link(name) ?? .text(name)]).body
        }

        if position.level == 2, component.heading == nil, component.parts.every(holdsSections) {
            return ViewGroup {
                for references in component.parts.compactMap(\.references) {
                    views(of: references, at: position)
                }
            }
        }
        let inner = component.heading == nil ? position : position.deeper
        let icons = component.parts.filter(isIcon)
        let parts = component.parts.filter { !isIcon($0) }
        let head = head(of: component, icons: icons)
        var classes = ["rt-section"] + traits(of: component)
        let pictures = parts.filter(isPicture)
        guard pictures.count == 1, parts.count > 1 || component.heading != nil else {
            let rest = views(of: parts, in: component, at: inner)
            return ClassedView(classes.joined(separator: " "), element: "section") {
                head
                rest
            }.body
        }

        // One picture stands beside the text, so it follows that whatever the order of the fields is.
        classes.append("rt-split")
        let others = parts.filter { !isPicture($0) }
        let text = others.prefix { !isItems($0) }
        return ClassedView(classes.joined(separator: " "), element: "section") {
            ClassedView("rt-text") {
                head
                views(of: Array(text), in: component, at: inner)
            }
            ClassedView("rt-media") { VerticalStack { views(of: pictures, in: component, at: inner) } }
            views(of: Array(others.dropFirst(text.count)), in: component, at: inner)
        }.body
    }

    /// The kicker follows the heading, where formats without a layout need it. A stylesheet can put it above.
    func head(of component: Component, icons: [Component.Part]) -> ViewGroup {
        let heading = ViewGroup {
            if let words = component.heading {
                let content = [component.headingDestination?.link(words) ?? .text(words)]
                if let level = position.level {
                    RichTextView([.heading(level: level, content)])
                } else {
                    TextView(content, role: .title)
                }
            }
        }
        guard component.kicker != nil || !icons.isEmpty else { return heading }
        return ClassedView("rt-head") {
            heading
            if let kicker = component.kicker { ClassedView("rt-kicker") { TextView(kicker, role: .caption) } }
            ClassedView("rt-icon") { views(of: icons, in: component, at: position) }
        }.body
    }

    private func traits(of component: Component) -> [String] {
        let styles = component.parts.compactMap { part -> String? in
            switch part.content {
            case .text(_, .quote): "rt-quotation"
            case .richText where part.role == .quote: "rt-quotation"
            case .text(_, .price): "rt-offer"
            default: nil
            }
        }
        let isQuestion = component.heading?.last.map("?؟？".contains) ?? false
        // Headings and paragraphs that are entries of their own read as one text.
        let hasOnlyText = component.parts.allSatisfy { $0.role == .text && $0.references == nil }
        let isProse =
            hasOnlyText && (component.heading == nil || component.parts.isEmpty) && component.kicker == nil
        return styles.uniqued() + (isQuestion ? ["rt-question"] : []) + (isProse ? ["rt-prose"] : [])
            + [entry.typeClass].compactMap(\.self)
    }

    /// A number with what it counts, as one line.
    private func statistic(_ component: Component) -> [RichTextNode]? {
        guard component.heading == nil, component.kicker == nil, component.parts.count == 2 else { return nil }
        switch (component.parts[0].content, component.parts[1].content) {
        case (.text(let number, .figure), .text(let label, .plain)),
            (.text(let label, .plain), .text(let number, .figure)):
            return [.text(number, marks: [.bold]), .text(" " + label)]
        default: return nil
        }
    }

    /// A picture whose entry gives it a text alternative or a caption.
    private func wrapper(_ component: Component) -> ViewGroup {
        let captions = component.parts.compactMap {
            if case .text(let words, _) = $0.content { words } else { nil }
        }
        guard var image = component.parts.lazy.compactMap(firstImage).first else {
            return views(of: component.parts, in: component, at: position)
        }
        image.description = component.alternative ?? image.description
        image.caption = captions.isEmpty ? nil : captions.joined(separator: " · ")
        return image.body
    }

    // MARK: What a part is

    private func firstImage(in part: Component.Part) -> ImageView? {
        guard case .assets(let links, _) = part.content, let asset = context.pages.resource(for: links[0])
        else { return nil }
        return ImageView(asset, in: context, isCaptioned: false)
    }

    private func onlyFile(in part: Component.Part) -> AssetFile? {
        guard case .assets(let links, _) = part.content, links.count == 1 else { return nil }
        return context.pages.resource(for: links[0])?.file
    }

    private func isIcon(_ part: Component.Part) -> Bool {
        guard case .assets(_, let isNamedSo) = part.content, let file = onlyFile(in: part),
            file.category == "image"
        else { return false }
        return isNamedSo || max(file.width ?? .max, file.height ?? .max) <= 256
    }

    private func isPicture(_ part: Component.Part) -> Bool {
        guard case .entries(let references) = part.content else {
            return onlyFile(in: part)?.category == "image"
        }
        return references.count == 1 && kind(of: references) == .pictures
    }

    /// Whether a part lists what could each be a section of the page, so that an entry of such parts only groups them.
    private func holdsSections(_ part: Component.Part) -> Bool {
        let pages = context.pages
        guard let targets = part.references?.sample.compactMap(pages.resource),
            targets.allSatisfy(pages.isComponent)
        else { return false }
        return Set(targets.map(\.contentType)).count > 1
            || targets.map(pages.component).contains { target in
                target.parts.contains { $0.references.map { kind(of: $0) == .sections } ?? false }
            }
    }

    private func isItems(_ part: Component.Part) -> Bool {
        switch part.content {
        case .columns, .sections: true
        case .entries(let references): kind(of: references) != .buttons
        default: false
        }
    }

    /// Whether the plain card, with its title, its texts and its first picture, would leave something out.
    func exceedsCard(_ component: Component) -> Bool {
        var pictureCount = 0
        for part in component.parts {
            switch part.content {
            case .columns, .sections: return true
            case .button(let label?, _): if !component.isButton, label != entry.title { return true }
            case .entries(let references):
                let holdsMore =
                    references.isList
                    || references.sample.compactMap(context.pages.resource).contains(
                        where: context.pages.isComponent)
                if holdsMore, !FieldName(part.field).ends(in: Vocabulary.byline) { return true }
            case .assets(let links, _):
                let files = links.prefix(8).compactMap(context.pages.resource).compactMap(\.file)
                if files.contains(where: { $0.category != "image" }) { return true }
                pictureCount += files.count
            default: break
            }
        }
        return pictureCount > 1 || (pictureCount == 1 && component.alternative != nil)
    }
}
