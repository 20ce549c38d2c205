import RichTextModel
import RichTextRender

/// How files and another CMS's records fit one content type, when they are imported.
public struct ImportMapping: Sendable {
    package private(set) var sourceTypes: [String]
    package private(set) var fields: [String: String]
    package private(set) var ignoredKeys: Set<String>
    package private(set) var defaults: JSONObject

    /// Creates a mapping.
    ///
    /// - Parameters:
    ///   - sourceTypes: The types of the other CMS that become this content type.
    ///   - fields: The field for each key of the source, such as `cover.image`.
    ///   - ignoredKeys: The keys to leave out.
    ///   - defaults: Values for the fields that a file doesn't give, written as in front matter.
    public init(
        sourceTypes: [String] = [], fields: [String: String] = [:], ignoredKeys: Set<String> = [],
        defaults: JSONObject = [:]
    ) {
        self.sourceTypes = sourceTypes
        self.fields = fields
        self.ignoredKeys = ignoredKeys
        self.defaults = defaults
    }

    init(_ section: Setting) throws(SettingError) {
        self.init()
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
