import RichTextModel
import RichTextSystem

extension FrontValue {
    /// Reads a generator's settings. Without them nobody knows what it excludes, so a fault is an error.
    static func settings(at path: String) throws -> FrontValue {
        var limits = Limits()
        limits.frontMatterValues = .max
        do throws(ReadingError) {
            let bytes = (try? File.contents(of: path, limit: limits.markdownBytes)) ?? ByteBuffer()
            let text = try SourceInput(name: path, buffer: bytes).text()
            if Path.suffix(of: path) == "json" { return FrontValue(try JSONValue(json: text)) }
            let members = try members(of: text, isTOML: Path.suffix(of: path) == "toml", limits: limits)
            return .map(members.map { ($0.key, $0.value) })
        } catch {
            let cause = error.message.replacing("the front matter", with: "it")
            let place = Finding.Place(file: path, line: error.line)
            throw ReadingError(.malformed, "\(place): these settings say what is published, but \(cause)")
        }
    }

    private static func members(of text: String, isTOML: Bool, limits: Limits) throws(ReadingError)
        -> [FrontMatter.Member]
    {
        let lines = text.lines
        let hasValues = lines.map(\.trimmed).contains { !$0.isEmpty && !$0.hasPrefix("#") && $0 != "---" }
        guard hasValues else { return [] }
        guard isTOML else { return try YAMLReader.members(of: text, firstLine: 1, limits: limits) }
        var parser = TOMLParser(lines.joined(separator: "\n"), firstLine: 1, limits: limits)
        let (members, fault) = parser.members()
        if let fault { throw fault }
        return members
    }

    /// The items of a list, or else the value itself.
    var oneOrMany: [FrontValue] { elements ?? [self] }

    /// The members as front matter that a page inherits.
    var asInherited: [FrontMatter.Member] {
        (members ?? []).map { FrontMatter.Member(key: $0.key, value: $0.value, line: 0) }
    }
}
