import RichTextLiquid
import RichTextModel
import RichTextRender

/// How the entries of one content type are shown. Its strings are the names of fields.
struct TypeSettings: Sendable {
    var url: AddressTemplate?
    var html: Placeholders?
    var markdown: Placeholders?
    var title: String?
    var image: String?
    var body: String?
    var fields: [String]?
    var parts: [String]?
    var code: String?
    var language: String?
    var placement: Placement?
    /// How the entry looks in the terminal.
    var style: TerminalStyle?
    var collapses: Bool = false
    var isHidden: Bool = false
    /// Nil leaves it to what the entry looks like.
    var isTeaser: Bool?

    /// What the type's keys say about roles.
    private(set) var roles: RoleSettings.ContentType = RoleSettings.ContentType()

    /// Whether any key is about how an embedded entry looks, beyond what roles say.
    var changesView: Bool {
        let names = [title, image, body, code].contains { $0 != nil }
        return names || isHidden || collapses || fields != nil || placement != nil || html != nil
            || markdown != nil
    }

    /// The other keys keep their meaning, and `roles` has the last word.
    private mutating func deriveRoles(type: TypeRole?, fields: [String: FieldRole]) {
        isHidden = isHidden || type == .hidden
        roles.role = isHidden ? .hidden : type
        roles.parts = parts
        roles.hasAddress = url != nil
        roles.isTeaser = isTeaser ?? (collapses || code != nil ? false : nil)
        for case (let name?, let role) in [
            (title, FieldRole.title), (body, .body), (code, .code), (image, .picture),
        ] {
            roles.fields[name] = role
        }
        roles.fields.merge(fields) { $1 }
    }

    init(_ section: Setting) throws(SettingError) {
        var float: String?
        var width: Int?
        var role: TypeRole?
        var fieldRoles: [String: FieldRole] = [:]
        for setting in try section.members() {
            func field() throws(SettingError) -> String { try setting.expect(\.string, "the name of a field") }
            func template(_ language: Language) throws(SettingError) -> Placeholders {
                try Placeholders(setting.expect(\.string, "a string"), in: language, key: setting.key)
            }
            switch setting.name {
            case "url": url = try AddressTemplate(setting.expect(\.string, "a string"), key: setting.key)
            case "html": html = try template(.html)
            case "markdown": markdown = try template(.markdown)
            case "title": title = try field()
            case "image": image = try field()
            case "body": body = try field()
            case "code": code = try field()
            case "language": language = try field()
            case "fields": fields = try setting.list(\.string, "an array of field names")
            case "parts": parts = try setting.list(\.string, "an array of field names")
            case "float":
                float = try setting.expect(
                    { value in ["left", "right", "auto", "none"].first { $0 == value.string } },
                    "left, right, auto or none")
            case "width":
                width = try setting.expect({ $0.int(in: 10...1000) }, "a number of columns from 10 to 1000")
            case "embed":
                isTeaser = try setting.expect(
                    { ["teaser": true, "whole": false][$0.string] }, "teaser or whole")
            case "style": style = try TerminalStyle(words: setting.value, key: setting.key)
            case "collapse": collapses = try setting.bool()
            case "hide": isHidden = try setting.bool()
            case "role": role = try setting.choice()
            case "roles": fieldRoles = try setting.fieldRoles()
            default:
                throw .unknownKey(
                    setting.key,
                    known: [
                        "url", "title", "image", "body", "fields", "parts", "code", "language", "float",
                        "width",
                        "embed", "collapse", "style", "html", "markdown", "hide", "role", "roles",
                    ])
            }
        }
        deriveRoles(type: role, fields: fieldRoles)
        guard float != nil || width != nil else { return }
        let side: Placement.Side? =
            switch float {
            case "left": .left
            case "right": .right
            default: nil
            }
        let exact = width.map { Placement(surroundingTextShouldWrap: true, side: side, width: $0) }
        placement = float == "none" ? .block : exact ?? .fitting(isNarrow: true, side: side)
    }
}

extension Setting {
    fileprivate func choice<Role: CaseIterable & RawRepresentable<String>>() throws(SettingError) -> Role {
        try expect(
            { $0.string.flatMap(Role.init) }, "one of " + Role.allCases.map(\.rawValue).listed(atMost: 40))
    }

    func fieldRoles() throws(SettingError) -> [String: FieldRole] {
        var roles: [String: FieldRole] = [:]
        for field in try members() { roles[field.name] = try field.choice() }
        return roles
    }
}
