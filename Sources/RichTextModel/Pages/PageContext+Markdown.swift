// Long text fields, which hold Markdown unless the content model says otherwise.

extension PageContext {
    /// A rich text field, or a text field as the Markdown that it holds.
    package func richText(in field: String, of entry: Resource) -> RichTextDocument? {
        guard let text = entry[field]?.string else { return entry[field]?.document }
        let read = rules.settings.markdownReader?.read(field: text, limits: rules.settings.limits)
        return read?.document ?? RichTextDocument([.paragraph([.text(text)])])
    }

    /// The names of an entry's Markdown fields.
    package func markdownFields(of entry: Resource) -> [String] {
        let texts = entry.fields.filter { $0.key != "code" && !($0.value.string ?? "").isEmpty }
        guard !texts.isEmpty else { return [] }
        let model = model(of: entry)
        let markdown = texts.filter { Self.isMarkdown($0.value.string ?? "", in: $0.key, model: model) }.map(
            \.key)
        return markdown.isEmpty ? [] : markdown.filter { $0 != entry.titleField }
    }

    /// Without a model, a field is Markdown if it is named like a body and its text wouldn't fit in a short text field.
    private static func isMarkdown(_ text: String, in name: String, model: ContentType?) -> Bool {
        if let field = model?[name] { return field.isMarkdown }
        let isLong = text.utf8.count > FieldLimits.symbolCharacters || text.hasNewline
        return isLong && ["body", "content", "text", "markdown"].contains(name)
    }

    /// The entry with rich text in place of its Markdown. With `onlyStart`, just enough is read for a teaser.
    package func readingMarkdown(in entry: Resource, onlyStart: Bool = false) -> Resource {
        guard rules.settings.markdownReader != nil, entry.kind == .entry else { return entry }
        return rules.markdown.value(for: ResourceKey(resource: entry, variant: onlyStart)) {
            withDocuments(entry, onlyStart: onlyStart).withRoles
        }
    }

    /// The same without the cache, for an entry that is asked for only once.
    package func withDocuments(_ original: Resource, onlyStart: Bool = false) -> Resource {
        var entry = original
        for name in rules.settings.markdownReader == nil ? [] : markdownFields(of: original) {
            let text = original[name]?.string ?? ""
            let start = onlyStart ? String(text.prefix(2_000)) : text
            if start.utf8.count < text.utf8.count { entry.fields[name] = JSONValue(start) }
            let staysText = Self.staysTextIfPlain(name, of: original)
            if staysText, start.isPlainProse { continue }
            guard let document = richText(in: name, of: entry) else { continue }
            if !(staysText && document.isPlainParagraph) { entry.fields[name] = JSONValue(document) }
        }
        return entry
    }

    /// A summary, a heading or a label stays a text unless it has markup.
    private static func staysTextIfPlain(_ field: String, of entry: Resource) -> Bool {
        let name = FieldName(field)
        let isShort = name.rankAsHeading != nil || name.isLabel || name.isAlternative || name.last == "quote"
        return isShort || field == entry.summaryField(besides: entry.titleField)
    }
}

extension String {
    /// Whether it is one line that has nothing which could be Markdown. Most summaries are, and needn't be parsed.
    fileprivate var isPlainProse: Bool {
        func isHarmless(_ byte: UInt8) -> Bool {
            byte.isAlphanumeric || byte >= 0x80 || " ,.;!?'\"()%&/-".utf8.contains(byte)
        }
        return withBytes { $0[0].isLetter && $0.buffer.allSatisfy(isHarmless) && !$0.contains("www.") }
    }
}

extension RichTextDocument {
    fileprivate var isPlainParagraph: Bool {
        content.count == 1 && Structure.isParagraph(content[0])
            && content[0].content == [.text(content.plainText)]
    }
}
