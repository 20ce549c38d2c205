import RichTextModel

/// What changed between two documents, entries or spaces, matched by id, field and locale.
///
///     let diff = SpaceDiff(old: lastWeek, new: today)
///     print(diff.text(isColored: false))
///
/// How text is split into nodes is no change, and neither is anything in `sys` but the content type.
public struct SpaceDiff: Sendable {
    /// One field in one locale that differs.
    public struct Change: Sendable {
        /// Which of the two sides have the value.
        public enum Kind: String, Sendable {
            case added, removed, changed

            init<Value>(old: Value?, new: Value?) {
                switch (old, new) {
                case (nil, _): self = .added
                case (_, nil): self = .removed
                default: self = .changed
                }
            }
        }

        /// Which of the two sides have the value.
        public var kind: Kind { Kind(old: before, new: after) }
        /// The entry or the asset. It is nil for a document that belongs to none.
        public let owner: ResourceLink?
        /// Its title.
        public let title: String?
        /// The field, or the path of a document that belongs to no entry. Tags are `metadata.tags`.
        public let field: String?
        /// The locale, if it is known.
        public let locale: String?
        /// The old value. Rich text is given as text, with its marks and addresses in notes.
        public var old: JSONValue? { before.map(Self.readable) }
        /// The new value in the same form.
        public var new: JSONValue? { after.map(Self.readable) }

        let before: JSONValue?
        let after: JSONValue?
        /// Which of the two sides have the entry or the asset.
        let ownerKind: Kind
        /// Whether that is a draft or archived.
        let isDraft: Bool

        private static func readable(_ value: JSONValue) -> JSONValue {
            guard value.isDocument else { return value }
            let lines = Block.all(in: value).map { $0.label + Run.noted($0.words).map(\.described).joined() }
            return JSONValue(lines.joined(separator: "\n"))
        }
    }

    /// The changes, with those of one entry together, in the order of the new side.
    public private(set) var changes: [Change] = []
    /// Whether the new side is a file for `contentful space import`, so that what it lacks stays as it is.
    package let isImport: Bool

    /// Compares the entries, content types, fields and locales that `selection` names, or else all.
    public init(old: RichTextSource, new: RichTextSource, selection: DocumentSelection = DocumentSelection()) {
        let old = old.forTeam
        let new = new.forTeam
        isImport = new.isImportFile && !old.isImportFile
        let oldDocuments = old.select(field: selection.field, locale: selection.locale)
        let newDocuments = new.select(field: selection.field, locale: selection.locale)
        // Two single documents are meant for each other, whatever they are called.
        let singles = [oldDocuments, newDocuments].map {
            $0.filter {
                selection.admits(entry: $0.entryID, contentType: $0.record?.contentType) || $0.entryID == nil
            }
        }
        if singles.allSatisfy({ $0.count == 1 }), singles.contains(where: { $0[0].entryID == nil }) {
            let hasFrontMatter = singles.allSatisfy { $0[0].isConverted }
            let items = singles.map { Item(alone: $0[0], withFrontMatter: hasFrontMatter) }
            compare(items[0], items[1], selection: DocumentSelection())
            return
        }
        var before = Item.all(in: old)
        var after = Item.all(in: new)
        // An entry that came in one locale says nothing about the others.
        if let locale = Item.onlyLocale(of: after), Item.onlyLocale(of: before) == nil {
            before = Item.all(in: old, locale: locale)
        }
        if let locale = Item.onlyLocale(of: before), Item.onlyLocale(of: after) == nil {
            after = Item.all(in: new, locale: locale)
        }
        var unmatched = Dictionary(before.enumerated().map { ($1.key, $0) }) { $1 }
        for item in after {
            compare(unmatched.removeValue(forKey: item.key).map { before[$0] }, item, selection: selection)
        }
        for index in unmatched.values.sorted() where !isImport {
            compare(before[index], nil, selection: selection)
        }
    }

    private mutating func compare(_ old: Item?, _ new: Item?, selection: DocumentSelection) {
        guard let item = new ?? old,
            selection.admits(entry: item.record?.id, contentType: item.record?.contentType)
        else { return }
        let ownerKind = Change.Kind(old: old, new: new)
        // A file to import doesn't say what stays a draft.
        let isDraft = (isImport ? old : item)?.record?.isUnpublished ?? false
        let before = old?.values ?? []
        let after = new?.values ?? []
        var unmatched = Dictionary(before.map { ($0.slot, $0.value) }) { $1 }
        var pairs: [(Item.Slot, JSONValue?, JSONValue?)] = after.map {
            ($0.slot, unmatched.removeValue(forKey: $0.slot), $0.value)
        }
        pairs += before.filter { unmatched[$0.slot] != nil }.map { ($0.slot, $0.value, nil) }
        if let one = old?.record?.contentType, let other = new?.record?.contentType,
            one.contentTypeKey != other.contentTypeKey
        {
            pairs.append((Item.Slot(field: "sys.contentType"), JSONValue(one), JSONValue(other)))
        }
        // An entry without any value is still added or removed.
        if pairs.isEmpty, ownerKind != .changed {
            pairs = [(Item.Slot(), old.map { _ in [:] }, new.map { _ in [:] })]
        }
        for (slot, before, after) in pairs
        where selection.admits(field: slot.field, locale: slot.locale) && !Self.areSame(before, after) {
            changes.append(
                Change(
                    owner: item.record.map { ResourceLink($0.kind, id: $0.id) }, title: item.title,
                    field: slot.field, locale: slot.locale, before: before, after: after, ownerKind: ownerKind,
                    isDraft: isDraft))
        }
    }

    private static func areSame(_ old: JSONValue?, _ new: JSONValue?) -> Bool {
        guard let old, let new else { return false }
        if let one = old.storedDocument, let other = new.storedDocument, one.hasSameBytes(as: other) {
            return true
        }
        if old.isDocument, new.isDocument { return Block.all(in: old) == Block.all(in: new) }
        if old == new { return true }
        // A reference is the same whether or not its target came in its place.
        return !old.links.isEmpty && old.links == new.links && old.array?.count == new.array?.count
    }
}

extension SpaceDiff.Change: Encodable {
    /// Encodes the change as `richtext diff --json` writes it.
    public func encode(to encoder: any Encoder) throws { try JSONValue(members).encode(to: encoder) }

    package var members: JSONObject {
        var members = JSONObject(texts: [
            "entry": owner?.id, "kind": owner?.kind.rawValue, "field": field, "locale": locale,
            "change": kind.rawValue,
        ])
        members["old"] = old ?? .null
        members["new"] = new ?? .null
        return members
    }
}

extension RichTextSource {
    /// An export declares its locales and has versions. An import file needs neither.
    fileprivate var isImportFile: Bool {
        resources.isWholeSpace && resources.locales.declaredDefault == nil
            && resources.records.allSatisfy { record in
                ["version", "revision", "createdAt", "space"].allSatisfy { record.system[$0] == nil }
            }
    }
}
