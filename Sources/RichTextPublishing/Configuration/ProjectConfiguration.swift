import RichTextModel
import RichTextRender

/// A configuration file: how content types are shown, and a theme.
///
///     let configuration = try ProjectConfiguration(json: JSONValue(json: fileBytes))
///
/// Hand it to a `Pipeline`, or `install(in:)` it in a renderer.
public struct ProjectConfiguration: Sendable {
    /// How the entries of one content type are shown. Its strings are the names of fields.
    struct TypeSettings: Sendable {
        var url: Template?
        var html: Template?
        var markdown: Template?
        var title: String?
        var image: String?
        var body: String?
        var fields: [String]?
        var code: String?
        var language: String?
        var placement: Placement?
        var collapses: Bool = false
        var isHidden: Bool = false
        /// Nil leaves it to what the entry looks like.
        var isTeaser: Bool?

        var templates: [(key: String, template: Template)] {
            [("url", url), ("html", html), ("markdown", markdown)].compactMap { key, template in
                template.map { (key, $0) }
            }
        }
    }

    private(set) var contentTypes: [String: TypeSettings] = [:]
    /// The ids in `contentTypes`, by what they have in common with their names in GraphQL.
    private var idsByKey: [String: String] = [:]
    /// The file's theme, to set on a `TerminalTarget`.
    public private(set) var theme: Theme?

    /// Creates a configuration that changes nothing.
    public init() {}

    /// Reads a configuration. An error names the key at fault.
    public init(json: JSONValue) throws(SettingError) {
        for (key, value) in try Self.object(json, at: "") {
            switch key {
            case "$schema": break
            case "theme":
                do { theme = try Theme(json: value) } catch {
                    throw SettingError(error.key.isEmpty ? key : "theme." + error.key, error.message)
                }
            case "contentTypes":
                for (name, settings) in try Self.object(value, at: key) {
                    contentTypes[name] = try Self.contentType(settings, at: "\(key).\(name)")
                    idsByKey[name.contentTypeKey] = name
                }
            default: throw .unknownKey(key, known: ["contentTypes", "theme"])
            }
        }
    }

    /// Adds the configuration's providers to a renderer. Those that it has already are asked first.
    ///
    /// With any configuration, the long texts of embedded entries are then read as the Markdown that they hold.
    public func install<Target>(in renderer: inout RichTextRenderer<Target>) {
        // Plain text shows an embed by its title alone.
        defer {
            if Target.self != PlainTextTarget.self {
                renderer.configuration.append(views: MarkdownFields(), inlines: nil)
            }
        }
        guard describesContentTypes else { return }
        let provider = ConfiguredProvider(
            markup: Target.self == HTMLTarget.self
                ? .html : Target.self == MarkdownTarget.self ? .markdown : nil,
            configuration: self, addressPolicy: AddressPolicy(schemes: renderer.configuration.allowedSchemes))
        renderer.configuration.append(views: provider, inlines: provider)
    }

    var describesContentTypes: Bool { !contentTypes.isEmpty }

    subscript(entry: Resource) -> TypeSettings? { id(forTypeOf: entry).flatMap { contentTypes[$0] } }

    /// The key in `contentTypes` that is for an entry. GraphQL changes the case and punctuation of ids.
    func id(forTypeOf entry: Resource) -> String? {
        guard describesContentTypes, let type = entry.contentType else { return nil }
        if contentTypes[type] != nil { return type }
        guard entry.system["contentType"] != nil else { return idsByKey[type.contentTypeKey] }
        let capitalized = type.prefix(1).uppercased() + type.dropFirst()
        return contentTypes[capitalized] == nil ? nil : capitalized
    }

    /// Nil where the type has no `url`, or the entry lacks a field for it.
    func address(of entry: Resource, in context: ProviderContext) -> String? {
        guard let template = self[entry]?.url,
            template.names.allSatisfy({ !entry.text(for: $0, in: context).isEmpty })
        else { return nil }
        return template.filled { entry.text(for: $0, in: context) }.text
    }

    func title(of entry: Resource) -> String? {
        self[entry]?.title.flatMap { entry[$0]?.text } ?? entry.title
    }

    /// The documents with their titles set. An entry's is worked out once, since that looks at all its fields.
    package func settingTitles(of documents: [SourceDocument]) -> [SourceDocument] {
        var documents = documents
        // The documents of one entry stand together.
        var (current, titles) = (-1, [String?: String?]())
        for index in documents.indices {
            guard let entry = documents[index].entry else { continue }
            let (number, locale) = (documents[index].entryNumber, documents[index].locale)
            if exchange(&current, with: number) != number { titles.removeAll(keepingCapacity: true) }
            documents[index].title = titles[locale] ?? title(of: entry)
            titles[locale] = .some(documents[index].title)
        }
        return documents
    }

    private static func object(_ value: JSONValue, at key: String) throws(SettingError) -> JSONObject {
        guard let object = value.object else { throw SettingError(key, "must be an object") }
        return object
    }

    private static func contentType(_ json: JSONValue, at path: String) throws(SettingError) -> TypeSettings {
        var type = TypeSettings()
        var (float, width) = (String?.none, Int?.none)
        for (name, value) in try object(json, at: path) {
            let key = "\(path).\(name)"
            func expect<Value>(_ value: Value?, _ what: String) throws(SettingError) -> Value {
                guard let value else { throw SettingError(key, "must be \(what)") }
                return value
            }
            func field() throws(SettingError) -> String { try expect(value.string, "the name of a field") }
            func template(_ language: Template.Language) throws(SettingError) -> Template {
                try Template(expect(value.string, "a string"), in: language, key: key)
            }
            switch name {
            case "url": type.url = try template(.address)
            case "html": type.html = try template(.html)
            case "markdown": type.markdown = try template(.markdown)
            case "title": type.title = try field()
            case "image": type.image = try field()
            case "body": type.body = try field()
            case "code": type.code = try field()
            case "language": type.language = try field()
            case "fields":
                type.fields = try expect(
                    value.array.flatMap { $0.allSatisfy { $0.string != nil } ? $0.compactMap(\.string) : nil },
                    "an array of field names")
            case "float":
                float = try expect(
                    value.string.flatMap { ["left", "right", "auto", "none"].contains($0) ? $0 : nil },
                    "left, right, auto or none")
            case "width":
                width = try expect(
                    value.int.flatMap { (10...1000).contains($0) ? $0 : nil },
                    "a number of columns from 10 to 1000")
            case "embed":
                type.isTeaser = try expect(["teaser": true, "whole": false][value.string], "teaser or whole")
            case "collapse": type.collapses = try expect(value.bool, "true or false")
            case "hide": type.isHidden = try expect(value.bool, "true or false")
            default:
                throw .unknownKey(
                    key,
                    known: [
                        "url", "title", "image", "body", "fields", "code", "language", "float", "width",
                        "embed", "collapse", "html", "markdown", "hide",
                    ])
            }
        }
        if float != nil || width != nil {
            let side: Placement.Side? = float == "left" ? .left : float == "right" ? .right : nil
            let exact = width.map { Placement(surroundingTextShouldWrap: true, side: side, width: $0) }
            type.placement = float == "none" ? .block : exact ?? .fitting(isNarrow: true, side: side)
        }
        return type
    }
}
