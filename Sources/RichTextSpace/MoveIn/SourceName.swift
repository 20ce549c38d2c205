import RichTextModel

/// What a file's path says about its page.
struct SourceName: Sendable {
    /// The path below the folder that was given, without the extension and a locale's code.
    let key: String
    /// The code in a name such as `tides.de-DE.md`.
    var locale: String?

    /// The file's name, or its folder's for an index.
    var stem: String {
        let parts = key.pieces(separatedBy: "/")
        let isIndex = parts.count > 1 && ["index", "_index", "README"].contains(parts[parts.count - 1])
        return parts[parts.count - (isIndex ? 2 : 1)]
    }

    /// The date in a name such as Jekyll's `2020-01-02-tides.md`.
    var date: String? { PostPath.split(stem: stem)?.date }

    /// The stem without its date.
    var words: String { PostPath.split(stem: stem)?.words ?? stem }

    var slug: String { words.lowercased().split { !$0.isLetter && !$0.isNumber }.joined(separator: "-") }

    /// Tells a locale's code from any other end of a name, such as that of `node.js.md`.
    struct Parser: Sendable {
        private let locales: [String]
        /// How many files have each name, apart from what may be a locale's code.
        private var counts: [String: Int] = [:]

        init(files: [StoredFile], locales: [String]) {
            self.locales = locales
            for file in files { counts[split(file).key, default: 0] += 1 }
        }

        func name(of file: StoredFile) -> SourceName {
            let name = split(file)
            guard let code = name.locale else { return name }
            let isKnown = locales.contains { $0 == code || $0.hasPrefix(code + "-") }
            let hasSibling = counts[name.key, default: 0] > 1
            return isKnown || hasSibling || code.contains("-") ? name : SourceName(key: name.key + "." + code)
        }

        private func split(_ file: StoredFile) -> SourceName {
            let name = file.pathWithoutSuffix
            guard let code = name.suffix(after: "."), locales.contains(code) || code.isLocaleCode else {
                return SourceName(key: name)
            }
            return SourceName(key: String(name.dropLast(code.count + 1)), locale: code)
        }
    }
}
