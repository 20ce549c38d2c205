import RichTextModel

/// Makes entries of code blocks, for which rich text has no node.
struct CodeBlocks {
    let type: SpaceImporter.CodeType
    private let model: ContentType?
    private let log: ImportLog

    /// Nil where the space has no content type for code.
    init?(in destination: Destination, log: ImportLog) {
        let fitting = destination.resources.contentTypes.values.filter { type in
            type["code"]?.type == "Text" && !type.fields.contains { $0.type == "RichText" || $0.id == "slug" }
        }
        let guess = fitting.map(\.id).min().map { SpaceImporter.CodeType(id: $0) }
        guard let type = destination.codeType ?? guess else { return nil }
        self.type = type
        self.log = log
        model = destination.model(of: type.id)
    }

    /// Nil for any other block.
    func entry(for block: RichTextNode, in file: SourceFile) -> (id: String, fields: JSONObject)? {
        guard case .paragraph(let paragraph) = block, block.content.every(Structure.isCode) else { return nil }
        let code = block.plainText
        guard code.hasNewline else { return nil }

        var fields: JSONObject = [
            type.codeField: JSONValue(code.hasSuffix("\n") ? String(code.dropLast()) : code)
        ]
        if let language = paragraph.language {
            if let value = value(for: language) {
                fields[type.languageField] = JSONValue(value)
            } else {
                let message = "the content type \(type.id) has no place for the language \"\(language)\""
                log.warn(message, at: file.place(line: block.line))
            }
        }
        if let name = model?.displayField, name != type.languageField, fields[name] == nil {
            let page = file.title ?? file.name.stem
            fields[name] = JSONValue("\(page.prefix(100)): \(code.trimmed.lines[0].prefix(60))")
        }
        return (DerivedID.make(named: "code", for: "\(file.id) \(paragraph.language ?? "") \(code)"), fields)
    }

    /// The language as the field spells it.
    private func value(for language: String) -> String? {
        guard let model else { return language }
        guard let field = model[type.languageField] else { return nil }
        let choices = field.validations("in").flatMap { $0.array ?? [] }.compactMap(\.string)
        return choices.isEmpty ? language : choices.first { $0.lowercased() == language.lowercased() }
    }
}
