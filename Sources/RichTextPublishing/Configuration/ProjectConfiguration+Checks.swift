import RichTextModel
import RichTextRender

extension ProjectConfiguration {
    /// What seems wrong with the configuration, given the content: names that match nothing, and faulty templates.
    func findings(for resources: ResourceSet) -> [Finding] {
        guard describesContentTypes else { return [] }
        // For each configured type, the fields of its model, or else those that its entries have.
        var known: [String: (fields: Set<String>, isModel: Bool)] = [:]
        for entry in resources.records {
            guard let id = id(forTypeOf: entry) else { continue }
            known[id, default: ([], false)].fields.formUnion(entry.fields.lazy.map(\.key))
        }
        for (id, type) in resources.contentTypes where !type.fields.isEmpty {
            known[id] = (Set(type.fields.map(\.id)), true)
        }

        return contentTypes.sorted { $0.key < $1.key }.flatMap { id, settings in
            var findings = settings.templates.compactMap { key, template in
                template.openElement.map {
                    Finding(.configuration, "contentTypes.\(id).\(key): the template leaves <\($0)> open")
                }
            }
            if let (fields, isModel) = known[id] {
                findings += settings.findings(among: fields.sorted(), isModel: isModel, id: id)
            } else if resources.isWholeSpace, !resources.contentTypes.isEmpty {
                let advice =
                    resources.contentTypes.keys.sorted().nearest(to: id).map { "; did you mean \($0)?" } ?? ""
                findings.append(
                    Finding(.configuration, "contentTypes.\(id): the space has no such content type\(advice)"))
            }
            return findings
        }
    }
}

extension TypeSettings {
    /// What a template can name beside fields.
    private static let builtInNames: Set<String> = [
        "id", "contentType", "locale", "title", "url", "sys", "space", "environment", "type", "version",
        "revision",
        "createdAt", "updatedAt", "publishedAt", "firstPublishedAt", "publishedVersion",
    ]

    fileprivate func findings(among known: [String], isModel: Bool, id: String) -> [Finding] {
        var named = [
            ("title", title), ("image", image), ("body", body), ("code", code), ("language", language),
        ].compactMap { key, name in name.map { (key: key, name: $0) } }
        named += (fields ?? []).map { ("fields", $0) }
        // GraphQL adds a word to the name of a list.
        named += (parts ?? []).filter { !known.contains($0 + "Collection") }.map { ("parts", $0) }
        for (key, template) in templates {
            named += template.names.map { $0.pieces(separatedBy: ".")[0] }.uniqued().filter {
                !Self.builtInNames.contains($0)
            }.map { (key, $0) }
        }
        let object = JSONObject(known.map { ($0, .null) })
        let missing = named.filter { object[$0.name] == nil }
        return missing.map { key, name in
            let nearest = known.nearest(to: name)
            let cause = isModel ? "the content type has no field" : "no entry of this type has a field"
            // Without the model, it may be an optional field that these entries leave empty.
            let isMistake = isModel || nearest != nil || missing.count == named.count
            let advice = nearest.map { "; did you mean \($0)?" } ?? ""
            return Finding(
                .configuration, "contentTypes.\(id).\(key): \(cause) \"\(name)\"\(advice)",
                severity: isMistake ? .warning : .note)
        }
    }
}
