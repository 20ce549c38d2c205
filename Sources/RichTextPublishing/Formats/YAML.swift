import RichTextModel

/// Writes YAML. Every string is quoted or indented, so that no value can end the block or become another type.
enum YAML {
    /// With `usesBlocks`, a text of several lines keeps them, which is easier to edit.
    static func frontMatter(_ values: JSONObject, comment: String? = nil, usesBlocks: Bool = false) -> String {
        let lines = values.map { key, value in
            (usesBlocks ? value.string.flatMap(block) : nil).map { Self.key(key) + ": " + $0 }
                ?? Self.lines(of: [key: value], indent: "")
        }
        let remark = comment.map { "# \($0)\n" } ?? ""
        return values.isEmpty ? "" : "---\n" + remark + lines.joined() + "---\n\n"
    }

    /// Nil where a block would change the text, or an editor that trims lines would.
    private static func block(_ text: String) -> String? {
        var lines = text.pieces(separatedBy: "\n")
        let endsInNewline = lines.last == ""
        if endsInNewline { lines.removeLast() }
        guard lines.count > 1, let first = lines[0].first, !first.isWhitespace, lines.last != "",
            !lines.contains(where: { $0.last?.isWhitespace ?? false || hasUnprintable($0) })
        else { return nil }
        return (endsInNewline ? "|\n" : "|-\n") + lines.map { $0.isEmpty ? "\n" : "  \($0)\n" }.joined()
    }

    /// Whether a line has a character that only a quoted string can hold, because JSON escapes it.
    private static func hasUnprintable(_ line: String) -> Bool {
        let plain = String(line.unicodeScalars.filter { $0 != "\"" && $0 != "\\" })
        return JSONValue(plain).json != "\"\(plain)\""
    }

    static func lines(of object: JSONObject, indent: String) -> String {
        object.map { key, value in
            let start = indent + Self.key(key) + ":"
            if let members = value.object, !members.isEmpty {
                return start + "\n" + lines(of: members, indent: indent + "  ")
            }
            if let elements = value.array, !elements.isEmpty {
                return start + "\n" + elements.map { "\(indent)  - \(inline($0))\n" }.joined()
            }
            return "\(start) \(inline(value))\n"
        }.joined()
    }

    /// A value on one line. It is JSON, but YAML 1.1 reads a number with an exponent as text unless it has a point.
    private static func inline(_ value: JSONValue) -> String {
        if let elements = value.array { return "[" + elements.map(inline).joined(separator: ",") + "]" }
        if let members = value.object {
            return "{" + members.map { JSONValue($0.key).json + ":" + inline($0.value) }.joined(separator: ",")
                + "}"
        }
        let parts = value.json.pieces(separatedBy: "e")
        return value.double != nil && parts.count == 2 && !parts[0].contains(".")
            ? "\(parts[0]).0e\(parts[1])" : value.json
    }

    private static func key(_ name: String) -> String {
        let startsWithLetter = name.utf8.first?.isLetter ?? false
        let isWord = startsWithLetter && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == "_" }
        let isKeyword = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(
            name.lowercased())
        return isWord && !isKeyword ? name : JSONValue(name).json
    }
}
