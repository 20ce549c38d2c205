import RichTextImport
import RichTextLiquid
import RichTextModel
import RichTextRender

/// A configuration file: how content types are shown, and a theme.
///
///     let configuration = try ProjectConfiguration(json: JSONValue(json: fileBytes))
///
/// Hand it to a `Pipeline`, or `install(in:)` it in a renderer.
public struct ProjectConfiguration: Sendable {
    private(set) var contentTypes: [String: TypeSettings] = [:]
    /// The ids in `contentTypes`, by what they have in common with their names in GraphQL.
    private var idsByKey: [String: String] = [:]
    private(set) var html: HTMLSettings?
    private(set) var site: SiteSettings = SiteSettings()
    /// By the ids of content types.
    package private(set) var imports: [String: ImportMapping] = [:]
    /// The roles of fields in any content type, from the key `*`.
    private(set) var fieldsOfAllTypes: [String: FieldRole] = [:]
    /// The same value serves every run, so that the roles of a source are worked out only once.
    private(set) var pageRules: PageRules = PageRules()
    private var keepsSpaces: Bool = false
    private var stripsSourceMaps: Bool = false
    /// The rules that a check of the space leaves out.
    public private(set) var ignoredRules: Set<Finding.Rule> = []
    /// The file's theme, to set on a `TerminalTarget`.
    public private(set) var theme: Theme?

    /// Liquid templates for entries, nodes and pages.
    public var templates: Templates?
    /// The folder that the file names under `templates`, relative to the file. Read it with `Templates(directory:)`.
    public private(set) var templateFolder: String?
    /// The values that every template gets.
    public var variables: JSONObject = [:] {
        didSet { values = Self.values(of: variables) }
    }
    /// The same, as templates use them.
    private(set) var values: [String: Value] = [:]

    /// What a client renders itself, in one request.
    package var lastSlots: (any SlotFiller)?

    /// Creates a configuration that changes nothing.
    public init() {}

    /// Reads a configuration. An error names the key at fault.
    public init(json: JSONValue) throws(SettingError) {
        for setting in try Setting(name: "", key: "", value: json).members() {
            switch setting.name {
            case "$schema": break
            case "theme":
                do { theme = try Theme(json: setting.value) } catch {
                    throw SettingError(error.key.isEmpty ? "theme" : "theme." + error.key, error.message)
                }
            case "contentTypes":
                for type in try setting.members() where type.name == "*" {
                    for key in try type.members() {
                        guard key.name == "roles" else { throw .unknownKey(key.key, known: ["roles"]) }
                        fieldsOfAllTypes = try key.fieldRoles()
                    }
                }
                for type in try setting.members() where type.name != "*" {
                    contentTypes[type.name] = try TypeSettings(type)
                    idsByKey[type.name.contentTypeKey] = type.name
                }
            case "html": html = try HTMLSettings(setting)
            case "site": site = try SiteSettings(setting)
            case "import":
                for type in try setting.members() { imports[type.name] = try ImportMapping(type) }
            case "check":
                for rule in try setting.members() {
                    guard Finding.Rule.checked.contains(Finding.Rule(rule.name)) else {
                        throw .unknownKey(rule.key, known: Finding.Rule.checked.map(\.id))
                    }
                    if try !rule.bool() { ignoredRules.insert(Finding.Rule(rule.name)) }
                }
            case "templates": templateFolder = try setting.expect(\.string, "the path of a folder")
            case "variables":
                variables = try setting.expect(\.object, "an object")
                values = Self.values(of: variables)
            case "keepSpaces": keepsSpaces = try setting.bool()
            case "stripSourceMaps": stripsSourceMaps = try setting.bool()
            default:
                throw .unknownKey(
                    setting.key,
                    known: [
                        "contentTypes", "templates", "variables", "theme", "html", "site", "check", "import",
                        "keepSpaces",
                        "stripSourceMaps",
                    ])
            }
        }
        let described = self
        pageRules.roles = RoleSettings(
            fieldsOfAllTypes: fieldsOfAllTypes, pageTypes: site.pages, home: site.home
        ) {
            described[$0]?.roles
        }
    }

    private static func values(of variables: JSONObject) -> [String: Value] {
        Dictionary(variables.map { ($0.key, Value($0.value)) }) { $1 }
    }

    /// Adds the configuration's providers, templates and options to a renderer.
    ///
    /// Providers that it has already come first. Templates wrap its slots, and reach what was there as `next`.
    ///
    /// With any configuration, the long texts of embedded entries are then read as the Markdown that they hold.
    public func install<Target>(in renderer: inout RichTextRenderer<Target>) {
        var rules = pageRules
        rules.markdownReader = MarkdownReader()
        install(in: &renderer, rules: rules)
    }

    package func install<Target>(in renderer: inout RichTextRenderer<Target>, rules: PageRules) {
        installProviders(in: &renderer, rules: rules)
        installTemplates(in: &renderer, links: nil)
    }

    func installTemplates<Target>(in renderer: inout RichTextRenderer<Target>, links: FolderLinks?) {
        if templates != nil {
            TemplateSetup(self, links: links, limits: renderer.configuration.limits).install(in: &renderer)
        }
        if hasTerminalStyles { renderer.modify(as: TerminalTarget.self, installStyles) }
    }

    private var hasTerminalStyles: Bool { contentTypes.values.contains { $0.style != nil } }

    private func installStyles(in renderer: inout RichTextRenderer<TerminalTarget>) {
        for slot in [Slot.entry, .inlineEntry] {
            renderer.fill(slot) {
                self[$0]?.style != nil
            } with: { node, context, next in
                let style = node.resource.flatMap { self[$0]?.style } ?? TerminalStyle()
                context.accented(style) { next(node, &$0) }
            }
        }
    }

    func installProviders<Target>(in renderer: inout RichTextRenderer<Target>, rules: PageRules) {
        renderer.configuration.pageRules = rules
        if keepsSpaces { renderer.configuration.keepsSpaces = true }
        if stripsSourceMaps { renderer.configuration.stripsSourceMaps = true }
        if let html { renderer.modify(as: HTMLTarget.self) { html.apply(to: &$0.target) } }
        guard describesContentTypes else { return }
        let provider = ConfiguredProvider(
            markup: Target.markup,
            configuration: self, addressPolicy: AddressPolicy(schemes: renderer.configuration.allowedSchemes))
        renderer.configuration.append(views: provider, inlines: provider)
    }

    /// The source as pages are made from it. Titles and the names of files need to be clean too.
    package func prepared(_ source: RichTextSource) -> RichTextSource {
        stripsSourceMaps ? source.removingSourceMaps : source
    }

    /// The first content type that is shown as code, with its fields.
    package var codeType: (id: String, code: String, language: String)? {
        contentTypes.sorted { $0.key < $1.key }.lazy.compactMap { id, type in
            type.code.map { (id, $0, type.language ?? "language") }
        }.first
    }

    package var namesBodies: Bool { contentTypes.values.contains { $0.body != nil } }

    /// Where markup of the user's own takes the place of an entry or a node, and so may leave out its words.
    var omissions: Omissions {
        let hasMarkup = contentTypes.values.contains { $0.html != nil }
        return max(templates?.set.omissions ?? .nowhere, hasMarkup ? .inEmbeddedEntries : .nowhere)
    }

    var hidesTypes: Bool { contentTypes.values.contains(where: \.isHidden) }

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

    func title(of entry: Resource) -> String? {
        self[entry]?.title.flatMap { entry[$0]?.text } ?? entry.title
    }
}
