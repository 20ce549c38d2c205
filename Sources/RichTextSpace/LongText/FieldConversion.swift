import RichTextModel

/// Converts a long text field to rich text, in every entry and locale. The long text stays as it is.
struct FieldConversion {
    let source: String
    let target: String
    let bodies: BodyConverter
    let editor: EntryEditor
    let entries: PendingEntries

    private var destination: Destination { bodies.destination }
    private var log: ImportLog { bodies.log }

    func run() {
        guard destination.options.space != nil, !destination.resources.contentTypes.isEmpty else {
            return log.fail(
                .needsExport, "converting a field needs an export of the space, with its content model")
        }
        let named = destination.options.contentType
        if let named, destination.model(of: named) == nil {
            return log.fail(.importRefused, destination.messageOnMissing(contentType: named))
        }
        let types = destination.resources.contentTypes.values.filter {
            named == nil ? $0[source]?.type == "Text" : $0.id == named
        }
        if types.isEmpty { log.fail(.importRefused, "no content type has a long text field \(source)") }
        let fitting = Set(types.sorted { $0.id < $1.id }.filter(fits).map(\.id))
        let records = destination.resources.records.filter { fitting.contains($0.contentType ?? "") }
        for record in records.sorted(by: { $0.id < $1.id }) { convert(record) }
    }

    /// Reports why, where the type's fields don't allow the conversion.
    private func fits(_ type: ContentType) -> Bool {
        let cause: String
        switch (type[source], type[target]) {
        case (let from, _) where from?.type != "Text":
            let known = type.fields.filter { $0.type == "Text" }.map(\.id)
            cause = "has no long text field \(source); it has \(known.isEmpty ? "none" : known.listed())"
        case (_, nil) where !destination.options.createsModel:
            log.fail(.fieldMissing, "the content type \(type.id) has no field \(target)")
            return false
        case (_, let to?) where to.type != "RichText": cause = "has a field \(target) that is no rich text"
        case (let from?, let to?) where from.isLocalized && !to.isLocalized && destination.locales.count > 1:
            cause = "has translations of \(source), and \(target) is not localised"
        default: return true
        }
        log.fail(.importRefused, "the content type \(type.id) \(cause)")
        return false
    }

    private func convert(_ record: Resource) {
        let model = destination.model(of: record.contentType ?? "")
        let field = model?[target] ?? ContentType.Field(id: target, definition: ["type": "RichText"])
        for (name, code, value) in record.valuesByLocale where name == source {
            let locale = code ?? destination.defaultLocale
            // A field that is no longer localised may still hold old translations.
            let isServed = locale == destination.defaultLocale || model?[source]?.isLocalized == true
            guard let text = value.string, !text.trimmed.isEmpty, isServed else { continue }
            var file = SourceFile(
                path: [record.id, source, locale].joined(separator: "."), name: SourceName(key: record.id),
                id: record.id, contentType: record.contentType ?? "", locale: locale)
            file.isField = true
            file.isDraft = record.isUnpublished
            file.title = destination.resources.localized(record, in: nil).title
            guard !record.isArchived else {
                return log.warn("an import can't change an archived entry, so it is left out", at: file.place())
            }
            guard editor.hasWholeCopy(for: file) else { return }
            set(text, as: field, of: record, from: file)
        }
    }

    private func set(_ text: String, as field: ContentType.Field, of record: Resource, from file: SourceFile) {
        let converter = ValueConverter(bodies: bodies)
        let entry = entries.open(record.id, contentType: file.contentType, original: record, from: file)
        guard let converted = converter.richText(fromMarkdown: text, for: field, in: file, line: nil) else {
            return
        }
        let current = record[target]?[file.locale]
        guard current?.checksum != converted.checksum else { return }
        let hasOwnText = current?.document?.content.contains { !Structure.isBlank($0) } ?? false
        guard !hasOwnText || destination.options.forces else {
            var finding = Finding(
                .conflict, "\(target) has other rich text already, which is kept", at: file.place())
            finding.isForceable = true
            return log.add(finding)
        }
        entry.set(target, to: converted, in: file.locale)
    }
}
