import RichTextModel

/// An entry, an asset or a document without an entry, as the values that a diff matches.
struct Item {
    struct Slot: Hashable {
        var field: String?
        var locale: String?
    }

    /// What the two versions of an item have in common.
    enum Key: Hashable {
        case resource(Resource.Kind, id: String)
        /// Several inputs may have a document at one path, so those are counted.
        case document(path: String, number: Int)
    }

    let key: Key
    var record: Resource?
    var title: String? { record.flatMap { resources.localized($0, in: nil).title } }
    var values: [(slot: Slot, value: JSONValue)] = []
    private var resources: ResourceSet = ResourceSet()

    init(alone document: SourceDocument, withFrontMatter: Bool) {
        key = .document(path: document.path, number: 1)
        values = [(Slot(), document.value)]
        if withFrontMatter, let text = document.frontMatter?.text {
            values.insert((Slot(field: "front matter"), JSONValue(text)), at: 0)
        }
    }

    private init(key: Key, record: Resource?, resources: ResourceSet) {
        self.key = key
        self.record = record
        self.resources = resources
    }

    /// With a `locale`, each entry is taken as it would be delivered in that.
    static func all(in source: RichTextSource, locale: String? = nil) -> [Item] {
        let inOneLocale = source.documents.filter { !($0.record?.holdsAllLocales ?? false) }
        let documents = Dictionary(grouping: inOneLocale, by: \.entryID)
        let looseItems = items(ofDocuments: documents[nil] ?? [], resources: source.resources)
        return items(ofRecordsIn: source, documents: documents, locale: locale) + looseItems
    }

    /// One for each entry and asset, also where the source has it once for each locale.
    private static func items(
        ofRecordsIn source: RichTextSource, documents: [String?: [SourceDocument]], locale: String?
    )
        -> [Item]
    {
        let resources = source.resources
        let entries = source.entries.map(\.record).filter { !$0.id.isEmpty }
        let assets = resources.records.filter { $0.kind == .asset }.sorted {
            ($0.id, $0.locale ?? "") < ($1.id, $1.locale ?? "")
        }
        var items: [Item] = []
        var positions: [Key: Int] = [:]
        for stored in entries + assets {
            let record = locale == nil ? stored : resources.localized(stored, in: locale)
            let key = Key.resource(record.kind, id: record.id)
            let own = record.kind == .entry ? documents[record.id, default: []] : []
            let position = positions[key] ?? items.count
            if position == items.count {
                positions[key] = position
                items.append(item(for: record, key: key, documents: own, resources: resources))
            }
            // GraphQL and Gatsby wrap a document with its links, so the document stands for such a field.
            let plain = record.valuesByLocale.filter { field in
                !field.value.isNull && !own.contains { $0.field == field.field }
            }
            items[position].values += plain.map { (Slot(field: $0.field, locale: $0.locale), $0.value) }
        }
        return items
    }

    private static func item(
        for record: Resource, key: Key, documents: [SourceDocument], resources: ResourceSet
    ) -> Item {
        var item = Item(key: key, record: record, resources: resources)
        item.values = documents.map { (Slot(field: $0.fieldKey, locale: $0.locale), $0.value) }
        if !record.tags.isEmpty {
            let tags = JSONValue(record.tags.sorted().map { JSONValue($0) })
            item.values.append((Slot(field: "metadata.tags"), tags))
        }
        return item
    }

    private static func items(ofDocuments documents: [SourceDocument], resources: ResourceSet) -> [Item] {
        var counts: [String: Int] = [:]
        return documents.map { document in
            let path = document.path
            counts[path, default: 0] += 1
            var item = Item(
                key: .document(path: path, number: counts[path, default: 0]), record: nil, resources: resources)
            item.values = [(Slot(field: path.isEmpty ? nil : path, locale: document.locale), document.value)]
            return item
        }
    }

    /// The locale, where all entries came in the same single one.
    static func onlyLocale(of items: [Item]) -> String? {
        guard let locale = items.first?.record?.locale, items.allSatisfy({ $0.record?.locale == locale }) else {
            return nil
        }
        return locale
    }
}
