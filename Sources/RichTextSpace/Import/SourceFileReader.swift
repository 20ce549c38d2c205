import RichTextModel
import RichTextPublishing
import RichTextSystem

/// Reads a file, and finds out which entry and locale it is for.
struct SourceFileReader: Sendable {
    struct Contents: Sendable {
        /// One for each document or record. There is none after a fault.
        var files: [SourceFile] = []
        /// The files of another CMS, which the records in any input may link to.
        var assets: [Resource] = []
        var findings: [Finding] = []
    }

    let destination: Destination
    private let store: any ImportStore
    private let readers: [any SourceFormat]
    private let names: SourceName.Parser

    private var options: SpaceImporter { destination.options }

    init(store: any ImportStore, destination: Destination) {
        self.store = store
        self.destination = destination
        readers = Readers.table(
            selector: destination.options.selector, isLossless: destination.options.readsLossless)
        names = SourceName.Parser(files: store.documents, locales: destination.locales)
    }

    func read(_ stored: StoredFile) -> Contents {
        let suffix = Path.suffix(of: stored.path)
        let format = readers.first { $0.suffixes.contains(suffix) } ?? readers.format(for: ".md")
        var findings: [Finding] = []
        do {
            let bytes = try store.contents(of: stored.path, limit: format.maximumBytes(within: options.limits))
            var collector = SourceCollector(limits: options.limits)
            var input = SourceInput(name: stored.path, buffer: bytes)
            input.fileRules = stored.rules
            collector.read(input, as: format)
            let source = collector.finish()
            // What is only a note in a preview is a loss in a space.
            findings = source.findings.filter { $0.rule != .frontMatter }.map {
                Finding($0.rule, $0.message, severity: max($0.severity, .warning), at: $0.place)
            }
            guard ContentfulReader().suffixes.contains(suffix) else {
                let isMarkdown = format.suffixes.contains("md")
                var files = try source.documents.map { try file(of: $0, in: stored, isMarkdown: isMarkdown) }
                if files.first?.isEdit ?? false { files[0].hash = bytes.withBytes { FNV1a.of($0.buffer) } }
                return Contents(files: files, findings: findings)
            }
            let records = try RecordFiles(stored, source: source, destination: destination).read(
                reportingTo: &findings)
            let assets = source.resources.filter { $0.pictureParts != nil }
            if records.isEmpty, assets.isEmpty {
                let message = "the file has no rich text of another CMS, so it is left out"
                findings.append(
                    Finding(.noRichText, message, severity: .note, at: Finding.Place(file: stored.path)))
            }
            return Contents(files: records, assets: assets, findings: findings)
        } catch let error as ReadingError {
            let place = Finding.Place(file: stored.path, line: error.line)
            return Contents(
                findings: findings + [Finding(error.finding.rule, error.message, severity: .error, at: place)])
        } catch {
            return Contents(findings: [Finding(.unreadable, "\(error)", severity: .error)])
        }
    }

    private func file(of document: SourceDocument, in stored: StoredFile, isMarkdown: Bool) throws(ReadingError)
        -> SourceFile
    {
        var keys = try IdentityKeys(document.frontMatter, destination: destination)
        let name = names.name(of: stored)
        let original = keys.id.flatMap(destination.entry)
        let type = try contentType(in: keys, of: original)
        let derivedID = DerivedID(of: stored, named: name, contentType: type)
        var file = SourceFile(
            path: stored.path, name: name, id: keys.id ?? derivedID.usual,
            derivedID: keys.id == nil ? derivedID : nil, contentType: type,
            locale: try locale(in: keys, of: name, original: original))
        file.relativePath = stored.relativePath
        file.title = document.title
        file.isLossless = isMarkdown && (keys.checksums != nil || options.readsLossless)
        file.isDraft = keys.checksums == nil && document.isDraft
        file.version = keys.version
        file.checksums = keys.checksums
        file.members = destination.mapped(keys.takeOthers(), for: file)
        file.body = try body(document, in: keys.field, of: file, original: original)
        return file
    }

    private func contentType(in keys: IdentityKeys, of original: Resource?) throws(ReadingError) -> String {
        guard let type = keys.contentType ?? original?.contentType ?? options.contentType else {
            throw ReadingError(.malformed, "the file has no content type", rule: .noContentType)
        }
        if let original, let existing = original.contentType, existing != type {
            throw keys.refusal(
                "entry \(original.id) is of the type \(existing), which can't be changed", at: "contentType")
        }
        guard destination.accepts(type) else {
            throw keys.refusal(destination.messageOnMissing(contentType: type), at: "contentType")
        }
        return type
    }

    private func locale(in keys: IdentityKeys, of name: SourceName, original: Resource?) throws(ReadingError)
        -> String
    {
        let given = keys.locale ?? name.locale ?? options.locale
        let isTranslatable = keys.checksums != nil && destination.locales.count > 1
        if given == nil, isTranslatable {
            throw keys.refusal(
                "the file doesn't say which locale it is in; add a line such as locale: \(destination.defaultLocale)",
                at: "id")
        }
        let asked = given ?? destination.defaultLocale
        guard let locale = destination.locale(matching: asked) else {
            throw keys.refusal(destination.messageOnMissing(locale: asked), at: "locale")
        }
        if isTranslatable, let original, let named = namedLocale(in: name, of: original), named != locale {
            throw keys.refusal(
                "the file's name says that it is in \(named), and its front matter says \(locale)", at: "locale"
            )
        }
        return locale
    }

    /// The locale in `tides.de.md` or `de/tides.md`, unless that is just what the entry is called.
    private func namedLocale(in name: SourceName, of entry: Resource) -> String? {
        let folder = name.key.pathParts.dropLast().first.map { String($0) }
        guard let code = name.locale ?? folder, destination.locales.contains(code) else { return nil }
        let slugs = entry["slug"]?.object?.compactMap(\.value.string) ?? []
        let isOwnName = (slugs + [entry.id]).contains { $0.split { "./".contains($0) }.contains(code[...]) }
        return isOwnName ? nil : code
    }

    private func body(
        _ document: SourceDocument, in givenField: String?, of file: SourceFile, original: Resource?
    )
        throws(ReadingError) -> SourceFile.Body?
    {
        let content = document.document
        guard file.isEdit else {
            let field = givenField ?? destination.bodyField(of: file.contentType)
            return SourceFile.Body(field: field, value: document.value)
        }
        guard let field = givenField else {
            if content.content.isEmpty { return nil }
            let message =
                "the file has text below its front matter, but no line such as field: body that says where that goes"
            throw ReadingError(.malformed, message, rule: .importRefused)
        }
        if content.content.isEmpty, file.checksums?[field] == nil { return nil }
        guard let original, let stored = destination.resources.localized(original, in: file.locale)[field]
        else {
            return SourceFile.Body(field: field, value: document.value)
        }
        let normal = content.normalized
        if stored.allDocuments.contains(where: { $0.normalized == normal }) {
            return SourceFile.Body(field: field, value: stored)
        }
        // Version 1.1 wrote rich text from inside a JSON field as the body, and left the rest of that field out.
        guard stored.isDocument || stored.allDocuments.isEmpty else {
            let message =
                "the text is only a part of the field \(field); write the file anew, and edit its front matter"
            throw ReadingError(.malformed, message, rule: .importRefused)
        }
        return SourceFile.Body(field: field, value: document.value)
    }
}

extension Destination {
    /// The field for a body that doesn't say where it goes.
    func bodyField(of contentType: String) -> String {
        let fields = model(of: contentType)?.fields ?? []
        let richTexts = fields.filter { $0.type == "RichText" }
        var candidates = richTexts.isEmpty ? fields.filter { $0.type == "Text" } : richTexts
        if candidates.count > 1 { candidates.removeAll { !FieldName($0.id).isOne(of: Vocabulary.body) } }
        return options.field ?? (candidates.count == 1 ? candidates[0].id : "body")
    }

    func messageOnMissing(contentType: String) -> String {
        "the space has no content type \(contentType); it has \(resources.contentTypes.keys.sorted().listed())"
    }

    func messageOnMissing(locale: String) -> String {
        "the space has no locale \(locale); it has \(locales.listed())"
    }
}

extension JSONValue {
    /// The value if it is rich text, or else all the rich text inside it.
    fileprivate var allDocuments: [RichTextDocument] {
        if let document = document ?? nestedDocument?.document { return [document] }
        return (array ?? plainObject?.map(\.value) ?? []).flatMap(\.allDocuments)
    }
}
