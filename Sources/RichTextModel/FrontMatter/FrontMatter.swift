/// The block of YAML, TOML or JSON at the top of a Markdown file. It is parsed once, when the file is read.
package struct FrontMatter: Sendable {
    /// A key with its value, and its line in the file.
    package struct Member: Sendable {
        package let key: String
        package var value: FrontValue
        package let line: Int

        package init(key: String, value: FrontValue, line: Int) {
            self.key = key
            self.value = value
            self.line = line
        }
    }

    /// The block as it was written, with its fences.
    package let text: String
    package let members: [Member]
    /// Why the block isn't valid. `members` then has only what could be made out.
    package let fault: ReadingError?

    package init(text: String, members: [Member], fault: ReadingError? = nil) {
        self.text = text
        self.members = members
        self.fault = fault
    }

    package subscript(key: String) -> FrontValue? { members.last { $0.key == key }?.value }

    package var values: JSONObject { JSONObject(members.map { ($0.key, $0.value.json) }) }

}

extension Limits {
    /// Throws where a parser of front matter has passed a limit.
    package func checkFrontMatter(depth: Int, valueCount: Int, line: Int) throws(ReadingError) {
        guard depth < nodeDepth / 2 else {
            throw .limit("nodeDepth", nodeDepth, "the front matter is nested too deeply", line: line)
        }
        guard valueCount <= frontMatterValues else {
            throw .limit(
                "frontMatterValues", frontMatterValues, "the front matter has too many values", line: line)
        }
    }
}

/// The keys of lossless Markdown's front matter that aren't fields.
package enum LosslessKeys {
    package static let all: [String] = ["id", "contentType", "locale", "version", "field", "checksums"]

    /// The key for a field, which gets a prefix where its name is one of these.
    package static func key(forField name: String) -> String { all.contains(name) ? "fields." + name : name }

    package static func field(forKey key: String) -> String {
        key.hasPrefix("fields.") ? String(key.dropFirst("fields.".count)) : key
    }
}
