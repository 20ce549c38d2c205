import RichTextImport
import RichTextModel

/// The keys of front matter that say which entry a file is for, apart from those that are fields.
struct IdentityKeys {
    private(set) var id: String?
    private(set) var contentType: String?
    private(set) var locale: String?
    private(set) var field: String?
    private(set) var version: Int?
    private(set) var checksums: Checksums?
    private let all: [FrontMatter.Member]
    private var others: [FrontMatter.Member]

    init(_ frontMatter: FrontMatter?, destination: Destination) throws(ReadingError) {
        if let fault = frontMatter?.fault { throw fault }
        all = frontMatter?.members ?? []
        others = all
        var seen: Set<String> = []
        if let repeated = all.first(where: { !seen.insert($0.key).inserted }) {
            throw ReadingError(
                .malformed, "the front matter has the key \(repeated.key) twice", line: repeated.line)
        }

        id = take("id")
        contentType = take("contentType")
        locale = take("locale")
        if seen.contains("checksums") { checksums = Checksums(take("checksums") ?? "") }
        // Other tools use these two keys for their own ends.
        if checksums != nil || (id != nil && contentType != nil) {
            field = take("field")
            version = take("version").flatMap { Int($0) }
        } else if let model = contentType.flatMap(destination.model), model["field"] == nil,
            let named = frontMatter?["field"]?.text, model[named]?.type == "RichText"
        {
            // A copy of an entry's file that is to be a new entry has no id any more.
            field = take("field")
        }
        if let id, !id.isValidID {
            throw refusal(
                "the id \"\(id)\" is not 1 to 64 letters, digits, dots, hyphens and underscores", at: "id")
        }
    }

    mutating func takeOthers() -> [SourceFile.Member] {
        exchange(&others, with: []).map {
            SourceFile.Member(key: $0.key, value: .typed($0.value), line: $0.line)
        }
    }

    func refusal(_ message: String, at key: String) -> ReadingError {
        ReadingError(.malformed, message, line: all.first { $0.key == key }?.line, rule: .importRefused)
    }

    private mutating func take(_ key: String) -> String? {
        guard let index = others.firstIndex(where: { $0.key == key }) else { return nil }
        return others.remove(at: index).value.text
    }

}
