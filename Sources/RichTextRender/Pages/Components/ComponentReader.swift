import RichTextModel

/// Turns the values of an entry's fields into the parts of a component, by their roles.
struct ComponentReader {
    struct Field {
        let roles: TypeRoles.Field
        let value: JSONValue
        /// The value, if it is a text or a number with something in it.
        let text: String?

        var id: String { roles.id }
        var name: FieldName { roles.name }
        var role: FieldRole { roles.role }
    }

    let entry: Resource
    let context: PageContext
    /// The fields that have a value and show, in their order.
    private let fields: [Field]

    /// On the entry's own page, its title and its facts are no parts. Neither is `body`, which the page writes itself.
    init(_ entry: Resource, in context: PageContext, isOwnPage: Bool = false, besides body: String? = nil) {
        self.entry = entry
        self.context = context
        let facts: Set<FieldRole> = isOwnPage ? [.title, .summary, .date, .byline] : []
        let unshown = facts.union([.hidden, .head, .slug, .tags])
        fields = context.roles[entry].fields.compactMap { field in
            guard !unshown.contains(field.role), field.id != body, let value = entry[field.id], !value.isNull
            else { return nil }
            // The page's own address, where editors keep one.
            guard !(isOwnPage && field.id == "url" && field.role == .link) else { return nil }
            return Field(
                roles: field, value: value, text: value.text.map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 })
        }
    }

    func component() -> Component { component(of: fields) }

    private func component(of fields: [Field]) -> Component {
        var component = Component()
        var unused = fields
        func takeText(_ role: FieldRole) -> String? {
            unused.firstIndex { $0.role == role && $0.text != nil }.flatMap { unused.remove(at: $0).text }
        }

        var contents: [String: Component.Content] = [:]
        if let (first, columns) = takeColumns(from: &unused) { contents[first] = .columns(columns) }
        let title = takeText(.title)
        component.heading = takeText(.heading) ?? title
        component.kicker = takeText(.kicker)
        component.alternative = takeText(.alt)
        contents.merge(takeButtons(from: &unused, for: &component)) { $1 }
        for field in unused { contents[field.id] = content(of: field) }
        component.parts = fields.compactMap { field in
            contents[field.id].map { Component.Part(field: field.id, role: field.role, content: $0) }
        }
        return component
    }

    /// The groups of numbered fields, and the id of their first field.
    private func takeColumns(from fields: inout [Field]) -> (first: String, columns: [Component])? {
        let numbers = fields.compactMap(\.name.number).uniqued()
        guard numbers.count > 1 else { return nil }
        let byNumber = Dictionary(grouping: fields, by: \.name.number)
        let groups = numbers.compactMap { byNumber[$0] }
        guard groups.contains(where: { $0.count > 1 }) else { return nil }
        let columns = groups.map(component)
        guard !columns.allSatisfy(\.isButton) else { return nil }
        fields.removeAll { $0.name.number != nil }
        return (groups[0][0].id, columns)
    }

    private func content(of field: Field) -> Component.Content? {
        if field.value.isDocument { return .richText(field.value) }
        if field.id == StudioPage.treeField { return .sections(StudioPage(entry, in: context).sections) }
        if let references = References(field.value) {
            guard references.sample.first?.kind == .asset else { return .entries(references) }
            return .assets(Array(references.links), isIcon: field.role == .icon)
        }
        if let text = field.text { return content(ofText: text, in: field) }
        let blocks = field.value.documentsInside.flatMap(\.content)
        if !blocks.isEmpty { return .richText(JSONValue(RichTextDocument(blocks))) }
        let items = (field.value.listElements ?? []).compactMap(\.string)
        return items.isEmpty ? nil : .list(items)
    }

    private func content(ofText text: String, in field: Field) -> Component.Content? {
        let date = field.value.string.flatMap(Timestamp.init(_:))?.date
        switch field.role {
        case .picture, .icon: return .assets([ResourceLink(.picture(url: text))], isIcon: field.role == .icon)
        case .code:
            let language = entry["language"]?.string ?? (BuiltInHighlighter.knows(field.id) ? field.id : nil)
            return .code(field.value.string ?? text, language: language)
        case .detail: return .text("\(field.id.humanized): \(date ?? text)", .plain)
        case .caption, .date: return .text(date ?? text, .caption)
        case .price: return .text(text, .price)
        case .figure: return .text(text, .figure)
        case .alt, .link: return nil
        default:
            if let document = context.markup(in: field.roles, text) { return .richText(JSONValue(document)) }
            return .text(text, field.role == .quote ? .quote : .plain)
        }
    }
}
