import RichTextModel
import RichTextSystem

/// The records in one JSON file of another CMS, each as the files that it would be: one for each locale.
struct RecordFiles {
    private let stored: StoredFile
    private let destination: Destination
    private let source: RichTextSource

    init(_ stored: StoredFile, source: RichTextSource, destination: Destination) {
        self.stored = stored
        self.source = source
        self.destination = destination
    }

    func read(reportingTo findings: inout [Finding]) throws(ReadingError) -> [SourceFile] {
        let documents = source.documents.filter(\.isConverted)
        let groups = documents.grouped(by: \.entryNumber)
        let positions = Dictionary(uniqueKeysWithValues: groups.enumerated().map { ($1[0].entryNumber, $0) })
        // What has no id is known by its file and its place in that.
        func key(ofUnnamed number: Int) -> String {
            guard documents.count > 1 else { return stored.pathWithoutSuffix }
            return "\(stored.relativePath)-\((positions[number] ?? number) + 1)"
        }

        var files: [SourceFile] = []
        var skipped: [String] = []
        for entry in source.entries where !entry.record.sourceIDs.isEmpty {
            let record = entry.record
            let type = contentType(of: record, hasRichText: entry.hasDocuments)
            guard entry.hasDocuments || type.map(destination.accepts) ?? false else {
                skipped.append(type ?? "untyped")
                continue
            }
            files += try self.files(
                of: record, type: type, key: record.id.isEmpty ? key(ofUnnamed: entry.number) : nil)
        }
        for document in documents where document.record == nil {
            let record = Resource(.entry, id: "", fields: JSONObject([("body", document.value)]))
            files += try self.files(
                of: record, type: destination.options.contentType, key: key(ofUnnamed: document.entryNumber))
        }
        if !skipped.isEmpty {
            let message =
                "left out \(counted(skipped.count, "record")) without rich text, since the space has no type for \(skipped.uniqued().listed())"
            findings.append(Finding(.importFallback, message, at: Finding.Place(file: stored.path)))
        }
        return files
    }

    /// The option is for the records that have rich text, and not for the authors and categories beside them.
    private func contentType(of record: Resource, hasRichText: Bool) -> String? {
        let own = (record.contentType ?? record.collection).map(destination.contentType)
        let isKnown =
            record.contentType != nil || own.map(destination.accepts) ?? false && destination.knowsTypes
        guard !hasRichText else { return destination.options.contentType ?? (isKnown ? own : nil) }
        let isBesideBodies = record.contentType == nil && !source.documents.isEmpty
        return isBesideBodies ? destination.options.contentType ?? own : own
    }

    private func files(of record: Resource, type: String?, key: String?) throws(ReadingError) -> [SourceFile] {
        guard let type else {
            throw ReadingError(.malformed, "the file has no content type", rule: .noContentType)
        }
        guard destination.accepts(type) else {
            throw ReadingError(
                .malformed, destination.messageOnMissing(contentType: type), rule: .importRefused)
        }
        // A record is known by its own id, whichever file and page it comes in, and a translation by its original's.
        let original = record.translationIDs.first {
            destination.locale(matching: $0.key) == destination.defaultLocale
        }
        let name = SourceName(key: key ?? original?.value.text ?? record.sourceIDs[0])
        let derivedID = DerivedID(
            of: stored, named: name, contentType: type, collection: record.collection ?? "")

        var files: [SourceFile] = []
        for (locale, fields) in try destination.translations(of: record) {
            var file = SourceFile(
                path: stored.path, name: name, id: derivedID.usual, derivedID: derivedID, contentType: type,
                locale: locale)
            file.record = record
            // Contentful would publish the whole entry, with any draft locale and any edit.
            file.isDraft =
                record.isUnpublished || record.hasUnpublishedEdits
                || !record.locales(withStatus: .draft).isEmpty
            file.title = (fields["title"] ?? fields["name"])?.string
            let members = fields.filter { $0.key != "locale" }.map(SourceFile.Member.init)
            file.members = destination.mapped(members, for: file)
            takeBody(of: &file, from: record)
            files.append(file)
        }
        return files
    }

    /// A record's only rich text is its body, whatever it is called, unless the configuration has renamed it.
    private func takeBody(of file: inout SourceFile, from record: Resource) {
        let richTexts = record.valuesByLocale.filter(\.value.isDocument).map(\.field).uniqued()
        if richTexts.isEmpty { return takeSections(of: &file) }
        guard richTexts.count == 1, let index = file.members.firstIndex(where: \.isRichText),
            case .stored(let value) = file.members[index].value
        else { return }
        let key = file.members.remove(at: index).key
        let namesake = destination.model(of: file.contentType)?.field(forKey: key)
        let usual = namesake?.type == "RichText" ? destination.options.field ?? namesake?.id : nil
        let field = key == richTexts[0] ? usual ?? destination.bodyField(of: file.contentType) : key
        file.body = SourceFile.Body(field: field, value: value)
    }

    /// Where the content type has rich text and no field for a record's sections, they become its body.
    private func takeSections(of file: inout SourceFile) {
        let field = destination.bodyField(of: file.contentType)
        guard let model = destination.model(of: file.contentType), model[field]?.type == "RichText" else {
            return
        }
        var content: [RichTextNode] = []
        file.members.removeAll { member in
            guard case .stored(let value) = member.value, References(value)?.areBlocks ?? false,
                (model.field(forKey: member.key)?.id ?? field) == field
            else { return false }
            content += blocks(of: value, named: member.key)
            return true
        }
        if !content.isEmpty {
            file.body = SourceFile.Body(field: field, value: JSONValue(RichTextDocument(content)))
        }
    }

    /// A section is embedded where the space has its type, and otherwise gives way to its texts and pictures.
    private func blocks(of value: JSONValue, named key: String) -> [RichTextNode] {
        if let document = value.document { return document.content }
        if let text = value.string {
            let isHeading = ["title", "heading", "headline", "question"].contains {
                key.lowercased().hasSuffix($0)
            }
            if isHeading { return [.heading(level: 2, [.text(text)])] }
            return [.paragraph([text.isWebAddress ? .link(to: text, [.text(text)]) : .text(text)])]
        }
        return value.links.flatMap { link -> [RichTextNode] in
            guard let block = link.resolved, block.isCustomBlock,
                destination.model(of: destination.contentType(forSourceType: block.contentType ?? "")) == nil
            else { return [.embed(link)] }
            return source.resources.localized(block, in: nil).fields.flatMap {
                blocks(of: $0.value, named: $0.key)
            }
        }
    }
}

extension Destination {
    /// The fields of a record or a block in each of the space's locales that it has values for.
    func translations(of record: Resource) throws(ReadingError) -> [(locale: String, fields: JSONObject)] {
        var translations: [(locale: String, fields: JSONObject)] = []
        let shared = record.sharedFields
        for (name, code, value) in record.valuesByLocale {
            let own = shared.contains(name) || code == Resource.unnamedLocale ? nil : code
            // The option also says which locale is meant by one that the space spells in another way.
            let stand = record.holdsAllLocales ? nil : options.locale.flatMap(locale)
            let unnamed =
                record.isCustomBlock || record.holdsAllLocales
                ? defaultLocale : stand ?? options.locale ?? defaultLocale
            guard let locale = locale(matching: own ?? unnamed) ?? stand else {
                throw ReadingError(.malformed, messageOnMissing(locale: own ?? unnamed), rule: .importRefused)
            }
            if !translations.contains(where: { $0.locale == locale }) { translations.append((locale, [:])) }
            for index in translations.indices where translations[index].locale == locale {
                translations[index].fields[name] = value
            }
        }
        return translations
    }
}

extension SourceFile.Member {
    /// A field of a record.
    init(_ field: JSONObject.Element) {
        let first = field.value.array?.first ?? field.value
        let isStored = first.isDocument || first.plainObject?["sys"] != nil
        self.init(
            key: field.key, value: isStored ? .stored(field.value) : .typed(FrontValue(field.value)), line: nil)
    }

    var isRichText: Bool { if case .stored(let value) = value { value.isDocument } else { false } }
}
