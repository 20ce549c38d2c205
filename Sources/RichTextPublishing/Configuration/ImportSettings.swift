import RichTextModel
import RichTextRender

/// How files and another CMS's records fit one content type, when they are imported.
package struct ImportSettings: Sendable {
    package private(set) var sourceTypes: [String] = []
    package private(set) var fields: [String: String] = [:]
    package private(set) var ignoredKeys: Set<String> = []
    package private(set) var defaults: JSONObject = [:]

    init(_ section: Setting) throws(SettingError) {
        for setting in try section.members() {
            switch setting.name {
            case "from": sourceTypes = try setting.list(\.string, "an array of the source's types")
            case "fields":
                for key in try setting.members() {
                    if key.value.isNull {
                        ignoredKeys.insert(key.name)
                    } else {
                        fields[key.name] = try key.expect(\.string, "the name of a field, or null")
                    }
                }
            case "defaults": defaults = try setting.expect(\.object, "an object")
            default: throw .unknownKey(setting.key, known: ["from", "fields", "defaults"])
            }
        }
    }
}
