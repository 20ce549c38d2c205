import RichTextModel

/// The validations that need other entries, an asset's file or a regular expression. They stop only publishing.
final class PublishingRules {
    private struct UniqueValue: Hashable {
        let contentType: String?
        let field: String
        let locale: String
        let value: JSONValue
    }

    private let resources: ResourceSet
    /// The published entries that have each value of a unique field.
    private var holders: [UniqueValue: [String]] = [:]
    /// Nil for a pattern that Swift can't read.
    private var expressions: [JSONValue: Regex<AnyRegexOutput>?] = [:]

    init(in resources: ResourceSet, drafts: Set<String>) {
        self.resources = resources
        let uniqueFields = resources.contentTypes.mapValues { $0.fields.filter(\.isUnique) }
        for entry in resources.records where !entry.isUnpublished && !drafts.contains(entry.id) {
            for field in uniqueFields[entry.contentType ?? ""] ?? [] {
                for (locale, value) in entry[field.id]?.object ?? [:] where !value.isNull {
                    let key = UniqueValue(
                        contentType: entry.contentType, field: field.id, locale: locale, value: value)
                    holders[key, default: []].append(entry.id)
                }
            }
        }
    }

    func faults(of entry: Resource) -> [Finding] {
        var faults: [Finding] = []
        for field in resources.contentType(of: entry)?.fields ?? [] {
            for (locale, value) in entry[field.id]?.object ?? [:] {
                var messages = self.messages(on: value, as: field)
                let key = UniqueValue(
                    contentType: entry.contentType, field: field.id, locale: locale, value: value)
                if field.isUnique, let other = holders[key]?.lazy.filter({ $0 != entry.id }).min() {
                    messages.append("\(value.json.prefix(80)) must be unique, and entry \(other) has it too")
                }
                let place = Finding.Place(entry: entry.id, field: field.id, locale: locale)
                faults += messages.map { Finding(.fieldRule, $0, at: place) }
            }
        }
        return faults
    }

    private func messages(on value: JSONValue, as field: ContentType.Field) -> [String] {
        if let items = field.items { return (value.array ?? []).flatMap { self.messages(on: $0, as: items) } }
        if field.type == "Link" {
            return ResourceLink(field: value).map { self.messages(on: $0, as: field) } ?? []
        }
        guard let text = value.string, !text.isEmpty else { return [] }
        var messages: [String] = []
        for rule in field.validations("regexp") {
            guard let expression = expression(for: rule), !text.contains(expression) else { continue }
            messages.append("\(value.json.prefix(80)) must match \(rule["pattern"]?.string ?? "")")
        }
        for rule in field.validations("prohibitRegexp") {
            guard let expression = expression(for: rule), text.contains(expression) else { continue }
            messages.append("\(value.json.prefix(80)) must not match \(rule["pattern"]?.string ?? "")")
        }
        return messages
    }

    private func messages(on link: ResourceLink, as field: ContentType.Field) -> [String] {
        let allowed = field.validations("linkMimetypeGroup").flatMap { $0.array ?? [$0] }.compactMap(\.string)
        guard !allowed.isEmpty, let record = resources.record(for: link) else { return [] }
        let asset = resources.localized(record.withAllLocales, in: nil)
        guard let type = asset["file"]?["contentType"]?.string, !allowed.contains(Self.group(ofMediaType: type))
        else { return [] }
        return [
            "\(asset.file?.name ?? link.description) is of the type \(type), and the field takes only \(allowed.listed())"
        ]
    }

    /// Patterns are JavaScript's, which work on code units and know only ASCII's letters and digits by class.
    private func expression(for rule: JSONValue) -> Regex<AnyRegexOutput>? {
        if let known = expressions[rule] { return known }
        let flags = rule["flags"]?.string ?? ""
        let expression = (try? Regex(rule["pattern"]?.string ?? ""))?
            .matchingSemantics(.unicodeScalar).asciiOnlyWordCharacters().asciiOnlyDigits()
            .wordBoundaryKind(.simple).ignoresCase(flags.contains("i"))
            .anchorsMatchLineEndings(flags.contains("m")).dotMatchesNewlines(flags.contains("s"))
        expressions[rule] = .some(expression)
        return expression
    }

    /// Contentful's name for a kind of file.
    private static func group(ofMediaType type: String) -> String {
        let groups: KeyValuePairs<String, [String]> = [
            "image": ["image/"], "audio": ["audio/"], "video": ["video/"], "pdfdocument": ["/pdf"],
            "presentation": ["presentation", "powerpoint", "keynote"],
            "spreadsheet": ["spreadsheet", "excel", "/csv", "numbers"],
            "richtext": ["word", "rtf", "opendocument.text", "pages"],
            "archive": ["zip", "tar", "rar", "compressed"], "markup": ["html", "xml"],
            "code": ["json", "script", "css"], "plaintext": ["text/"],
        ]
        return groups.first { $0.value.contains { type.contains($0) } }?.key ?? "attachment"
    }
}

extension ContentType.Field {
    fileprivate var isUnique: Bool { validations("unique").contains(true) }
}
