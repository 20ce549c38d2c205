import RichTextModel
import RichTextRender

extension ProjectConfiguration {
    /// What seems wrong with the configuration, given the content: names that match nothing, and faulty templates.
    func findings(for resources: ResourceSet) -> [Finding] {
        var findings = findingsOnTypes(in: resources) + (html?.findings ?? [])
        if let templates {
            findings += TemplateChecks(templates.set, configuration: self, resources: resources).findings
        } else if let templateFolder {
            findings.append(
                Finding(.configuration, "templates: \(templateFolder) was not read; set `templates` to use it"))
        }
        return findings
    }

    private func findingsOnTypes(in resources: ResourceSet) -> [Finding] {
        guard describesContentTypes else { return [] }
        // For each configured type, the fields that its entries have.
        var seenFields: [String: Set<String>] = [:]
        for entry in resources.records {
            guard let id = id(forTypeOf: entry) else { continue }
            seenFields[id, default: []].formUnion(entry.fields.lazy.map(\.key))
        }

        return contentTypes.sorted { $0.key < $1.key }.flatMap { id, settings in
            var faults = settings.openElements
            if let model = resources.contentTypes[id], !model.fields.isEmpty {
                faults += settings.faults(among: model.fields.map(\.id), isModel: true)
                faults += settings.faultsInPaths(of: model, in: resources)
            } else if let fields = seenFields[id] {
                faults += settings.faults(among: fields.sorted(), isModel: false)
            } else if resources.isWholeSpace, !resources.contentTypes.isEmpty {
                let advice =
                    resources.contentTypes.keys.sorted().nearest(to: id).map { "; did you mean \($0)?" } ?? ""
                faults.append(
                    TypeSettings.Fault(key: nil, message: "the space has no such content type\(advice)"))
            }
            return faults.map { fault in
                let key = ["contentTypes", id, fault.key].compactMap(\.self).joined(separator: ".")
                return Finding(.configuration, "\(key): \(fault.message)", severity: fault.severity)
            }
        }
    }
}

extension TypeSettings {
    fileprivate struct Fault {
        let key: String?
        let message: String
        var severity: Finding.Severity = .warning
    }

    /// What a placeholder can name beside fields.
    private static let builtInNames: [String] = [
        "id", "contentType", "locale", "title", "url", "sys", "space", "environment", "type", "version",
        "revision",
        "createdAt", "updatedAt", "publishedAt", "firstPublishedAt", "publishedVersion",
    ]

    private var markup: [(key: String, text: Placeholders)] {
        [("html", html), ("markdown", markdown)].compactMap { key, text in text.map { (key, $0) } }
    }

    /// What `url`, `html` and `markdown` read.
    private var paths: [(key: String, path: [String])] {
        let inMarkup = markup.flatMap { key, text in text.names.map { (key, $0.pieces(separatedBy: ".")) } }
        return (url?.paths ?? []).map { ("url", $0) } + inMarkup
    }

    fileprivate var openElements: [Fault] {
        markup.compactMap { key, text in
            text.openElement.map { Fault(key: key, message: "the template leaves <\($0)> open") }
        }
    }

    fileprivate func faults(among known: [String], isModel: Bool) -> [Fault] {
        var named = [
            ("title", title), ("image", image), ("body", body), ("code", code), ("language", language),
        ].compactMap { key, name in name.map { (key: key, name: $0) } }
        named += (fields ?? []).map { ("fields", $0) }
        named += roles.fields.keys.sorted().filter { name in !named.contains { $0.name == name } }.map {
            ("roles", $0)
        }
        // GraphQL adds a word to the name of a list.
        named += (parts ?? []).filter { !known.contains($0 + "Collection") }.map { ("parts", $0) }
        for (key, path) in paths
        where !Self.builtInNames.contains(path[0]) && !named.contains(where: { $0 == (key, path[0]) }) {
            named.append((key, path[0]))
        }
        let object = JSONObject(known.map { ($0, .null) })
        let missing = named.filter { object[$0.name] == nil }
        return missing.map { key, name in
            let nearest = known.sorted().nearest(to: name)
            let cause = isModel ? "the content type has no field" : "no entry of this type has a field"
            // Without the model, it may be an optional field that these entries leave empty.
            let isMistake = isModel || nearest != nil || missing.count == named.count
            let advice = nearest.map { "; did you mean \($0)?" } ?? ""
            return Fault(
                key: key, message: "\(cause) \"\(name)\"\(advice)", severity: isMistake ? .warning : .note)
        }
    }

    /// The faults after a path's first name, which `faults(among:isModel:)` looks at.
    fileprivate func faultsInPaths(of model: ContentType, in resources: ResourceSet) -> [Fault] {
        let isLiquid = url?.placeholders == nil
        return paths.filter { $0.path.count > 1 && (model[$0.path[0]] != nil || $0.path[0] == "sys") }
            .compactMap { key, path in
                let assetNames =
                    isLiquid && key == "url" ? ResourceObject.assetNames : Self.builtInNames + ["description"]
                let checker = FieldPaths(
                    resources: resources, entryNames: Self.builtInNames, assetNames: assetNames)
                return checker.fault(in: path[...], of: model).map { Fault(key: key, message: $0) }
            }
    }
}
