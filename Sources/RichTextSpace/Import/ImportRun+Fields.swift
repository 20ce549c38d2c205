import RichTextHTML
import RichTextImport
import RichTextModel

// From a file's front matter and body to the values of fields.

extension ImportRun {
    typealias Value = (name: String, value: JSONValue?, line: Int?)

    mutating func values(of file: SourceFile, model: ContentType?, current: Resource?) -> [Value] {
        var values: [Value] = []
        var body = file.body.document ?? RichTextDocument()
        for member in file.members where !member.value.isNull {
            let key =
                member.key.hasPrefix("fields.") ? String(member.key.dropFirst("fields.".count)) : member.key
            let field = model.flatMap { Self.field(for: key, in: $0) }
            if model?.fields.isEmpty == false, field == nil, !options.createsModel {
                leaveOut(member, of: file)
            } else if field?.id ?? key == file.bodyField {
                fail(
                    .importRefused,
                    "the field \(file.bodyField) is the file's body, so front matter can't set it",
                    at: file.place(line: member.line))
            } else {
                let definition =
                    field ?? current?[key].flatMap { ContentType.Field(inferring: key, from: [$0]) }
                let name = field?.id ?? (current?[key] == nil ? Self.fieldID(for: key) : key)
                if let value = value(of: member.value, as: definition, in: file, line: member.line) {
                    values.append((name, value, member.line))
                }
            }
        }
        if file.checksums == nil {
            values += defaults(
                for: file, body: &body, model: model, besides: values.map(\.name), current: current)
        }
        return values + [
            (file.bodyField, JSONValue(richText(body, for: model?[file.bodyField], in: file)), nil)
        ]
    }

    /// A title and a slug from the file itself. A first heading that is the title is taken out of the body.
    private func defaults(
        for file: SourceFile, body: inout RichTextDocument, model: ContentType?, besides given: [String],
        current: Resource?
    ) -> [Value] {
        var heading: String?
        if case .heading(let first)? = body.content.first, first.level == 1,
            first.content.every(Structure.isText)
        {
            heading = first.content.plainText
        }
        let title = file.title ?? heading ?? file.stem
        let titleField = model.map { Self.field(for: "title", in: $0)?.id } ?? "title"
        if titleField != nil, heading == title, body.content.count > 1 { body.content.removeFirst() }

        var values: [Value] = titleField.map { [($0, JSONValue(title), nil)] } ?? []
        let slug = file.stem.lowercased().split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
        if model == nil || model?["slug"] != nil, current?["slug"] == nil, !slug.isEmpty {
            values.append(("slug", JSONValue(slug), nil))
        }
        return values.filter {
            !given.contains($0.name) && (file.locale == defaultLocale || model?[$0.name]?.isLocalized != false)
        }
    }

    /// Site generators have their own names for a page's title and date.
    private static func field(for key: String, in model: ContentType) -> ContentType.Field? {
        let dates = model.fields.filter { $0.type == "Date" }
        return model[key] ?? model.fields.first {
            [$0.id, $0.definition["name"]?.string ?? ""].map(\.contentTypeKey).contains(key.contentTypeKey)
                && !key.contentTypeKey.isEmpty
        }
            ?? (key == "title"
                ? model.displayField.flatMap { model[$0] } : key == "date" && dates.count == 1 ? dates[0] : nil)
    }

    /// A field's id is letters, digits and underscores, and starts with a letter.
    static func fieldID(for key: String) -> String {
        let words = key.utf8.split { !$0.isAlphanumeric && $0 != "_" }.map {
            String(decoding: $0, as: UTF8.self)
        }
        let id = words.enumerated().map { $0 == 0 ? $1 : $1.prefix(1).uppercased() + $1.dropFirst() }.joined()
        return id.utf8.first?.isLetter == true
            ? id : "field" + (id.isEmpty ? String(FNV1a.of(key), radix: 36) : id)
    }

    /// `tags` become the entry's tags where its type has no such field.
    private mutating func leaveOut(_ member: FrontMatter.Member, of file: SourceFile) {
        guard member.key == "tags", let names = member.value.json.array?.compactMap(\.text) else {
            let message = "the content type \(file.contentType) has no field \(member.key)"
            return file.checksums == nil
                ? warn(message + ", so it is left out", at: file.place(line: member.line))
                : fail(.fieldType, message, at: file.place(line: member.line))
        }
        for name in names {
            let known = resources.tagNames.first {
                $0.key == name || $0.value.lowercased() == name.lowercased()
            }?.key
            // Names such as C++ and C# differ only in what an id can't hold.
            let isPlain =
                name.utf8.allSatisfy { $0.isAlphanumeric || $0 == " " || $0 == "-" } && name.utf8.count <= 64
            let id = known ?? (isPlain ? Self.fieldID(for: name) : Self.id(named: name, for: name))
            if known == nil { newTags[id] = name }
            if entries[file.id]?.tags.contains(id) == false { entries[file.id]?.tags.append(id) }
        }
    }

    /// A value that doesn't fit its type is passed on as it is, for validation to name. Nil has been reported.
    private mutating func value(
        of typed: FrontValue, as field: ContentType.Field?, in file: SourceFile, line: Int
    ) -> JSONValue? {
        guard let field else {
            return typed.text.flatMap(ResourceLink.init(address:))?.jsonValue ?? typed.text.flatMap(Self.date)
                .map { JSONValue($0) } ?? typed.json
        }
        if field.type == "Array" {
            var items = [typed]
            if case .list(let list) = typed {
                items = list
            } else if case .scalar(let text, false) = typed {
                items = text.pieces(separatedBy: ",").map { .scalar($0.trimmed, isQuoted: true) }
            }
            let values = items.compactMap { value(of: $0, as: field.items, in: file, line: line) }
            return values.count == items.count ? JSONValue(values) : nil
        }
        guard let text = typed.text else { return typed.json }
        switch field.type {
        case "Symbol", "Text": return JSONValue(text)
        case "Integer", "Number":
            return Double(text).map { JSONValue($0) }.flatMap { $0.isNull ? nil : $0 } ?? typed.json
        case "Boolean":
            return ["true": true, "yes": true, "false": false, "no": false][text.lowercased()] ?? typed.json
        case "Date": return JSONValue(Self.date(text) ?? text)
        case "Link", "ResourceLink": return target(named: text, for: field, in: file, line: line)?.jsonValue
        case "RichText":
            var collector = SourceCollector(limits: options.limits)
            collector.read(
                SourceInput(bytes: text.utf8),
                as: file.isLossless ? LosslessMarkdownReader() : MarkdownReader(html: HTMLReader()))
            let source = collector.source
            findings += source.findings.map {
                Finding(
                    $0.rule, "in the field \(field.id): \($0.message)", severity: max($0.severity, .warning),
                    at: file.place(line: line))
            }
            return source.documents.first.map { JSONValue(richText($0.document, for: field, in: file)) }
        default: return typed.json
        }
    }

    /// A date as Contentful takes it. Jekyll writes spaces before the time and the zone, and no colon in that.
    static func date(_ text: String) -> String? {
        guard text.isISODate, text.utf8.count >= 10,
            text.utf8.dropFirst(10).allSatisfy({ $0.isDigit || "TZ :.+-".utf8.contains($0) })
        else { return nil }
        var parts = text.split(separator: " ").map(String.init)
        if parts.count == 3, parts[2].count == 5 {
            parts[2].insert(":", at: parts[2].index(parts[2].startIndex, offsetBy: 3))
        }
        return parts[0] + (parts.count > 1 ? "T" + parts.dropFirst().joined() : "")
    }

    /// The entry with this id, slug or title, or the asset with this id, path or address.
    private mutating func target(
        named name: String, for field: ContentType.Field, in file: SourceFile, line: Int
    ) -> ResourceLink? {
        if let link = ResourceLink(address: name) { return link }
        let link = ResourceLink(field.linkType == "Asset" ? .asset : .entry, id: name)
        if resources.record(for: link) != nil || (link.kind == .entry && entries[name] != nil) { return link }
        if link.kind == .asset { return asset(at: name, description: "", in: file, line: line) }
        if let id = entryID(at: name, from: file) { return ResourceLink(.entry, id: id) }

        let types = field.validations("linkContentType").flatMap { $0.array ?? [] }.compactMap(\.string)
        let ids = idsByName[name.lowercased(), default: []].filter {
            types.isEmpty || types.contains($0.contentType ?? "")
        }.map(\.id).uniqued().sorted()
        if ids.count == 1 { return ResourceLink(.entry, id: ids[0]) }
        let cause =
            ids.isEmpty
            ? "no entry has the id, slug or title \"\(name)\""
            : "\"\(name)\" could be any of the entries \(ids.listed()); write entry:ID"
        fail(.brokenLink, "in the field \(field.id): \(cause)", at: file.place(line: line))
        return nil
    }
}

extension ContentType.Field {
    /// The field that holds all these values, or nil if there are none.
    init?(inferring id: String, from values: [JSONValue]) {
        guard !values.isEmpty else { return nil }
        func all(_ test: (JSONValue) -> Bool) -> Bool { values.allSatisfy(test) }
        var definition: JSONObject = [
            "id": JSONValue(id), "name": JSONValue(id.prefix(1).uppercased() + id.dropFirst()),
        ]
        let items = all { $0.array != nil } ? Self(inferring: id, from: values.flatMap { $0.array ?? [] }) : nil
        if all({ $0["sys"]?["type"] == "Link" }) {
            definition["type"] = "Link"
            definition["linkType"] = values[0]["sys"]?["linkType"]
        } else if all({ $0.array != nil }), ["Symbol", "Link"].contains(items?.type ?? "Symbol") {
            definition["type"] = "Array"
            definition["items"] = JSONValue(
                JSONObject(
                    (items?.definition ?? ["type": "Symbol"]).filter { $0.key != "id" && $0.key != "name" }))
        } else {
            let tests: KeyValuePairs<String, (JSONValue) -> Bool> = [
                "RichText": \.isDocument, "Boolean": { $0.bool != nil }, "Integer": { $0.int != nil },
                "Number": { $0.double != nil },
                "Date": { $0.string.flatMap(ImportRun.date) != nil },
                "Symbol": {
                    $0.text.map { $0.unicodeScalars.count <= FieldLimits.symbolCharacters && !$0.hasNewline }
                        ?? false
                }, "Text": { $0.text != nil },
            ]
            definition["type"] = JSONValue(tests.first { all($0.value) }?.key ?? "Object")
        }
        self.init(id: id, definition: definition)
    }
}
