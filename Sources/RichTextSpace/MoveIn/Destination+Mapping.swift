import RichTextModel

// From the keys of a source to the fields of a content type.

extension Destination {
    /// The members under the names that the configuration gives them. A key such as `cover.image` reaches into a map.
    func mapped(_ members: [SourceFile.Member], for file: SourceFile) -> [SourceFile.Member] {
        guard !file.isEdit, let mapping = mappings[file.contentType] else { return members }
        let namedKeys = mapping.ignoredKeys.union(mapping.fields.keys)
        func mapped(_ member: SourceFile.Member) -> [SourceFile.Member] {
            guard !mapping.ignoredKeys.contains(member.key) else { return [] }
            if let field = mapping.fields[member.key] {
                return [SourceFile.Member(key: field, value: member.value, line: member.line)]
            }
            guard case .map(let inner)? = member.typed,
                namedKeys.contains(where: { $0.hasPrefix(member.key + ".") })
            else { return [member] }
            return inner.flatMap {
                mapped(
                    SourceFile.Member(
                        key: member.key + "." + $0.key, value: .typed($0.value), line: member.line))
            }
        }
        return members.flatMap(mapped)
    }
}

extension ContentType {
    /// The field with this id or name. Site generators have their own names for a page's title and date.
    func field(forKey key: String) -> Field? {
        if let field = self[key] { return field }
        let loose = key.contentTypeKey
        let namesake = fields.first { field in
            field.id.contentTypeKey == loose || field.definition["name"]?.string?.contentTypeKey == loose
        }
        if let namesake, !loose.isEmpty { return namesake }
        let dates = fields.filter { $0.type == "Date" }
        switch loose {
        case "title": return displayField.flatMap { self[$0] }
        case "date": return dates.count == 1 ? dates[0] : nil
        default: return nil
        }
    }
}
