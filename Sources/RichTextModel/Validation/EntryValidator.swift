extension RichTextSource {
    /// Each way in which the entries break the content model, where the input has one, or a limit on a text's size.
    ///
    /// The faults of drafts are warnings, since they only stop publishing. Rich text's own schema is checked by
    /// `SourceDocument.violations()`.
    package func modelFindings(for selection: DocumentSelection = DocumentSelection()) -> [Finding] {
        entries.flatMap { modelFindings(of: $0, for: selection) }
    }

    package func modelFindings(of entry: Entry, for selection: DocumentSelection) -> [Finding] {
        guard selection.admits(entry: entry.record.id, contentType: entry.record.contentType) else { return [] }
        return EntryValidator.findings(of: entry.record, in: resources).compactMap { finding in
            var finding = finding
            finding.place.file = entry.origin.name.isEmpty ? nil : entry.origin.name
            finding.place.line = entry.origin.line
            return selection.admits(field: finding.place.field, locale: finding.place.locale) ? finding : nil
        }
    }
}

/// Checks the fields of one entry against its content type.
package struct EntryValidator {
    let resources: ResourceSet
    private let severity: Finding.Severity
    /// The locales that aren't published, and so needn't be complete yet.
    private let draftLocales: [String]
    private(set) var findings: [Finding] = []
    var place: Finding.Place

    package static func findings(of entry: Resource, in resources: ResourceSet) -> [Finding] {
        var validator = EntryValidator(
            resources: resources, severity: entry.isUnpublished ? .warning : .error,
            draftLocales: entry.locales(withStatus: .draft), place: Finding.Place(entry: entry.id))
        let type = resources.contentType(of: entry).flatMap { $0.fields.isEmpty ? nil : $0 }
        for (name, value) in entry.fields {
            let values = entry.holdsAllLocales ? value.plainObject ?? [:] : [entry.locale ?? "": value]
            for (locale, value) in values where !value.isNull {
                validator.place.field = name
                validator.place.locale = locale.isEmpty ? nil : locale
                if let field = type?[name] {
                    validator.check(value, as: field)
                } else if let type, entry.system["type"] != nil {
                    validator.report(.fieldType, "the content type \(type.id) has no such field")
                } else if let text = value.string, value.nestedDocument == nil {
                    validator.checkLength(of: text, atMost: FieldLimits.textCharacters)
                }
            }
        }
        // GraphQL gives only the fields that were asked for, and has no `sys.type`.
        for field in type?.fields ?? [] where field.isRequired && entry.system["type"] != nil {
            validator.checkPresence(of: field, in: entry)
        }
        return validator.findings
    }

    mutating func report(_ rule: Finding.Rule, _ message: String) {
        let isDraft = place.locale.map(draftLocales.contains) ?? false
        findings.append(Finding(rule, message, severity: isDraft ? .warning : severity, at: place))
    }

    private mutating func checkPresence(of field: ContentType.Field, in entry: Resource) {
        // An entry without a version came through the Delivery API, which leaves omitted fields out.
        guard !field.isOmitted || entry.system["version"] != nil else { return }
        let locales = resources.locales
        let holdsAllLocales = entry.holdsAllLocales || entry.locale == nil && entry.fields.isEmpty
        var needed = [holdsAllLocales ? locales.defaultLocale : entry.locale]
        if holdsAllLocales, field.isLocalized {
            needed += locales.fallbacks.keys.sorted().filter {
                $0 != needed[0] && !locales.optional.contains($0)
            }
        }
        for locale in needed {
            let value = holdsAllLocales ? entry[field.id]?[locale ?? ""] : entry[field.id]
            guard value == nil || value?.isNull == true || value?.string == "" || value?.array?.isEmpty == true
            else { continue }
            place.field = field.id
            place.locale = locale
            report(.required, "the field \(field.id) is required, and has no value")
        }
    }

    private mutating func check(_ value: JSONValue, as field: ContentType.Field) {
        if let expected = Self.expectation(of: field, unmetBy: value) {
            return report(.fieldType, "the value must be \(expected), and is \(Self.description(of: value))")
        }
        switch field.type {
        case "RichText": return checkRules(of: field, in: value)
        case "Symbol": checkLength(of: value.string ?? "", atMost: FieldLimits.symbolCharacters)
        case "Text": checkLength(of: value.string ?? "", atMost: FieldLimits.textCharacters)
        case "Array":
            if let items = field.items { for element in value.array ?? [] { check(element, as: items) } }
        case "Link": checkType(of: ResourceLink(field: value), among: field.validations("linkContentType"))
        default: break
        }

        if let text = value.string {
            check(
                Double(text.characterCount), within: field.validations("size"),
                counting: "the number of characters")
        }
        if let items = value.array {
            check(Double(items.count), within: field.validations("size"), counting: "the number of items")
        }
        if let number = value.double {
            check(number, within: field.validations("range"), counting: "the value")
        }
        for choices in field.validations("in").compactMap(\.array)
        where value.text != nil && !choices.isEmpty && !choices.contains(value) {
            report(.fieldRule, "\(value.json.prefix(80)) is not one of \(choices.compactMap(\.text).listed())")
        }
    }

    private mutating func checkLength(of text: String, atMost limit: Int) {
        guard text.utf8.count > limit, text.characterCount > limit else { return }
        report(
            .fieldSize,
            "the text has \(text.characterCount) characters, and such a field holds at most \(limit)")
    }

    mutating func check(_ number: Double, within ranges: [JSONValue], counting subject: String) {
        for range in ranges {
            if let least = range["min"]?.double, number < least {
                report(
                    .fieldRule,
                    "\(subject) is \(JSONValue(number).json), and must be at least \(JSONValue(least).json)")
            } else if let most = range["max"]?.double, number > most {
                report(
                    .fieldRule,
                    "\(subject) is \(JSONValue(number).json), and must be at most \(JSONValue(most).json)")
            }
        }
    }

    /// An empty list of types allows any, as it does in Contentful's editor.
    mutating func checkType(of link: ResourceLink?, among lists: [JSONValue]) {
        guard !lists.isEmpty, let link, let type = (link.resolved ?? resources.record(for: link))?.contentType
        else { return }
        for list in lists {
            let allowed = (list.array ?? [list]).compactMap(\.string)
            guard !allowed.isEmpty, !allowed.contains(type) else { continue }
            report(
                .fieldRule, "\(link) is of the type \(type), and only \(allowed.listed()) may be linked here")
        }
    }

    private static func expectation(of field: ContentType.Field, unmetBy value: JSONValue) -> String? {
        let (isMet, words): (Bool, String) =
            switch field.type {
            case "Symbol", "Text": (value.string != nil, "a text")
            case "RichText": (value.isDocument, "a rich text document")
            case "Integer": (value.int != nil, "a whole number")
            case "Number": (value.double != nil, "a number")
            case "Boolean": (value.bool != nil, "true or false")
            case "Date": (value.string?.isISODate ?? false, "a date such as 2026-03-01")
            case "Location":
                (value["lat"]?.double != nil && value["lon"]?.double != nil, "a location with lat and lon")
            case "Array": (value.array != nil, "a list")
            case "Link":
                (
                    ResourceLink(field: value).map {
                        $0.kind.rawValue == field.linkType?.lowercased() ?? $0.kind.rawValue
                    } ?? false,
                    "a link to an \(field.linkType?.lowercased() ?? "entry")"
                )
            default: (true, "")
            }
        return isMet ? nil : words
    }

    private static func description(of value: JSONValue) -> String {
        if value.isDocument { return "rich text" }
        if let text = value.string { return "the text \(JSONValue(String(text.prefix(40))).json)" }
        return ResourceLink(field: value).map { "a link to \($0)" } ?? value.text
            ?? (value.array == nil ? "an object" : "a list")
    }
}

extension String {
    /// Whether it is a date of the calendar in ISO 8601, or just a year or a month.
    fileprivate var isISODate: Bool {
        let padding = [4: "-01-01", 7: "-01"][utf8.count] ?? ""
        return Timestamp(self + padding) != nil
    }
}
