import RichTextModel

/// Rescues the top-level texts of front matter that isn't valid YAML, line by line, so that a draft stays one.
enum PlainYAML {
    static func members(of lines: [String]) -> [FrontMatter.Member] {
        lines.indices.compactMap { index in
            guard let key = key(of: lines[index]) else { return nil }
            let start = String(lines[index].drop { $0 != ":" }.dropFirst()).trimmed
            let continuation = lines[(index + 1)...].prefix { $0.hasPrefix(" ") }.map(\.trimmed)
            let isBlock = start.hasPrefix(">") || start.hasPrefix("|")
            let text = ((isBlock ? [] : [start]) + continuation).joined(separator: " ").trimmed
            // A key with nothing after it holds a list or a map.
            guard !start.isEmpty || continuation.allSatisfy({ !$0.hasPrefix("-") && self.key(of: $0) == nil })
            else { return nil }
            let value = isBlock ? FrontValue.scalar(text, isQuoted: true) : value(of: text)
            return FrontMatter.Member(key: key, value: value, line: index + 2)
        }
    }

    /// The key that a line starts with, if it has one.
    static func key(of line: String) -> String? {
        let key = line.utf8.prefix { $0.isAlphanumeric || $0 >= 0x80 || "_-.\"'$".utf8.contains($0) }
        let rest = line.utf8.dropFirst(key.count)
        guard !key.isEmpty, rest.first == UInt8(ascii: ":"), rest.dropFirst().first?.isWhitespace ?? true else {
            return nil
        }
        return String(decoding: key.filter { $0 != "\"" && $0 != "'" }, as: UTF8.self)
    }

    /// Text that was pasted from a web page often has a no-break space after the colon, which YAML doesn't take.
    static func withPlainSpaceAfterKey(_ line: String) -> String {
        guard let colon = line.unicodeScalars.firstIndex(of: ":"),
            line.unicodeScalars[colon...].starts(with: ":\u{A0}".unicodeScalars)
        else { return line }
        let mended = line[..<colon] + ": " + String(line.unicodeScalars[colon...].dropFirst(2))
        return key(of: String(mended)) == nil ? line : String(mended)
    }

    /// What stands between the opening quote and the one that closes it, with its escapes.
    private static func quotedText(in text: String, by quote: Character) -> String? {
        var rest = text.dropFirst()
        while let next = rest.first {
            let isEscape = quote == "'" ? rest.hasPrefix("''") : next == "\\"
            if next == quote, !isEscape { return String(text[..<rest.startIndex].dropFirst()) }
            rest = rest.dropFirst(isEscape ? 2 : 1)
        }
        return nil
    }

    private static func value(of text: String) -> FrontValue {
        if let quote = text.first, quote == "\"" || quote == "'", let inner = quotedText(in: text, by: quote) {
            let unescaped =
                quote == "'" ? inner.replacing("''", with: "'") : (try? JSONValue(json: "\"\(inner)\""))?.string
            return .scalar(unescaped ?? inner, isQuoted: true)
        }
        let plain = String(text.split(separator: " #").first ?? "").trimmed
        guard plain.hasPrefix("["), plain.hasSuffix("]"), plain.count(where: { $0 == "[" }) == 1 else {
            return .scalar(plain, isQuoted: false)
        }
        return .list(plain.dropFirst().dropLast().split(separator: ",").map { value(of: String($0).trimmed) })
    }
}
