/// One content type of a space's model.
package struct ContentType: Sendable {
    /// A field's definition, or that of the items in a list.
    package struct Field: Sendable {
        package let id: String
        package let definition: JSONObject
        /// The control that editors use for the field, if the input tells it.
        package fileprivate(set) var widget: String?
        /// What the editor interface says under the field.
        package fileprivate(set) var helpText: String?

        package init(id: String, definition: JSONObject) {
            self.id = id
            self.definition = definition
        }

        /// The type as Contentful names it, such as `Symbol` or `RichText`.
        package var type: String { definition["type"]?.string ?? "" }
        package var linkType: String? { definition["linkType"]?.string }
        package var isLocalized: Bool { definition["localized"]?.bool == true }
        var isRequired: Bool { definition["required"]?.bool == true }
        /// Whether the Delivery API leaves the field out of its responses.
        package var isOmitted: Bool { definition["omitted"]?.bool == true }
        package var isMarkdown: Bool { type == "Text" && widget ?? "markdown" == "markdown" }
        package var items: Field? { definition["items"]?.object.map { Field(id: id, definition: $0) } }

        /// The values of the validations that have this key, such as `size`.
        package func validations(_ key: String) -> [JSONValue] {
            (definition["validations"]?.array ?? []).compactMap { $0[key] }
        }

        /// The content types that a link may lead to. It is empty where any will do.
        package var allowedTypes: [String] {
            validations("linkContentType").flatMap { $0.array ?? [] }.compactMap(\.string)
        }
    }

    package let id: String
    package let name: String
    package let displayField: String?
    /// The type as it was read.
    package let definition: JSONObject
    package private(set) var fields: [Field]
    /// Cached, because every lookup of a translation asks for it.
    let localizedFields: Set<String>
    /// The fields that have one value for all locales.
    let sharedFields: [String]
    package let omittedFields: Set<String>

    package init?(_ object: JSONObject) {
        guard let id = object.resourceID else { return nil }
        self.id = id
        definition = object
        name = object["name"]?.string ?? id
        displayField = object["displayField"]?.string
        fields = (object["fields"]?.array ?? []).compactMap { value in
            value.object.flatMap { definition in
                definition["id"]?.string.map { Field(id: $0, definition: definition) }
            }
        }
        localizedFields = Set(fields.filter(\.isLocalized).map(\.id))
        sharedFields = fields.filter { $0.definition["localized"]?.bool == false }.map(\.id)
        omittedFields = Set(fields.filter(\.isOmitted).map(\.id))
    }

    /// The name for visitors. Editors put an emoji before a type's name to find it in a list.
    package var displayName: String {
        let words = name.drop { !($0.isLetter || $0.isNumber) || $0.unicodeScalars.contains("\u{20E3}") }
        return (words.isEmpty ? name : String(words)).humanized
    }

    package subscript(field: String) -> Field? { fields.first { $0.id == field } }

    mutating func setControls(_ controls: [JSONValue]) {
        for control in controls {
            guard let index = fields.firstIndex(where: { $0.id == control["fieldId"]?.string }) else {
                continue
            }
            fields[index].widget = control["widgetId"]?.string
            fields[index].helpText = control["settings"]?["helpText"]?.string
        }
    }
}

extension String {
    /// What a content type's id has in common with its name in GraphQL, which drops punctuation, changes case,
    /// and puts `ContentType` before reserved names and digits.
    package var contentTypeKey: String {
        let key = String(decoding: utf8.filter(\.isAlphanumeric), as: UTF8.self).lowercased()
        return key.hasPrefix("contenttype") && key != "contenttype"
            ? String(key.dropFirst("contenttype".count)) : key
    }
}
