import RichTextModel

/// Turns a file's front matter and body into the values of its entry's fields.
struct FieldConverter {
    private let bodies: BodyConverter
    private let converter: ValueConverter
    private let tags: NewTags
    /// The content types and keys that have no field yet, and name a local picture in some file.
    private var pictureKeys: Set<[String]> = []
    /// Those that hold the id of another record in some file.
    private var linkKeys: Set<[String]> = []

    private var destination: Destination { bodies.destination }
    private var log: ImportLog { bodies.log }

    init(files: [SourceFile], bodies: BodyConverter, tags: NewTags) {
        self.bodies = bodies
        self.tags = tags
        converter = ValueConverter(bodies: bodies)
        for file in files where !file.isEdit && file.record == nil {
            for member in file.members
            where destination.model(of: file.contentType)?.field(forKey: member.key) == nil {
                guard let picture = member.typed?.pictures.first,
                    bodies.targets.assets.isLocalPicture(picture.address, in: file)
                else { continue }
                pictureKeys.insert([file.contentType, member.key])
            }
        }
        for file in files where file.record?.linksByID ?? false {
            for member in file.members where file.record?.bookkeepingFields.contains(member.key) == false {
                let namesRecord = member.quotedTexts.contains { bodies.targets.isRecord($0, besides: file) }
                if namesRecord { linkKeys.insert([file.contentType, member.key]) }
            }
        }
    }

    func values(of file: SourceFile, for entry: PendingEntry) -> [FieldValue] {
        let current = entry.original.map { destination.resources.localized($0, in: file.locale) }
        var values = file.members.compactMap { value(of: $0, in: file, for: entry, current: current) }
        var body = file.body?.value.document

        if !file.isEdit {
            var given = Set(values.map(\.name))
            let implied = impliedValues(of: file, body: &body, for: entry, current: current)
            values += implied.filter { given.insert($0.name).inserted }
        }
        if let stored = file.body {
            let field = destination.model(of: file.contentType)?[stored.field]
            let converted = body.map { bodies.value(of: $0, for: field, in: file) }
            values.append(FieldValue(stored.field, converted ?? stored.value))
        }
        return values + removedFields(of: file, besides: values)
    }

    /// Makes entries of the blocks and records that the bodies and fields have met, and of those inside them.
    func addParts() {
        while let part = bodies.takePart() {
            let source = part.source
            let type = destination.contentType(
                forSourceType: source.contentType ?? source.collection ?? "block")
            guard destination.accepts(type) else {
                log.fail(
                    .importRefused, "the space has no content type \(type) for a custom block",
                    at: part.file.place())
                continue
            }
            guard let entry = bodies.openPart(part.id, contentType: type, of: part.file) else { continue }
            entry.isMarkedAsDraft = source.isMarkedAsDraft
            do { try fill(entry, from: part) } catch {
                log.fail(.importRefused, error.message, at: part.file.place())
            }
        }
    }

    private func fill(_ entry: PendingEntry, from part: BodyConverter.Part) throws(ReadingError) {
        var source = part.source
        source.locale = nil
        for (locale, fields) in try destination.translations(of: source) {
            var file = SourceFile(
                path: part.file.path, name: part.file.name, id: part.id, contentType: entry.contentType,
                locale: locale)
            file.isDraft = part.file.isDraft || entry.isMarkedAsDraft
            file.record = source
            for member in destination.mapped(fields.map(SourceFile.Member.init), for: file) {
                guard let value = value(of: member, in: file, for: entry, current: nil) else { continue }
                entry.set(value.name, to: value.value, in: locale)
            }
        }
    }

    /// Nil where the member is empty, has no field or has been reported.
    private func value(
        of member: SourceFile.Member, in file: SourceFile, for entry: PendingEntry, current: Resource?
    )
        -> FieldValue?
    {
        if member.typed?.isNull ?? false { return nil }
        let key = LosslessKeys.field(forKey: member.key)
        let model = destination.model(of: file.contentType)
        var field = model?.field(forKey: key)
        if let model, !model.fields.isEmpty, field == nil, !destination.options.createsModel {
            leaveOut(member, of: file, entry: entry)
            return nil
        }
        let name = field?.id ?? (current?[key] == nil ? DerivedID.field(for: key) : key)
        guard name != file.body?.field else {
            let message = "the field \(name) is the file's body, so front matter can't set it"
            log.fail(.importRefused, message, at: file.place(line: member.line))
            return nil
        }
        // What wasn't edited comes back the same, even if it doesn't fit its field.
        if let written = file.checksums?[name], let untouched = member.typed?.exactJSON,
            untouched.checksum == written
        {
            return FieldValue(name, untouched, line: member.line)
        }
        field = field ?? current?[name].flatMap { ContentType.Field(inferring: name, from: [$0]) }
        if field == nil, pictureKeys.contains([file.contentType, member.key]) {
            field = .pictures(name, isList: member.typed?.isList ?? false)
        }
        if field == nil, linkKeys.contains([file.contentType, member.key]) {
            return member.asLinks.flatMap {
                converter.value(of: .stored($0), as: nil, in: file, line: member.line)
            }
            .map { FieldValue(name, $0, line: member.line) }
        }
        let takesList = field == nil || field?.type == "Array"
        let given = takesList ? member.terms(in: file).map { .typed($0) } ?? member.value : member.value
        let value = converter.value(of: given, as: field, in: file, line: member.line)
        return value.map { FieldValue(name, $0, line: member.line) }
    }

    /// `tags` become the entry's tags where its type has no such field.
    private func leaveOut(_ member: SourceFile.Member, of file: SourceFile, entry: PendingEntry) {
        let place = file.place(line: member.line)
        let message = "the content type \(file.contentType) has no field \(member.key)"
        let isStatus = FileRules.statusKeys.contains(member.key.lowercased())
        let list = member.terms(in: file) ?? member.typed
        if member.key.lowercased() == "tags", let names = list?.json.array?.compactMap(\.text) {
            let ids = names.map(tags.id)
            if entry.isPartOfFile { ids.forEach(entry.add) } else { entry.wantedTags += ids }
        } else if file.isEdit || member.isRichText {
            log.fail(.fieldType, message, at: place)
        } else if !isStatus, !(file.record?.bookkeepingFields.contains(member.key) ?? false) {
            log.warn(message + ", so it is left out", at: place)
        }
    }

    /// A title, a slug and a date from the file itself, and the configured defaults.
    ///
    /// A first heading that is the title is taken out of the body.
    private func impliedValues(
        of file: SourceFile, body: inout RichTextDocument?, for entry: PendingEntry, current: Resource?
    )
        -> [FieldValue]
    {
        let model = destination.model(of: file.contentType)
        func field(_ key: String) -> String? {
            guard let model else { return file.members.first { $0.key.lowercased() == key }?.key ?? key }
            let field = model.field(forKey: key)
            return file.locale == destination.defaultLocale || field?.isLocalized ?? false ? field?.id : nil
        }
        var values: [FieldValue] = []
        if model == nil || model?.field(forKey: "title") != nil, let content = body?.content, content.count > 1,
            body?.leadingTitle == file.likelyTitle
        {
            body?.content.removeFirst()
        }
        // A record's id makes a poor title or slug, but a page needs them.
        let hasOwnPage = file.record == nil || (file.body != nil && file.locale == destination.defaultLocale)
        let isNamed = model == nil && file.record?["name"] != nil
        if let name = field("title"), hasOwnPage || file.title != nil, !isNamed {
            values.append(FieldValue(name, JSONValue(file.likelyTitle)))
        }
        if let name = field("slug"), hasOwnPage, current?[name] == nil, !file.name.slug.isEmpty {
            values.append(FieldValue(name, JSONValue(file.name.slug)))
        }
        if let name = field("date"), let date = file.name.date, current?[name] == nil {
            values.append(FieldValue(name, JSONValue(date)))
        }
        guard file.locale == destination.defaultLocale else { return values }

        let given = Set(file.members.map { model?.field(forKey: $0.key)?.id ?? $0.key })
        let defaults = destination.mappings[file.contentType]?.defaults ?? [:]
        return values
            + defaults.filter { !given.contains($0.key) && current?[$0.key] == nil }.compactMap {
                value(
                    of: SourceFile.Member(key: $0.key, value: .typed(FrontValue($0.value)), line: nil),
                    in: file, for: entry, current: current)
            }
    }

    /// A field that the file was written with, and no longer has, was removed.
    private func removedFields(of file: SourceFile, besides values: [FieldValue]) -> [FieldValue] {
        guard let checksums = file.checksums else { return [] }
        // A member that was refused is still there.
        let members = file.members.filter { !($0.typed?.isNull ?? false) }.map {
            LosslessKeys.field(forKey: $0.key)
        }
        let present = Set(values.map(\.name) + members)
        return checksums.fields.filter { !present.contains($0) }.map { FieldValue($0, nil) }
    }
}

extension SourceFile {
    /// The title in the front matter, else the first heading, else the file's name.
    var likelyTitle: String { title ?? body?.value.document?.leadingTitle ?? name.words }
}

extension SourceFile.Member {
    /// The text, or the texts in a list. A number is none.
    fileprivate var quotedTexts: [String] {
        guard let json = typed?.exactJSON else { return [] }
        return (json.array ?? [json]).compactMap(\.string).filter { !$0.isEmpty }
    }

    /// Its texts as links to the records that have those ids. It is nil where there are none.
    fileprivate var asLinks: JSONValue? {
        let links = quotedTexts.map { ResourceLink(.entry, id: $0).jsonValue }
        return typed?.isList ?? false ? JSONValue(links) : links.first
    }

    /// The list that a file means where it gives its tags or categories as one text.
    fileprivate func terms(in file: SourceFile) -> FrontValue? {
        let isFromGenerator = !file.isEdit && file.record == nil
        guard isFromGenerator, ["tags", "categories"].contains(key.lowercased()), let text = typed?.text else {
            return nil
        }
        return .list(PostPath(file.path).terms(in: text).map { .scalar($0, isQuoted: true) })
    }
}

extension RichTextDocument {
    fileprivate var leadingTitle: String? {
        guard case .heading(let first)? = content.first, first.level == 1, first.content.every(Structure.isText)
        else { return nil }
        return first.content.plainText
    }
}
