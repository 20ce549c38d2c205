import RichTextModel
import RichTextSystem

/// An id that is the same in every run, so that a second import updates what the first made.
///
/// Spaces hold these ids, so the way to make them must never change.
struct DerivedID: Sendable {
    private let stem: String
    private let contentType: String
    private let key: String
    private let path: String
    /// For a record of another CMS, the list that it stands in.
    private let collection: String?

    init(of file: StoredFile, named name: SourceName, contentType: String, collection: String? = nil) {
        stem = name.stem
        self.contentType = contentType
        key = name.key
        path = file.path
        self.collection = collection
    }

    var usual: String { Self.make(named: stem, for: contentType + "/" + key) }

    /// The ids for when another file has the usual one. Each says more about where the file is.
    private var alternatives: [String] {
        let parts = Path.standardized(path).pieces(separatedBy: "/")
        let qualifiers: [String]
        if let collection {
            qualifiers =
                [collection]
                + [1, 2, parts.count].map { (parts.suffix($0) + [collection]).joined(separator: "/") }
        } else {
            let above = parts.dropLast(key.pieces(separatedBy: "/").count)
            qualifiers =
                [1, 2, 3].map { above.suffix($0).joined(separator: "/") } + [
                    Path.suffix(of: path), parts.joined(separator: "/"),
                ]
        }
        return qualifiers.map { Self.make(named: stem, for: "\(contentType)/\($0)/\(key)") }
    }

    /// Gives other ids to the files that would share one, such as `2025/intro.md` and `2026/intro.md`.
    static func settle(_ files: inout [SourceFile], in destination: Destination) {
        let derived = files.indices.filter { files[$0].derivedID != nil }
        for indices in Dictionary(grouping: derived, by: { files[$0].id }).values {
            let group = indices.map { files[$0] }
            for (index, id) in zip(indices, ids(for: group, in: destination)) { files[index].id = id }
        }
    }

    /// The files of `group` have the same usual id.
    private static func ids(for group: [SourceFile], in destination: Destination) -> [String] {
        func collide(_ ids: [String]) -> Bool {
            var contents: [[String]: String] = [:]
            return zip(group, ids).contains { file, id in
                // One record may well come in two pages of a query.
                let content = file.record.map { JSONValue($0.fields).checksum } ?? Path.standardized(file.path)
                let earlier = contents.updateValue(content, forKey: [id, file.locale])
                return earlier != nil && earlier != content
            }
        }
        let usual = group.map(\.id)
        let isShared = group.count > 1 && collide(usual)
        guard isShared || destination.options.space != nil else { return usual }

        let alternatives = group.map { $0.derivedID?.alternatives ?? [] }
        let levels = alternatives[0].indices.map { level in alternatives.map { $0[min(level, $0.count - 1)] } }
        var ids = isShared ? levels.first { !collide($0) } ?? usual : usual
        // A file keeps the id that it got in an earlier run with other neighbours.
        for (index, own) in alternatives.enumerated() {
            let earlier = own.first { destination.entry($0) != nil }
            if let earlier, !isShared || destination.entry(ids[index]) == nil { ids[index] = earlier }
        }
        guard isShared, let existing = destination.entry(usual[0]) else { return ids }
        let title = destination.resources.localized(existing, in: nil).title
        // The entry that has the usual id stays with the file that has its title, and with that file's translations.
        let owner = group.indices.first { destination.entry(ids[$0]) == nil && group[$0].likelyTitle == title }
        guard let owner else { return ids }
        return ids.map { $0 == ids[owner] ? usual[0] : $0 }
    }

    /// An id that says what it is for.
    static func make(named name: String, for identity: String) -> String {
        let words = name.lowercased().utf8.split { !$0.isAlphanumeric }.map {
            String(decoding: $0, as: UTF8.self)
        }
        let prefix = words.isEmpty ? "" : words.joined(separator: "-").prefix(40) + "-"
        return prefix + String(FNV1a.of(identity), radix: 36)
    }

    /// A field's id is letters, digits and underscores, and starts with a letter.
    static func field(for key: String) -> String {
        let words = key.utf8.split { !$0.isAlphanumeric && $0 != "_" }.map {
            String(decoding: $0, as: UTF8.self)
        }
        let id = (words.prefix(1) + words.dropFirst().map(\.withCapital)).joined()
        guard let first = id.utf8.first else { return "field" + String(FNV1a.of(key), radix: 36) }
        return first.isLetter ? id : "field" + id
    }
}

extension String {
    var withCapital: String { prefix(1).uppercased() + dropFirst() }
}
