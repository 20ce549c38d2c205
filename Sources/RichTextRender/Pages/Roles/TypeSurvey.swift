import RichTextModel

/// What the content model and some of its entries show about a content type. Roles are guessed from this.
struct TypeSurvey: Sendable {
    /// The field of an entry that Ninetailed replaces, within a sentence, by something that it knows of the visitor.
    static let mergeTagFallback: String = "nt_fallback"

    let id: String
    let name: FieldName
    let model: ContentType?
    /// Some entries, which stand for the rest. It is empty for a type that has none.
    let sample: [Resource]
    /// How many published entries there are.
    let count: Int
    /// In the order in which editors see them, each with the guess that the field allows by itself.
    private(set) var fields: [FieldSurvey] = []

    init(id: String, model: ContentType?, sample: [Resource], count: Int) {
        self.id = id
        self.model = model
        self.sample = sample
        self.count = count
        name = FieldName(id)

        // An entry's own order is that of the model, unless a tool has sorted its keys.
        let ids = ((model?.fields.map(\.id) ?? []) + sample.flatMap { $0.fields.map(\.key) }).uniqued()
        let display = model?.displayField ?? sample.first?.titleField
        let surveyed = ids.map { id in
            FieldSurvey(
                id: id, definition: model?[id], values: sample.compactMap { $0[id] }, isDisplay: id == display)
        }
        fields = surveyed
        let guesser = FieldGuesser(type: self)
        for index in fields.indices { fields[index].guess = guesser.guess(for: surveyed[index]) }
    }

    /// The fields that have values, and that visitors may see.
    var shownFields: [FieldSurvey] {
        fields.filter { !$0.values.isEmpty && ![.hidden, .head].contains($0.role) }
    }

    func has(_ role: FieldRole) -> Bool { shownFields.contains { $0.role == role } }

    var references: [FieldSurvey] { shownFields.filter { $0.shape == .entries } }

    /// Whether it has rich text or a long text to read.
    var hasBody: Bool { shownFields.contains(where: \.isLong) }

    var isNamedAsMenu: Bool { name.has(anyOf: Vocabulary.menu) }
    var isNamedAsFrame: Bool { isNamedAsMenu || name.has(anyOf: Vocabulary.frame) }
}

/// The same for one field.
struct FieldSurvey: Sendable {
    /// What the values are. Those of a list count singly.
    enum Shape: Sendable { case richText, text, number, date, boolean, assets, entries, other }

    let id: String
    let name: FieldName
    let definition: ContentType.Field?
    let values: [JSONValue]
    /// The values that are texts with something in them.
    let texts: [String]
    let shape: Shape
    let isList: Bool
    /// Whether editors find the entry by it.
    let isDisplay: Bool
    var guess: Decision<FieldRole> = Decision(.hidden, "")

    var role: FieldRole { guess.role }

    init(id: String, definition: ContentType.Field?, values: [JSONValue], isDisplay: Bool) {
        self.id = id
        self.definition = definition
        self.isDisplay = isDisplay
        name = FieldName(id)
        let values = values.filter { !$0.isNull && $0.string?.trimmed != "" && $0.array?.isEmpty != true }
        self.values = values
        texts = values.flatMap { $0.array?.prefix(8) ?? [$0] }.compactMap(\.string).map(\.trimmed)
        isList = definition?.items != nil || values.contains { References($0)?.isList ?? ($0.array != nil) }
        shape = Self.shape(of: values, texts: texts) ?? definition.map(Self.shape) ?? .other
    }

    private static func shape(of values: [JSONValue], texts: [String]) -> Shape? {
        if values.contains(where: \.isDocument) { return .richText }
        if let link = values.lazy.compactMap({ References($0)?.sample.first }).first {
            return link.kind == .asset ? .assets : .entries
        }
        if !texts.isEmpty { return texts.allSatisfy { Timestamp(written: $0) != nil } ? .date : .text }
        guard let first = values.first else { return nil }
        return first.bool != nil ? .boolean : first.text != nil ? .number : .other
    }

    private static func shape(of definition: ContentType.Field) -> Shape {
        let single = definition.items ?? definition
        return switch single.type {
        case "RichText": .richText
        case "Symbol", "Text": .text
        case "Integer", "Number": .number
        case "Date": .date
        case "Boolean": .boolean
        case "Link", "ResourceLink": single.linkType == "Asset" ? .assets : .entries
        default: .other
        }
    }

    var isLongText: Bool { shape == .text && (definition?.type == "Text" || !texts.allSatisfy(\.isShortText)) }

    /// Whether it is rich text or a long text to read.
    var isLong: Bool { (shape == .richText || isLongText) && [.text, .body, .quote].contains(role) }

    var isShortText: Bool { shape == .text && !isList && texts.allSatisfy(\.isShortText) }

    func hasValidation(_ key: String) -> Bool {
        [definition, definition?.items].contains { !($0?.validations(key) ?? []).isEmpty }
    }

    /// The first few links of each value.
    var links: [ResourceLink] { values.flatMap { References($0)?.sample ?? [] } }
}
