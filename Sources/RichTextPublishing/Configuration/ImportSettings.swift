import RichTextModel
import RichTextRender

/// How files and another CMS's records fit one content type, when they are imported.
package struct ImportSettings: Sendable {
    package private(set) var sourceTypes: [String] = []
    /// Nil leaves a key out.
    package private(set) var fields: [String: String?] = [:]
    package private(set) var defaults: JSONObject = [:]

    init(_ section: Setting) throws(SettingError) {
        for setting in try section.members() {
            switch setting.name {
            case "from": sourceTypes = try setting.list(\.string, "an array of the source's types")
            case "fields":
                for key in try setting.members() {
                    let field =
                        key.value.isNull ? nil : try key.expect(\.string, "the name of a field, or null")
                    fields.updateValue(field, forKey: key.name)
                }
            case "defaults": defaults = try setting.expect(\.object, "an object")
            default: throw .unknownKey(setting.key, known: ["from", "fields", "defaults"])
            }
        }
    }
}
