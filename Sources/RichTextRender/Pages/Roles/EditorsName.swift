import RichTextModel

/// Tells whether a display field, or a `name`, is only what editors find an entry by.
struct EditorsName {
    private let field: FieldSurvey
    private let type: TypeSurvey
    /// The type's other texts for visitors.
    private let siblings: [FieldSurvey]

    init(_ field: FieldSurvey, of type: TypeSurvey) {
        self.field = field
        self.type = type
        siblings = type.shownFields.filter { $0.id != field.id && $0.shape == .text && $0.role == .text }
    }

    /// Nil where visitors may read the field. A page needs a title, so it takes more to hide that.
    func reasonToHide(as role: TypeRole, in space: SpaceSurvey) -> String? {
        if field.name.words == ["name"], field.isDisplay, siblings.contains(where: { $0.id == "label" }) {
            return "another field is the label for visitors"
        }
        guard role != .page else {
            let hasTitle = field.name.words == ["name"] && headings.contains { $0.id == "title" }
            let hasTranslatedTitle = isUntranslated && headings.contains { $0.definition?.isLocalized ?? false }
            return hasTitle || hasTranslatedTitle ? "another field is the title for visitors" : nil
        }
        if let reason = habit ?? peculiarity { return reason }
        return role != .site && followsConvention(of: space, as: role)
            ? "the space names its entries so for editors" : nil
    }

    private var headings: [FieldSurvey] { siblings.filter { $0.name.rankAsHeading != nil && $0.isShortText } }

    /// Whether the content model makes it the display field.
    private var isDeclared: Bool { field.isDisplay && type.model != nil }

    /// A heading is for visitors, whatever it says.
    private var isNamedAsHeading: Bool { field.name.ends(in: ["headline", "heading", "question"]) }

    private var isUntranslated: Bool {
        let others = type.shownFields.filter { $0.shape == .text || $0.shape == .richText }
        return isDeclared && field.definition?.isLocalized == false
            && others.contains { $0.definition?.isLocalized ?? false }
    }

    private func mostValues(_ test: (String) -> Bool) -> Bool {
        field.texts.count(where: test) * 2 > field.texts.count
    }

    // MARK: Signs

    /// A sign that those who made the model would show in its other types too.
    private var habit: String? {
        guard field.role == .text, field.isShortText, !field.texts.isEmpty, !type.isPerson else { return nil }
        if isUntranslated { return "it isn't localised, though the type's other texts are" }
        guard let rank = field.name.rankAsHeading else { return nil }
        if headings.contains(where: { $0.name.rankAsHeading ?? .max < rank }) {
            return "another field is the heading for visitors"
        }

        let separators = [" > ", " - ", " – ", " / ", " | ", ": ", "_"]
        let arePaths = mostValues { text in separators.contains(where: text.includes) || text.hasPrefix("[") }
        // One title with a dash in it may be chance.
        let isSure = field.texts.count > 1 || field.texts[0].includes(" > ")
        return isDeclared && !isNamedAsHeading && arePaths && isSure
            ? "its values say where the entry is used, as in \"Home > Hero\"" : nil
    }

    /// A sign that holds only for a type like this one.
    private var peculiarity: String? {
        guard !isNamedAsHeading, !type.isPerson else { return nil }
        let hasOwnLabel = field.name.rankAsHeading == nil || siblings.contains { $0.id == "label" }
        if isDeclared, type.has(.code), hasOwnLabel { return "it only names the entry's code" }
        guard field.name.rankAsHeading != nil else { return nil }
        if isDeclared || field.name.last == "name", mostValues(saysType) {
            return "its values say what the entry is"
        }
        guard isDeclared else { return nil }

        let others = type.shownFields.filter { $0.id != field.id }
        let holdsOnlyOthers =
            !others.isEmpty && others.allSatisfy { $0.shape == .entries || $0.shape == .assets }
        if holdsOnlyOthers,
            mostValues({ FieldName($0).words.contains(type.name.last) || $0.first?.isLowercase ?? false })
        {
            return "the entry only holds others, and its values say what it is"
        }
        let isWrapper = type.has(.picture) && type.has(.alt) && !type.hasBody && type.references.isEmpty
        return isWrapper ? "the entry only wraps a picture" : nil
    }

    /// "Our services" is a fine title for a section of services, but as its name it is a description.
    private func saysType(_ text: String) -> Bool {
        let typeWords = type.name.words + FieldName(type.model?.name ?? "").words
        let words = FieldName(text).words
        let telling = field.name.last == "name" ? words.suffix(1) : words[...]
        return text.isPlainASCII && !words.isEmpty && telling.allSatisfy(typeWords.contains)
    }

    /// Whether the field is for editors whatever the other types do.
    var isEvident: Bool { field.role == .hidden || habit != nil }

    /// Most spaces have one convention for all their components.
    private func followsConvention(of space: SpaceSurvey, as role: TypeRole) -> Bool {
        // Where nothing else could be read, it has to be for visitors.
        let hasMore = type.shownFields.contains { $0.id != field.id && $0.role != .link }
        guard isDeclared, hasMore, !type.isPerson, !isNamedAsHeading else { return false }

        let alike = space.facts.displayFields[field.id] ?? SpaceFacts.Tally()
        guard alike.count * 2 >= space.facts.componentCount else { return false }
        if alike.forEditors >= 2, alike.forEditors * 3 >= alike.count { return true }
        // Sections of all kinds can have a title for visitors, but hardly a name.
        let couldBeRead =
            field.id == "title" || field.name.ends(in: Vocabulary.body)
            || field.definition?.isLocalized ?? false
        return role == .component && alike.count >= 4 && !couldBeRead
    }
}
