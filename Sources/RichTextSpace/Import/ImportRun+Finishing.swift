import RichTextModel

// The content model, validation and the file itself.

extension ImportRun {
    mutating func finish() -> ImportFile {
        var file = ImportFile()
        let types = options.createsModel ? createModel() : []
        let all = order.compactMap { entries[$0] }
        let changed = all.filter(\.isChanged).map { ($0, Self.record(of: $0)) }
        file.unchangedEntries = all.filter { !$0.isChanged }.map(\.id)
        file.newEntries = changed.filter { $0.0.original == nil }.map(\.0.id)
        file.changedEntries = changed.filter { $0.0.original != nil }.map(\.0.id)

        var after = resources
        for type in types.compactMap({ $0.object.flatMap(ContentType.init) }) {
            after.contentTypes[type.id] = type
        }
        for resource in changed.map(\.1) + assets { after.insert(resource) }
        for (entry, record) in changed {
            validate(entry, as: record, in: after)
            checkStatus(of: entry)
        }
        if !uploads.isEmpty, case let count = assets.count - uploads.count, count > 0 {
            let message =
                "with --upload-assets, contentful will log \"Cannot open asset from filesystem\" for the \(counted(count, "asset")) with a web address, and then fetch from there"
            findings.append(Finding(.importFallback, message, severity: .note))
        }

        func published(_ resource: Resource) -> JSONValue {
            var resource = resource
            resource.system = options.publishes ? ["publishedVersion": 1] : [:]
            return resource.jsonValue
        }
        if options.createsModel { file.contents["contentTypes"] = JSONValue(types) }
        if !newTags.isEmpty {
            file.contents["tags"] = JSONValue(
                newTags.sorted(by: <).map {
                    [
                        "sys": ["id": JSONValue($0.key), "type": "Tag", "visibility": "public"],
                        "name": JSONValue($0.value),
                    ]
                })
        }
        file.contents["entries"] = JSONValue(changed.map { published($0.1) })
        file.contents["assets"] = JSONValue(assets.map(published))
        file.findings = findings
        file.newAssets = assets.map(\.id)
        file.uploads = uploads
        file.inputPaths = inputPaths
        return file
    }

    private static func record(of entry: Entry) -> Resource {
        var record = entry.original ?? Resource(.entry, id: entry.id, contentType: entry.contentType)
        record.fields = entry.fields
        record.tags = entry.tags
        return record.asExported
    }

    private mutating func checkStatus(of entry: Entry) {
        guard let original = entry.original else { return }
        if original.system["archivedVersion"]?.isNull == false {
            fail(
                .importRefused, "entry \(entry.id) is archived, and an import can't unarchive it",
                at: entry.files[0].place())
        } else if options.publishes,
            original.hasUnpublishedEdits || !original.locales(withStatus: "draft").isEmpty
        {
            warn(
                "entry \(entry.id) has other edits or locales that aren't published, which are published with it",
                at: entry.files[0].place())
        }
    }

    /// A fault that the entry had before is only a warning, since it shouldn't stop another edit.
    private mutating func validate(_ entry: Entry, as record: Resource, in after: ResourceSet) {
        func faults(of resource: Resource) -> [Finding] {
            var faults = EntryValidator.findings(of: resource, in: after)
            for (name, values) in resource.fields {
                for (locale, value) in values.object ?? [:] {
                    let place = Finding.Place(entry: resource.id, field: name, locale: locale)
                    if value.isDocument {
                        faults += Validator.violations(in: value).map {
                            Finding($0.finding.rule, $0.message, at: place)
                        }
                    }
                    let links = resources.isWholeSpace ? value.document?.links ?? value.links : []
                    for link in links
                    where link.urn == nil && after.record(for: link) == nil && !assetIDs.contains(link.id)
                        && entries[link.id] == nil
                    {
                        faults.append(Finding(.brokenLink, "the space has no \(link)", at: place))
                    }
                }
            }
            return faults
        }
        func key(_ finding: Finding) -> [String?] {
            [finding.message, finding.place.field, finding.place.locale]
        }
        let earlier = Set(entry.original.map(faults)?.map(key) ?? [])
        for var fault in faults(of: record) {
            let file = entry.files.first { $0.locale == fault.place.locale } ?? entry.files[0]
            let field = fault.place.field ?? ""
            let isOld = earlier.contains(key(fault))
            let missing =
                fault.rule == .brokenLink
                ? fault.message.suffix(after: " ").flatMap { line(of: ":" + $0, in: file) } : nil
            fault.place = file.place(line: missing ?? file.members.first { $0.key == field }?.line)
            fault.place.field = field
            fault.severity = isOld ? .warning : .error
            if isOld { fault.message += " (as before)" }
            findings.append(fault)
        }
    }

    /// A content type for each that the files use. One that the space has keeps its fields, and gains the new ones.
    private mutating func createModel() -> [JSONValue] {
        let all = order.compactMap { entries[$0] }
        return all.map(\.contentType).uniqued().compactMap { id in
            let members = all.filter { $0.contentType == id }
            let existing = resources.contentTypes[id]
            var fields = existing?.fields.map(\.definition) ?? []
            for name in members.flatMap({ $0.fields.map(\.key) }).uniqued() where existing?[name] == nil {
                let values = members.flatMap { $0.fields[name]?.object ?? [:] }
                guard var field = ContentType.Field(inferring: name, from: values.map(\.value))?.definition
                else { continue }
                field["localized"] = JSONValue(values.contains { $0.key != defaultLocale })
                fields.append(field)
                // A number among texts, such as a title of digits, is a text too.
                for member in members where field["type"] == "Symbol" || field["type"] == "Text" {
                    let texts = member.fields[name]?.object?.map { ($0.key, JSONValue($0.value.text ?? "")) }
                    entries[member.id]?.fields[name] = texts.map { JSONValue(JSONObject($0)) }
                }
            }
            if fields.count > 50 {
                fail(
                    .fieldSize,
                    "the content type \(id) would have \(fields.count) fields, and Contentful allows 50",
                    at: Finding.Place())
            }
            guard fields.count != existing?.fields.count else { return nil }
            let title =
                existing?.displayField
                ?? fields.first { $0["id"] == "title" && $0["type"] == "Symbol" }?["id"]?.string
            var type = existing?.definition ?? ["name": JSONValue(id.prefix(1).uppercased() + id.dropFirst())]
            type["sys"] = ["id": JSONValue(id), "type": "ContentType", "publishedVersion": 1]
            type["displayField"] = title.map { JSONValue($0) } ?? .null
            type["fields"] = JSONValue(fields.map { JSONValue($0) })
            return JSONValue(type)
        }
    }
}
