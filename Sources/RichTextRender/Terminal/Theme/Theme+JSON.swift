import RichTextModel

extension Theme {
    /// Reads a theme: the name of a built-in one, or an object that changes one.
    ///
    ///     { "base": "dark", "styles": { "link": "underline green" }, "spacing": { "marginLeft": 2 } }
    public init(json: JSONValue) throws(SettingError) {
        let name = json.string == nil ? json["base"] ?? "default" : json
        guard let base = name.string.flatMap(Theme.named) else {
            throw SettingError(
                json.string == nil ? "base" : "",
                "\(name.json) is none of \(Theme.builtIn.map(\.key).joined(separator: ", "))")
        }
        self = base
        guard json.string == nil else { return }
        guard let sections = json.object else { throw SettingError("", "a theme must be a name or an object") }
        for (section, settings) in sections where section != "base" && section != "$schema" {
            guard ["styles", "spacing", "glyphs"].contains(section) else {
                throw .unknownKey(section, known: ["base", "styles", "spacing", "glyphs"])
            }
            guard let settings = settings.object else { throw SettingError(section, "must be an object") }
            for (name, value) in settings { try set(name, in: section, to: value) }
        }
    }

    private mutating func set(_ name: String, in section: String, to value: JSONValue) throws(SettingError) {
        let key = "\(section).\(name)"
        func find<Setting>(in table: KeyValuePairs<String, Setting>) throws(SettingError) -> Setting {
            guard let setting = table.first(where: { $0.key == name }) else {
                throw .unknownKey(key, known: table.map(\.key))
            }
            return setting.value
        }
        switch section {
        case "styles":
            let path = try find(in: Self.styleKeys)
            styles[keyPath: path] = try TerminalStyle(words: value, key: key)
        case "spacing":
            let path = try find(in: Self.spacingKeys)
            guard let number = value.int, (0...40).contains(number) else {
                throw SettingError(key, "must be a whole number from 0 to 40")
            }
            spacing[keyPath: path] = number
        case _ where name == "usesScriptCharacters":
            guard let flag = value.bool else { throw SettingError(key, "must be true or false") }
            glyphs.usesScriptCharacters = flag
        default:
            let (path, count) = try find(in: Self.glyphKeys)
            guard let text = value.string, !text.isEmpty, text == ControlCharacters.neutralized(text) else {
                throw SettingError(key, "must be visible characters")
            }
            if let count, text.count != count || text.contains(where: { DisplayWidth.of(String($0)) != 1 }) {
                throw SettingError(key, "must be \(count) character\(count > 1 ? "s" : "") of one column")
            }
            guard name != "numbering" || text.allSatisfy("1AaIi".contains) else {
                throw SettingError(key, "must be made of 1, A, a, I and i")
            }
            glyphs[keyPath: path] = text
        }
    }

    private static var styleKeys: KeyValuePairs<String, WritableKeyPath<Styles, TerminalStyle>> {
        [
            "text": \.text, "bold": \.bold, "italic": \.italic, "underline": \.underline,
            "strikethrough": \.strikethrough, "code": \.code, "superscript": \.superscript,
            "subscript": \.subscript, "heading1": \.heading1, "heading2": \.heading2, "heading3": \.heading3,
            "heading4": \.heading4, "heading5": \.heading5, "heading6": \.heading6, "link": \.link,
            "listMarker": \.listMarker, "quote": \.quote, "quoteBar": \.quoteBar, "codeBlock": \.codeBlock,
            "rule": \.rule, "tableBorder": \.tableBorder, "tableHeader": \.tableHeader,
            "cardBorder": \.cardBorder, "cardTitle": \.cardTitle, "caption": \.caption,
            "placeholder": \.placeholder, "codeKeyword": \.codeKeyword, "codeString": \.codeString,
            "codeLiteral": \.codeLiteral, "codeComment": \.codeComment, "codeType": \.codeType,
            "codeSymbol": \.codeSymbol, "codeInserted": \.codeInserted, "codeDeleted": \.codeDeleted,
        ]
    }

    private static var spacingKeys: KeyValuePairs<String, WritableKeyPath<Spacing, Int>> {
        [
            "marginLeft": \.marginLeft, "marginRight": \.marginRight, "marginTop": \.marginTop,
            "marginBottom": \.marginBottom, "block": \.block, "line": \.line, "listIndent": \.listIndent,
            "markerGap": \.markerGap, "quoteInset": \.quoteInset, "floatGap": \.floatGap,
        ]
    }

    /// Each glyph with the number of characters that it must have, if that is fixed.
    private static var glyphKeys: KeyValuePairs<String, (WritableKeyPath<Glyphs, String>, Int?)> {
        [
            "bullets": (\.bullets, nil), "numbering": (\.numbering, nil), "heading1Rule": (\.heading1Rule, 1),
            "heading2Rule": (\.heading2Rule, 1), "rule": (\.rule, 1), "quoteBar": (\.quoteBar, 1),
            "codeBar": (\.codeBar, 1), "codeWrap": (\.codeWrap, 1), "table": (\.table, 11), "card": (\.card, 6),
            "image": (\.image, nil), "disclosure": (\.disclosure, 2),
        ]
    }
}
