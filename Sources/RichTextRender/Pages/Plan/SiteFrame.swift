import RichTextModel

/// What a space itself keeps for the frame around its pages: a title, a menu and a footer.
package struct SiteFrame: Sendable {
    package struct MenuItem: Sendable {
        package let label: String
        /// The page or the file that it leads to.
        package var target: Resource?
        /// Where it leads if that is no entry, or one that has no address.
        package var address: String?
        package var children: [MenuItem] = []
    }

    package private(set) var title: String?
    package private(set) var menu: [MenuItem] = []
    /// The entries that are shown at the foot of every page.
    package private(set) var footer: [ResourceLink] = []
    /// The entry for the whole site that has the menu among its fields, so that the footer shows only the others.
    private var menuHolder: Resource?
    private let context: PageContext

    /// Of several menus or footers, those that the home page refers to come first.
    package init(of source: RichTextSource, home: Resource?, in context: PageContext) {
        self.context = context
        func published(_ role: TypeRole) -> [Resource] {
            let records = source.entries.filter { !$0.isWithheld && context.roles.role(of: $0.record) == role }
                .map(\.record)
            return records.map(\.id).uniqued().compactMap {
                context.resource(for: ResourceLink(.entry, id: $0))
            }
        }
        let all = published(.site)
        all.forEach(context.admit)
        let preferred =
            (home.map { [$0] } ?? []).flatMap(\.allLinks).map(\.id) + all.flatMap(\.allLinks).map(\.id)
        let ranked = all.sorted {
            preferred.firstIndex(of: $0.id) ?? .max < preferred.firstIndex(of: $1.id) ?? .max
        }

        let menus = ranked.map { (entry: $0, items: items(inMenu: $0)) }.filter { !$0.items.isEmpty }
        let main = menus.first { Self.isNamedAsMain($0.entry) } ?? menus.first
        menu = main?.items ?? []
        title = ranked.lazy.compactMap(siteTitle).first

        var types: Set<String?> = [main?.entry.contentType]
        let holdsOnlyMenu =
            main.map { FieldName($0.entry.contentType ?? "").has(anyOf: Vocabulary.menu) } ?? true
        if !holdsOnlyMenu {
            types = []
            menuHolder = main?.entry
        }
        footer = ranked.filter { types.insert($0.contentType).inserted }.map { ResourceLink($0) }
        if let main, holdsOnlyMenu {
            footer += ranked.filter { $0.contentType == main.entry.contentType && Self.isNamedAsFooter($0) }
                .prefix(1).map { ResourceLink($0) }
        }

        // Links that nothing holds are there for the site's code to list.
        let loose = published(.link).filter {
            context.roles.space.holder(ofType: $0.contentType ?? "") == nil
                && context.roles.space.facts.typeWithPlace(forType: $0.contentType ?? "") == nil
        }
        loose.forEach(context.admit)
        let areForMenu = loose.allSatisfy { FieldName($0.contentType ?? "").has(anyOf: Vocabulary.menu) }
        if menu.isEmpty, areForMenu {
            menu = loose.prefix(12).compactMap { item(for: $0, depth: 1) }
        } else {
            footer += loose.prefix(24).map { ResourceLink($0) }
        }
    }

    /// The footer's entries as views, without headings that would join the page's outline.
    package var footerView: ViewGroup {
        let position = ComponentPosition(level: nil)
        return ViewGroup {
            for link in footer where link.id != menuHolder?.id {
                ViewGroup(elements: [.component(link, position)])
            }
            if let entry = menuHolder {
                DeferredView { context in
                    var rest = context.pages.component(of: entry)
                    rest.parts.removeAll { FieldName($0.field).has(anyOf: Vocabulary.menu) }
                    return ComponentLayout(of: entry, at: position, in: context).section(rest)
                }
            }
        }
    }

    private func siteTitle(in entry: Resource) -> String? {
        let type = context.roles[entry]
        let named = type.fields.first { field in
            field.role != .hidden && field.name.words.first == "site" && field.name.ends(in: ["title", "name"])
        }
        if let text = named.flatMap({ entry[$0.id]?.string }) { return text }
        let isForWholeSite = FieldName(type.id).has(anyOf: ["site", "config", "settings", "global"])
        return isForWholeSite ? context.title(of: entry) : nil
    }

    // MARK: The menu

    private static func words(naming entry: Resource) -> Set<String> {
        let texts = entry.fields.compactMap(\.value.string).filter { $0.utf8.count < 60 }
        return Set((texts + [entry.contentType ?? ""]).flatMap { FieldName($0).words })
    }

    private static func isNamedAsFooter(_ entry: Resource) -> Bool { words(naming: entry).contains("footer") }

    private static func isNamedAsMain(_ entry: Resource) -> Bool {
        !words(naming: entry).isDisjoint(with: ["main", "primary", "header", "top"])
    }

    /// Empty for an entry that is no menu, and has no field that is one.
    private func items(inMenu entry: Resource) -> [MenuItem] {
        let isMenu = FieldName(entry.contentType ?? "").has(anyOf: Vocabulary.menu)
        guard !(isMenu && Self.isNamedAsFooter(entry)),
            !FieldName(entry.contentType ?? "").words.contains("footer")
        else { return [] }
        let parts = context.component(of: entry).parts.filter { part in
            let name = FieldName(part.field)
            return (isMenu || name.has(anyOf: Vocabulary.menu)) && !name.words.contains("footer")
        }
        // A single reference beside the lists is a logo or a call to action, which comes last.
        let lists = parts.filter { $0.references?.isList ?? false }
        return (lists + parts.filter { !($0.references?.isList ?? false) }).flatMap { items(in: $0, depth: 0) }
    }

    private func items(in part: Component.Part, depth: Int) -> [MenuItem] {
        if case .button(let label?, let destination) = part.content {
            return [item(label, leadingTo: destination)]
        }
        guard depth < 3, let references = part.references else { return [] }
        return references.links.prefix(48).compactMap(context.shownResource).flatMap { entry in
            item(for: entry, depth: depth + 1).map { [$0] }
                ?? context.component(of: entry).parts.flatMap { items(in: $0, depth: depth + 1) }
        }
    }

    /// Nil for an entry that has no label, and so only groups others.
    private func item(for entry: Resource, depth: Int) -> MenuItem? {
        guard !context.isTeaser(entry) else {
            return PlannedPage(of: entry, in: context).title.map { MenuItem(label: $0, target: entry) }
        }
        let component = context.component(of: entry)
        let button = component.parts.lazy.compactMap {
            part -> (label: String?, destination: Component.Destination)? in
            if case .button(let label, let destination) = part.content { (label, destination) } else { nil }
        }.first
        let text = component.parts.lazy.compactMap {
            if case .text(let text, .plain) = $0.content { text } else { nil }
        }.first
        let children = component.parts.filter { $0.references != nil }.flatMap { items(in: $0, depth: depth) }
        let destination = component.headingDestination ?? button?.destination
        guard
            destination != nil || !children.isEmpty || context.roles[entry].role == .link
                || component.parts.isEmpty
        else { return nil }

        var item = destination.map { self.item("", leadingTo: $0) } ?? MenuItem(label: "")
        let targetTitle = item.target.flatMap { PlannedPage(of: $0, in: context).title }
        guard let label = component.heading ?? button?.label ?? text ?? targetTitle else { return nil }
        item = MenuItem(label: label, target: item.target, address: item.address, children: children)
        return item
    }

    private func item(_ label: String, leadingTo destination: Component.Destination) -> MenuItem {
        switch destination {
        case .target(let link): MenuItem(label: label, target: context.shownResource(for: link))
        case .address(let address):
            MenuItem(
                label: label, target: context.roles.page(at: address).flatMap(context.shownResource),
                address: address)
        }
    }
}
