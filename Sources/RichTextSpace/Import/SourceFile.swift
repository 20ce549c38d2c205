import RichTextDialects
import RichTextHTML
import RichTextImport
import RichTextModel
import RichTextSystem

/// One Markdown or HTML file, read, and the entry and locale that it is for.
struct SourceFile {
    static let suffixes: [String] = MarkdownReader().suffixes + HTMLReader().suffixes

    let path: String
    /// Its name without the extension and a locale's code, or its folder's name for an index.
    let stem: String
    /// Rich text. Where it is the same as in the space, it is the space's own value, which takes no more memory.
    let body: JSONValue
    let title: String?
    /// The front matter, less the keys that say which entry it is.
    let members: [FrontMatter.Member]
    let isLossless: Bool
    let id: String
    let contentType: String
    let locale: String
    let bodyField: String
    let version: Int?
    /// For lossless Markdown that was written from an entry, the checksum of each field as it was then.
    let checksums: [String: String]?

    func place(line: Int? = nil) -> Finding.Place { Finding.Place(file: path, line: line) }
}

extension ImportRun {
    /// One for each document in the file. There is none after a fault, which has then been reported.
    mutating func read(_ path: String, relativePath: String) -> [SourceFile] {
        let suffix = Path.suffix(of: path)
        let isHTML = HTMLReader().suffixes.contains(suffix)
        let isJSON = ContentfulReader().suffixes.contains(suffix)
        let readers = Readers.table(selector: options.selector, isLossless: options.readsLossless)
        let format = readers.first { $0.suffixes.contains(suffix) } ?? readers.format(for: ".md")
        var collector = SourceCollector(limits: options.limits)
        do {
            collector.read(
                SourceInput(
                    name: path,
                    buffer: try File.contents(of: path, limit: format.maximumBytes(within: options.limits))),
                as: format)
            let source = collector.source
            findings += source.findings.filter { $0.rule != .frontMatter }.map {
                Finding($0.rule, $0.message, severity: max($0.severity, .warning), at: $0.place)
            }
            guard isJSON else {
                return try source.documents.map {
                    try file(at: path, relativePath: relativePath, $0, isMarkdown: !isHTML)
                }
            }
            let documents = source.documents.filter(\.isConverted)
            if documents.isEmpty {
                findings.append(
                    Finding(
                        .noRichText, "the file has no rich text of another CMS, so it is left out",
                        severity: .note, at: Finding.Place(file: path)))
            }
            return try documents.grouped(by: \.entryNumber).enumerated().flatMap { number, fields in
                try fields.map { document in
                    // A record is known by its own id, whichever file and page it comes in.
                    let name =
                        document.entryID.map { "\($0).json" }
                        ?? (documents.count == 1 ? relativePath : "\(relativePath)-\(number + 1).json")
                    return try file(
                        at: path, relativePath: name, document, isMarkdown: false,
                        field: fields.count > 1 ? document.field.map(Self.fieldID) : nil)
                }
            }
        } catch let error as ReadingError {
            fail(error.finding.rule, error.message, at: Finding.Place(file: path, line: error.line))
        } catch {
            fail(.unreadable, "\(error)", at: Finding.Place())
        }
        return []
    }

    private func file(
        at path: String, relativePath: String, _ document: SourceDocument, isMarkdown: Bool,
        field ownField: String? = nil
    )
        throws(ReadingError) -> SourceFile
    {
        if let fault = document.frontMatter?.fault { throw fault }
        var members = document.frontMatter?.members ?? []
        var seen: Set<String> = []
        if let repeated = members.first(where: { !seen.insert($0.key).inserted }) {
            throw ReadingError(
                .malformed, "the front matter has the key \(repeated.key) twice", line: repeated.line)
        }
        members += (document.entry?.fields ?? [:]).compactMap { key, value in
            key == "locale"
                ? nil
                : value.text.map {
                    FrontMatter.Member(key: key, value: .scalar($0, isQuoted: value.string != nil), line: 1)
                }
        }
        let isEdit = members.contains { $0.key == "checksums" }
        func take(_ key: String) -> String? {
            members.firstIndex { $0.key == key }.flatMap { members.remove(at: $0).value.text }
        }
        func refusal(_ message: String, key: String) -> ReadingError {
            ReadingError(
                .malformed, message,
                line: document.frontMatter?.members.first { $0.key == key }?.line,
                rule: .importRefused)
        }

        // `tides.de-DE.md` is the German of `tides.md`.
        var name = String(relativePath.dropLast(Path.suffix(of: relativePath).count + 1))
        let known = resources.locales.all
        let suffix = name.suffix(after: ".").flatMap { known.contains($0) ? $0 : nil }
        if let suffix { name.removeLast(suffix.count + 1) }
        let asked = take("locale") ?? suffix ?? options.locale ?? defaultLocale
        guard
            let locale = resources.locales.declaredDefault == nil
                ? asked : known.first(where: { $0.lowercased() == asked.lowercased() })
        else {
            throw refusal("the space has no locale \(asked); it has \(known.listed())", key: "locale")
        }

        let givenID = take("id")
        let givenType = take("contentType")
        if let givenID, !givenID.isValidID {
            throw refusal(
                "the id \"\(givenID)\" is not 1 to 64 letters, digits, dots, hyphens and underscores", key: "id"
            )
        }
        let existingType = givenID.flatMap { resources.record(for: ResourceLink(.entry, id: $0)) }?.contentType
        guard let type = givenType ?? existingType ?? options.contentType else {
            throw ReadingError(.malformed, "the file has no content type", rule: .noContentType)
        }
        if let existingType, existingType != type {
            throw refusal(
                "entry \(givenID ?? "") is of the type \(existingType), which can't be changed",
                key: "contentType")
        }
        if !resources.contentTypes.isEmpty, resources.contentTypes[type] == nil, !options.createsModel {
            throw refusal(
                "the space has no content type \(type); it has \(resources.contentTypes.keys.sorted().listed())",
                key: "contentType")
        }

        let richTexts = resources.contentTypes[type]?.fields.filter { $0.type == "RichText" } ?? []
        // Other tools use these keys for their own ends.
        let isOurs = isEdit || (givenID != nil && givenType != nil)
        let field =
            (isOurs ? take("field") : nil) ?? ownField ?? options.field
            ?? (richTexts.count == 1 ? richTexts[0].id : "body")
        let version = isOurs ? take("version").flatMap { Int($0) } : nil
        let pairs = take("checksums")?.split(separator: " ").map { String($0).pieces(separatedBy: "=") }
        let parts = name.pieces(separatedBy: "/")
        let stem =
            parts.count > 1 && ["index", "_index", "README"].contains(parts[parts.count - 1])
            ? parts[parts.count - 2] : parts[parts.count - 1]
        let stored =
            isEdit
            ? givenID.flatMap { resources.record(for: ResourceLink(.entry, id: $0)) }?[field]?[locale] : nil
        let body =
            stored.flatMap { $0.document?.normalized == document.document.normalized ? $0 : nil }
            ?? document.value
        return SourceFile(
            path: path, stem: stem, body: body, title: document.title, members: members,
            isLossless: isMarkdown && (isEdit || options.readsLossless),
            id: givenID ?? Self.id(named: stem, for: type + "/" + name), contentType: type, locale: locale,
            bodyField: field, version: version,
            checksums: isEdit ? Dictionary((pairs ?? []).map { ($0[0], $0.last ?? "") }) { $1 } : nil)
    }

    /// An id that is the same in every run, and says what it is for.
    static func id(named name: String, for identity: String) -> String {
        let words = name.lowercased().utf8.split { !$0.isAlphanumeric }.map {
            String(decoding: $0, as: UTF8.self)
        }
        return (words.isEmpty ? "" : words.joined(separator: "-").prefix(40) + "-")
            + String(FNV1a.of(identity), radix: 36)
    }
}
