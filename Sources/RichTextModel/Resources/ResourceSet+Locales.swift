// Choosing each field's value for a locale.

extension ResourceSet {
    /// A resource of this set with each field in `locale`, or else in the nearest locale that has it.
    public func localized(_ resource: Resource, in locale: String?) -> Resource {
        let displayField = resource.contentType.flatMap { contentTypes[$0]?.displayField }
        guard resource.holdsAllLocales || displayField != nil else { return resource }
        var result = resource.contents
        result.displayField = displayField
        guard resource.holdsAllLocales else { return Resource(result) }

        let wanted = locale ?? locales.defaultLocale
        var fields: [JSONObject.Element] = []
        fields.reserveCapacity(resource.fields.count)
        for (name, value) in resource.fields {
            guard let values = value.plainObject else { continue }
            if let wanted, let value = values[wanted], !value.isNull {
                fields.append((name, value))
            } else if let value = fallback(among: values, for: locale, field: name, of: resource.contentType) {
                fields.append((name, value))
            }
        }
        result.holdsAllLocales = false
        result.locale = wanted
        result.fields = JSONObject(fields)
        return Resource(result)
    }

    /// The entry in the default locale, and with the fields that only a translation has.
    package func withAllFields(_ record: Resource) -> Resource {
        var entry = localized(record, in: nil)
        guard record.holdsAllLocales, entry.fields.count < record.fields.count else { return entry }
        for (name, values) in record.fields where entry[name] == nil {
            entry.fields[name] = values.plainObject?.first { !$0.value.isNull }?.value
        }
        return entry
    }

    /// The locales to try for one field of an entry.
    func chain(from locale: String?, field: String?, of contentType: String?) -> [String] {
        locales.chain(from: locale, isLocalized: isLocalized(field ?? "", of: contentType))
    }

    private func isLocalized(_ field: String, of contentType: String?) -> Bool {
        contentType.flatMap { contentTypes[$0]?.localizedFields.contains(field) } ?? false
    }

    private func fallback(among values: JSONObject, for locale: String?, field: String, of contentType: String?)
        -> JSONValue?
    {
        let isLocalized = isLocalized(field, of: contentType)
        // Most fields have one value for all locales.
        if !isLocalized, values.count == 1, values[0].key == locales.declaredDefault {
            return values[0].value.isNull ? nil : values[0].value
        }
        for code in locales.chain(from: locale, isLocalized: isLocalized) {
            if let value = values[code], !value.isNull { return value }
        }
        // Where the default locale is only a guess, any value is better than none.
        return locales.declaredDefault == nil ? values.first?.value : nil
    }
}

extension Resource {
    /// Each value of each field, with its locale where that is known.
    package var valuesByLocale: [(field: String, locale: String?, value: JSONValue)] {
        guard holdsAllLocales else { return fields.map { ($0.key, locale, $0.value) } }
        return fields.flatMap { name, values in (values.plainObject ?? [:]).map { (name, $0.key, $0.value) } }
    }
}

/// Lets a document work out its entry only when it is asked for, so that a space is never held once for each locale.
package final class Localizer: Sendable {
    private let resources: ResourceSet

    package init(_ resources: ResourceSet) { self.resources = resources }

    /// A caller that took the set out would copy all its parts.
    @inline(never)
    func localized(_ record: Resource, in locale: String?) -> Resource {
        resources.localized(record, in: locale)
    }
}
