/// The block of YAML or TOML at the top of a Markdown file, not yet parsed.
package struct FrontMatterText: Sendable {
    package let isTOML: Bool
    /// The lines between the fences. The first is line 2 of the file.
    package let lines: [String]

    /// Finds a closed block whose first line with content is a key. Anything else between two `---` is Markdown.
    package init?(atTopOf file: [String]) {
        guard let fence = file.first?.trimmed, fence == "---" || fence == "+++" else { return nil }
        let closers = fence == "---" ? [fence, "..."] : [fence]
        guard
            let end = file.indices.dropFirst().first(where: {
                file[$0].utf8.first == closers[0].utf8.first || file[$0].hasPrefix(".")
                    ? closers.contains(file[$0].trimmed) : false
            })
        else { return nil }
        isTOML = fence == "+++"
        lines = Array(file[1..<end])
        let first = lines.lazy.map(\.trimmed).first { !$0.isEmpty && !$0.hasPrefix("#") }
        guard isTOML || (first.map { Self.key(of: $0, before: ":") != nil } ?? false) else { return nil }
    }

    /// With its fences.
    package var text: String {
        ([isTOML ? "+++" : "---"] + lines + [isTOML ? "+++" : "---"]).joined(separator: "\n") + "\n"
    }

    /// The text of a top-level key. It takes no parser, so it knows only the plain ways to write one.
    package subscript(key: String) -> String? {
        let top = lines.prefix { !(isTOML && $0.hasPrefix("[")) }
        guard let index = top.firstIndex(where: { Self.key(of: $0, before: isTOML ? "=" : ":") == key }) else {
            return nil
        }
        var value = String(top[index].drop { $0 != (isTOML ? "=" : ":") }.dropFirst()).trimmed
        let continuation = isTOML ? [] : top[(index + 1)...].prefix { $0.hasPrefix(" ") }.map(\.trimmed)
        value =
            ((value.hasPrefix(">") || value.hasPrefix("|") ? [] : [value]) + continuation).joined(
                separator: " "
            ).trimmed
        if let quote = value.first, quote == "\"" || quote == "'",
            let end = value.dropFirst().lastIndex(of: quote)
        {
            let inner = value[..<end].dropFirst()
            return quote == "'"
                ? inner.split(separator: "''", omittingEmptySubsequences: false).joined(separator: "'")
                : (try? JSONValue(json: String(value[...end])).string) ?? String(inner)
        }
        return value.split(separator: " #").first.map { String($0).trimmed }
    }

    private static func key(of line: String, before separator: Unicode.Scalar) -> String? {
        let key = line.utf8.prefix { $0.isAlphanumeric || $0 >= 0x80 || "_-.\"'$".utf8.contains($0) }
        let rest = line.utf8.dropFirst(key.count).drop { $0 == " " && separator == "=" }
        guard !key.isEmpty, let next = rest.first, next == separator,
            separator == "=" || rest.dropFirst().first?.isWhitespace ?? true
        else { return nil }
        return String(decoding: key.filter { $0 != "\"" && $0 != "'" }, as: UTF8.self)
    }
}

/// The keys of lossless Markdown's front matter that aren't fields.
package enum LosslessKeys {
    package static let all: [String] = ["id", "contentType", "locale", "version", "field", "checksums"]

    /// The key for a field, which gets a prefix where its name is one of these.
    package static func key(forField name: String) -> String { all.contains(name) ? "fields." + name : name }
}
