import RichTextImport
import RichTextModel
import RichTextPublishing

/// Gives one value the type of its field.
///
/// A value that doesn't fit is passed on as it is, for validation to name. It returns nil only after reporting why.
struct ValueConverter {
    let bodies: BodyConverter

    private var targets: LinkTargets { bodies.targets }

    func value(of value: SourceFile.Member.Value, as field: ContentType.Field?, in file: SourceFile, line: Int?)
        -> JSONValue?
    {
        switch value {
        case .typed(let typed): self.value(of: typed, as: field, in: file, line: line)
        case .stored(let json): self.value(ofStored: json, as: field, in: file)
        }
    }

    private func value(ofStored json: JSONValue, as field: ContentType.Field?, in file: SourceFile)
        -> JSONValue?
    {
        let wantsText = field?.type == "Symbol" || field?.type == "Text"
        if let document = json.document {
            let words = document.content.map(\.plainText).joined(separator: "\n\n")
            return field?.type == "Symbol" ? JSONValue(words) : bodies.value(of: document, for: field, in: file)
        }
        if field?.type == "Object" { return json.withoutSystem }
        if json.array != nil || field?.type == "Array" {
            return JSONValue(
                (json.array ?? [json]).compactMap { value(ofStored: $0, as: field?.items, in: file) })
        }
        guard let link = ResourceLink(field: json) else { return json }
        if wantsText, let text = link.resolved?.pictureParts?.url ?? link.resolved?.title {
            return JSONValue(text)
        }
        return bodies.target(of: link, in: file)?.jsonValue
    }

    private func value(of typed: FrontValue, as field: ContentType.Field?, in file: SourceFile, line: Int?)
        -> JSONValue?
    {
        guard let field else {
            if let link = typed.text.flatMap(ResourceLink.init(address:)) { return link.jsonValue }
            return typed.text.flatMap(Timestamp.init(_:)).map { JSONValue($0.asInContentful) } ?? typed.json
        }
        if field.type == "Array" {
            let items = typed.items
            let values = items.compactMap { value(of: $0, as: field.items, in: file, line: line) }
            return values.count == items.count ? JSONValue(values) : nil
        }
        if field.linkType == "Asset", typed.text == nil, !typed.isList, let picture = typed.pictures.first {
            return targets.assets.asset(
                at: picture.address, description: picture.description, in: file, line: line)?.jsonValue
        }
        guard let text = typed.text else { return typed.exactJSON }
        switch field.type {
        case "Symbol", "Text": return JSONValue(text)
        case "Integer", "Number": return Self.number(text) ?? typed.json
        case "Boolean": return typed.bool.map { JSONValue($0) } ?? typed.json
        case "Date": return JSONValue(Timestamp(written: text)?.asInContentful ?? text)
        case "Link", "ResourceLink":
            return targets.target(named: text, for: field, in: file, line: line)?.jsonValue
        case "RichText": return richText(fromMarkdown: text, for: field, in: file, line: line)
        default: return typed.exactJSON
        }
    }

    private static func number(_ text: String) -> JSONValue? {
        if let whole = Int(text) { return JSONValue(whole) }
        guard let number = Double(text), number.isFinite else { return nil }
        return (try? JSONValue(json: text)) ?? JSONValue(number)
    }

    func richText(
        fromMarkdown text: String, for field: ContentType.Field, in file: SourceFile, line: Int?
    ) -> JSONValue? {
        let reader: any SourceFormat = file.isLossless ? LosslessMarkdownReader() : MarkdownReader()
        let (document, findings) = reader.read(field: text, limits: bodies.destination.options.limits)
        for finding in findings {
            let message = "in the field \(field.id): \(finding.message)"
            bodies.log.add(
                Finding(
                    finding.rule, message, severity: max(finding.severity, .warning), at: file.place(line: line)
                ))
        }
        return document.map { JSONValue(bodies.richText($0, for: field, in: file)) }
    }
}

extension JSONValue {
    /// The value with the fields of each block or record in place of it.
    fileprivate var withoutSystem: JSONValue {
        if let elements = array { return JSONValue(elements.map(\.withoutSystem)) }
        guard plainObject?["sys"] != nil, let fields = self["fields"]?.plainObject else { return self }
        return JSONValue(JSONObject(fields.map { ($0.key, $0.value.withoutSystem) }))
    }
}

extension FrontValue {
    var isList: Bool { if case .list = self { true } else { false } }

    /// The items of a list, or of a text with commas.
    fileprivate var items: [FrontValue] {
        switch self {
        case .list(let items): items
        case .scalar(let text, isQuoted: false):
            text.pieces(separatedBy: ",").map { .scalar($0.trimmed, isQuoted: true) }
        default: [self]
        }
    }

    /// The pictures that it may name: by a path, or as themes do, by a map such as `{image: a.png, alt: Quay}`.
    var pictures: [(address: String, description: String)] {
        switch self {
        case .scalar: return text.map { [($0, "")] } ?? []
        case .list(let items): return items.flatMap(\.pictures)
        case .map(let members):
            func text(_ keys: [String]) -> String? { members.first { keys.contains($0.key) }?.value.text }
            return text(["image", "src", "path", "url"]).map { [($0, text(["alt", "caption"]) ?? "")] } ?? []
        }
    }
}
