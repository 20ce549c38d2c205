import RichTextModel

/// Reads flat TOML: keys with texts, numbers, dates and lists. The keys under a `[table]` count as top-level ones.
enum TOMLReader {
    static func members(of lines: [String], limits: Limits) throws(ReadingError) -> [FrontMember] {
        var members: [FrontMember] = []
        var index = 0
        while index < lines.count {
            let line = lines[index].trimmed
            let number = index + 2
            index += 1
            guard !line.isEmpty, !line.hasPrefix("#"), !(line.hasPrefix("[") && !line.hasPrefix("[[")) else {
                continue
            }
            guard let equals = line.firstIndex(of: "="),
                case var text = String(line[equals...].dropFirst()).trimmed, !text.hasPrefix("{"),
                !line.hasPrefix("[[")
            else {
                throw ReadingError(
                    .malformed, "the front matter is not flat TOML, with a key and a value on each line",
                    line: number)
            }
            let key = String(line[..<equals]).trimmed.filter { $0 != "\"" && $0 != "'" }

            let quotes = ["\"\"\"", "'''"].first(where: text.hasPrefix)
            func endsValue(_ line: String) -> Bool {
                quotes.map(line.contains)
                    ?? (!text.hasPrefix("[")
                        || String(line.split(separator: " #").first ?? "").trimmed.hasSuffix("]"))
            }
            var last = quotes == nil ? text : String(text.dropFirst(3))
            while !endsValue(last), index < lines.count {
                last = lines[index]
                index = index + 1
                text += "\n" + last
            }
            if let quotes {
                let inner = text.dropFirst(3).split(
                    separator: quotes, maxSplits: 1, omittingEmptySubsequences: false)
                guard inner.count == 2 else {
                    throw ReadingError(.malformed, "a text in the front matter is never closed", line: number)
                }
                let raw = String(inner[0].hasPrefix("\n") ? inner[0].dropFirst() : inner[0])
                let escaped = raw.replacing("\\\"", with: "\"").replacing("\"", with: "\\\"").replacing(
                    "\n", with: "\\n")
                text = quotes == "'''" ? JSONValue(raw).json : "\"\(escaped)\""
            }
            // TOML's strings, numbers and lists are also YAML's.
            let value = try YAMLReader.members(
                of: "value: " + text.lines.joined(separator: "\n "), firstLine: number, limits: limits)[0].value
            members.append(FrontMember(key: key, value: value, line: number))
        }
        return members
    }
}
