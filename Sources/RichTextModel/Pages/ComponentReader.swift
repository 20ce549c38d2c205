/// Guesses what each of an entry's fields is for, from its name and its value.
struct ComponentReader {
    struct Field {
        let id: String
        let name: FieldName
        let value: JSONValue
        /// The value, if it is a text with something in it.
        let text: String?
        let references: References?

        init(id: String, value: JSONValue) {
            self.id = id
            self.value = value
            name = FieldName(id)
            text = value.string.map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 }
            references = References(value)
        }
    }

    let entry: Resource
    let context: PageContext
    let model: ContentType?
    private let rules: PageRules.TypeRules?

    /// Whether the configuration lists the fields, so that none is left out by a guess.
    var isConfigured: Bool { rules?.parts != nil }

    init(_ entry: Resource, in context: PageContext) {
        self.context = context
        model = context.model(of: entry)
        rules = context.rules[entry]
        self.entry = context.withDocuments(entry)
    }

    /// Editors see the order of the content model. An entry's own is the same, unless a tool has sorted its keys.
    private var orderedFields: [JSONObject.Element] {
        guard let model, !model.fields.isEmpty else { return Array(entry.fields) }
        let defined = model.fields.compactMap { field in entry[field.id].map { (key: field.id, value: $0) } }
        guard defined.count < entry.fields.count else { return defined }
        return defined + entry.fields.filter { model[$0.key] == nil }
    }

    /// The fields that may be shown, in their order.
    var fields: [Field] {
        guard let parts = rules?.parts else {
            let bookkeeping = entry.bookkeepingFields
            let all = orderedFields.filter { !bookkeeping.contains($0.key) }.map {
                Field(id: $0.key, value: $0.value)
            }
            return all.filter { $0.id == rules?.title || $0.id == rules?.body || !isHidden($0) }
        }
        let ids = ([rules?.title].compactMap(\.self) + parts).uniqued()
        return ids.compactMap { id in
            (entry[id] ?? entry[id + "Collection"]).map { Field(id: id, value: $0) }
        }
    }

    private func isHidden(_ field: Field) -> Bool {
        if field.name.isMachinery || field.value.isNull { return true }
        if field.value.isDocument { return field.id.isInternalName }
        guard let text = field.value.string else {
            return field.name.isSurrounding && !(field.references?.areBlocks ?? false)
        }
        if field.id.isInternalName { return true }
        if address(in: field) != nil || field.name.isAlternative { return false }
        // A value that editors choose from a list switches something.
        let choices = model?[field.id]?.validations("in") ?? []
        return field.name.isSetting || field.id.isSetting(withValue: text)
            || (!choices.isEmpty && !field.name.isProse)
    }

    /// `takesHeading` chooses the fields that may be the heading.
    func component(of fields: [Field], takesHeading: (Field) -> Bool = { _ in true }) -> Component {
        var component = Component()
        var unused = fields
        func take(where isWanted: (Field) -> Bool) -> Field? {
            unused.firstIndex(where: isWanted).map { unused.remove(at: $0) }
        }

        var contents: [String: Component.Content] = [:]
        if let (first, columns) = takeColumns(from: &unused) { contents[first] = .columns(columns) }
        if !isConfigured, let name = editorsName(among: unused) { _ = take { $0.id == name } }
        let heading = headingField(among: unused.filter(takesHeading))
        component.heading = take { $0.id == heading?.id }?.value.text?.trimmed
        component.kicker = take { $0.name.isKicker && $0.text != nil }?.text
        if unused.contains(where: { assets(in: $0) != nil }) {
            component.alternative = take { $0.name.isAlternative && $0.text != nil }?.text
        }
        contents.merge(takeButtons(from: &unused, for: &component)) { $1 }
        for field in unused { contents[field.id] = content(of: field, among: fields) }

        component.parts = fields.compactMap { field in
            contents[field.id].map { Component.Part(field: field.id, content: $0) }
        }
        return component
    }

    // MARK: Headings

    private func headingField(among fields: [Field]) -> Field? {
        if let named = fields.first(where: { $0.id == rules?.title && $0.value.text != nil }) { return named }
        let ranked = fields.compactMap { field -> (field: Field, rank: Int)? in
            guard let text = field.text, text.isShortText, let rank = field.name.rankAsHeading else {
                return nil
            }
            // A person's `title` is their job.
            let isPersonsName =
                field.name.last == "name" && isPerson && !fields.contains { $0.name.last == "quote" }
            return (field, isPersonsName ? -1 : rank)
        }
        let best = ranked.min { $0.rank < $1.rank }?.field
        // The name beside a quotation says who spoke.
        return best?.name.last == "name" && fields.contains { $0.name.last == "quote" } ? nil : best
    }

    private var isPerson: Bool { FieldName(entry.contentType ?? "").isPerson || entry["avatar"] != nil }

    /// A `name` or a `title` by which editors find the entry, where visitors get another heading or none.
    private func editorsName(among fields: [Field]) -> String? {
        let texts = fields.filter { $0.text != nil && $0.id != rules?.title }
        func hasHeading(betterThan field: Field) -> Bool {
            let rank = field.name.rankAsHeading ?? 0
            return texts.contains { $0.name.rankAsHeading.map { $0 < rank } ?? false }
        }
        if let name = texts.first(where: { $0.name.words == ["name"] }) {
            if hasHeading(betterThan: name) && !isPerson || repeatsType(name.text ?? "") { return name.id }
        }
        return texts.first { $0.id == model?.displayField && $0.id == "title" && hasHeading(betterThan: $0) }?
            .id
    }

    /// Whether a name says only what the entry is, as "Logo list" does in a `homepageLogoList`.
    private func repeatsType(_ name: String) -> Bool {
        let words = FieldName(name).words
        let type = FieldName(entry.contentType ?? "").words
        return name.isPlainASCII && !words.isEmpty && words.allSatisfy(type.contains)
    }

    // MARK: Columns

    /// The groups of numbered fields, and the id of their first field.
    private func takeColumns(from fields: inout [Field]) -> (first: String, columns: [Component])? {
        guard fields.contains(where: { $0.name.number != nil }) else { return nil }
        let numbers = fields.compactMap(\.name.number).uniqued()
        let groups = numbers.map { number in fields.filter { $0.name.number == number } }
        guard groups.count > 1, groups.contains(where: { $0.count > 1 }) else { return nil }
        let columns = groups.map { component(of: $0) }
        guard !columns.allSatisfy(\.isButton) else { return nil }
        fields.removeAll { $0.name.number != nil }
        return (groups[0][0].id, columns)
    }

    // MARK: Other fields

    func assets(in field: Field) -> [ResourceLink]? {
        if field.name.isPicture, let address = field.text, address.isLinkAddress {
            return [ResourceLink(.picture(url: address))]
        }
        guard let references = field.references, references.sample.first?.kind == .asset else { return nil }
        return Array(references.links)
    }

    private func content(of field: Field, among others: [Field]) -> Component.Content? {
        if field.value.isDocument { return .richText(field.value) }
        if let assets = assets(in: field) { return .assets(assets, isIcon: field.name.isIcon) }
        if let references = field.references { return .entries(references) }
        if field.id == "code", let code = field.value.string {
            return .code(code, language: entry["language"]?.string)
        }
        if let text = field.value.text?.trimmed, !text.isEmpty {
            return content(ofText: text, in: field, among: others)
        }

        let blocks = field.value.documentsInside.flatMap(\.content)
        if !blocks.isEmpty { return .richText(JSONValue(RichTextDocument(blocks))) }
        let items = (field.value.listElements ?? []).compactMap(\.string)
        let isSetting = field.name.isSetting || field.id.isSetting(withValue: items.first ?? "")
        return items.isEmpty || (isSetting && !isConfigured) ? nil : .list(items)
    }

    private func content(ofText text: String, in field: Field, among others: [Field]) -> Component.Content? {
        let isString = field.value.string != nil
        if isString, let date = Timestamp(text) { return .text(date.date, .caption) }
        let isKeyword = !isString || !text.readsAsWords
        if isKeyword, !field.name.isProse || field.value.bool != nil {
            return isConfigured ? .text(isString ? text : "\(field.id.humanized): \(text)", .plain) : nil
        }
        let isBesideQuote = others.contains { $0.name.last == "quote" }
        switch field.name.last {
        case "quote": return .text(text, .quote)
        case "price": return .text(text, .price)
        case "value" where text.utf8.count <= 16, "stat" where text.utf8.count <= 16:
            return .text(text, .figure)
        case "caption", "credit", "credits", "attribution": return .text(text, .caption)
        case "source" where isBesideQuote, "name" where isBesideQuote, "author" where isBesideQuote:
            return .text(text, .caption)
        default: return .text(isString ? text : "\(field.id.humanized): \(text)", .plain)
        }
    }
}

extension JSONValue {
    /// The rich text that a field of JSON holds at any depth.
    fileprivate var documentsInside: [RichTextDocument] {
        if let document { return [document] }
        return (array ?? plainObject?.map(\.value) ?? []).flatMap(\.documentsInside)
    }
}
