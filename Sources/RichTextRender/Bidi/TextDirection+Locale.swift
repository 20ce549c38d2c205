import RichTextModel

extension TextDirection {
    private static let rightToLeftLanguages: [String] = [
        "ar", "he", "iw", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug",
    ]

    /// The direction of a locale's script. With no locale, it is left to right.
    package init(locale: String?) {
        self = locale.map(Self.isRightToLeft) ?? false ? .rightToLeft : .leftToRight
    }

    private static func isRightToLeft(_ locale: String) -> Bool {
        // Each page asks, and most locales name no script: "en" or "en-US".
        if locale.utf8.count < "xx-Arab".utf8.count {
            let language = locale.withBytes { $0[0..<$0.find(from: 0) { $0 == "-" || $0 == "_" }].string }
            return rightToLeftLanguages.contains(language.lowercased())
        }
        let parts = locale.lowercased().pieces { $0.find(from: $1) { $0 == "-" || $0 == "_" } }
        if parts.contains("latn") { return false }
        return parts.contains("arab") || parts.contains("hebr") || rightToLeftLanguages.contains(parts[0])
    }
}
