import RichTextModel

/// An entry, an asset or a document without an entry, as the values that a diff matches.
struct Item {
    struct Slot: Hashable {
        var field: String?
        var locale: String?
    }

    let key: [String]
    var record: Resource?
    var title: String? { record.flatMap { resources.localized($0, in: nil).title } }
    var values: [(slot: Slot, value: JSONValue)] = []
    private var resources: ResourceSet = ResourceSet()

    init(alone document: SourceDocument, withFrontMatter: Bool) {
        key = []
        values = [(Slot(), document.value)]
        if withFrontMatter, let text = document.frontMatter?.text {
            values.insert((Slot(field: "front matter"), JSONValue(text)), at: 0)
        }
    }

    private init(key: [String], record: Resource?, resources: ResourceSet) {
        self.key = key
        self.record = record
        self.resources = resources
    }

    /// With a `locale`, each entry is taken as it would be delivered in that.
    static func all(in source: RichTextSource, locale: String? = nil) -> [Item] {
        var items: [Item] = []
        var positions: [[String]: Int] = [:]
        let resources = source.resources
        let documents = Dictionary(
            grouping: source.documents.filter { $0.record?.holdsAllLocales != true }, by: \.entryID)
        let assets = resources.records.filter { $0.kind == .asset }.sorted {
            ($0.id, $0.locale ?? "") < ($1.id, $1.locale ?? "")
        }
        for stored in source.entries.map(\.record).filter({ !$0.id.isEmpty }) + assets {
            let record = locale == nil ? stored : resources.localized(stored, in: locale)
            let key = [record.kind.rawValue, record.id]
            let own = record.kind == .entry ? documents[record.id, default: []] : []
            if positions[key] == nil {
                positions[key] = items.count
                var item = Item(key: key, record: record, resources: resources)
                item.values = own.map { (Slot(field: $0.fieldKey, locale: $0.locale), $0.value) }
                if !record.tags.isEmpty {
                    item.values.append(
                        (Slot(field: "metadata.tags"), JSONValue(record.tags.sorted().map { JSONValue($0) })))
                }
                items.append(item)
            }
            // GraphQL and Gatsby wrap a document with its links, so the document stands for such a field.
            let plain = record.valuesByLocale.filter { field in
                !field.value.isNull && !own.contains { $0.field == field.field }
            }
            items[positions[key] ?? 0].values += plain.map {
                (Slot(field: $0.field, locale: $0.locale), $0.value)
            }
        }
        var counts: [String: Int] = [:]
        for document in documents[nil] ?? [] {
            counts[document.path, default: 0] += 1
            var item = Item(
                key: ["", document.path, "\(counts[document.path, default: 0])"], record: nil,
                resources: resources)
            item.values = [
                (
                    Slot(field: document.path.isEmpty ? nil : document.path, locale: document.locale),
                    document.value
                )
            ]
            items.append(item)
        }
        return items
    }

    /// The locale, where all entries came in the same single one.
    static func onlyLocale(of items: [Item]) -> String? {
        guard let locale = items.first?.record?.locale, items.allSatisfy({ $0.record?.locale == locale }) else {
            return nil
        }
        return locale
    }
}
