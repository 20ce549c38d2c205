import RichTextModel
import RichTextRender

/// The words that a site adds to its content, such as "Contents".
struct SiteWords: Sendable {
    private static let english: [String: String] = [
        "contents": "Contents", "newer": "Newer", "older": "Older", "all": "All", "feed": "Feed",
        "menu": "Menu", "original": "Original",
        "languages": "Languages", "skip": "Skip to content", "not_found": "Page not found",
        "go_home": "Go to the home page", "date_format": "%-d %B %Y",
    ]

    /// Each is a string, or an object with a string for each locale or language.
    private var configured: JSONObject = [:]

    init() {}

    init(_ section: Setting) throws(SettingError) {
        for word in try section.members() {
            let texts = word.value.plainObject?.map(\.value) ?? [word.value]
            guard texts.allSatisfy({ $0.string != nil }) else {
                throw SettingError(word.key, "must be a string, or an object with a string for each locale")
            }
            configured[word.name] = word.value
        }
    }

    var names: [String] { Array(Self.english.keys) + configured.map(\.key) }

    func text(for name: String, in locale: String?) -> String? {
        let locale = locale ?? "en"
        let language = String(locale.prefix { $0 != "-" && $0 != "_" })
        if let word = configured[name], let text = word.string ?? (word[locale] ?? word[language])?.string {
            return text
        }
        // The names of months are English, so other languages get numbers.
        return name == "date_format" && language != "en" ? "%Y-%m-%d" : Self.english[name]
    }
}
