import RichTextModel

// Long text fields, which hold Markdown unless the content model says otherwise.
extension PageContext {
    /// A rich text field, or a text field as the Markdown that it holds.
    package func richText(in field: String, of entry: Resource) -> RichTextDocument? {
        entry[field]?.string.map(document(fromMarkdown:)) ?? entry[field]?.document
    }

    func document(fromMarkdown text: String) -> RichTextDocument { rules.read(markdown: text).document }

    /// The start of a long text, which is enough for a description.
    func opening(ofMarkdown text: String) -> RichTextDocument {
        let start = String(text.prefix(2_000))
        return start.isPlainProse
            ? RichTextDocument([.paragraph([.text(start)])]) : document(fromMarkdown: start)
    }

    /// The names of the Markdown fields that an entry shows.
    func markdownFields(of entry: Resource) -> [String] {
        roles[entry].fields.filter { field in
            guard [.text, .body, .summary, .quote].contains(field.role), let text = entry[field.id]?.string
            else { return false }
            return field.holdsMarkdown(text)
        }.map(\.id)
    }

    /// The Markdown field that would be an entry's body: the one with that role or that name, or else the longest.
    func markdownBody(of entry: Resource) -> String? {
        let type = roles[entry]
        let fields = markdownFields(of: entry)
        let named = fields.first { type[$0]?.role == .body } ?? fields.first { $0 == "body" || $0 == "content" }
        return named
            ?? fields.filter { type[$0]?.role == .text }.max {
                entry[$0]?.byteCount ?? 0 < entry[$1]?.byteCount ?? 0
            }
    }

    /// The rich text that a field's Markdown gives. It is nil for one plain paragraph, which may as well stay a text.
    func markup(in field: TypeRoles.Field, _ text: String) -> RichTextDocument? {
        guard field.holdsMarkdown(text), !text.isPlainProse else { return nil }
        let document = document(fromMarkdown: text)
        return document.content == [.paragraph([.text(text)])] ? nil : document
    }
}

extension TypeRoles.Field {
    /// Without a model, a field is Markdown if it is named like a body and its text wouldn't fit in a short text field.
    fileprivate func holdsMarkdown(_ text: String) -> Bool {
        guard !text.isEmpty else { return false }
        return role == .body || isMarkdown ?? (name.isOne(of: Vocabulary.body) && !text.isShortText)
    }
}

extension String {
    /// Whether it is one line that has nothing which could be Markdown. Most summaries are, and needn't be parsed.
    fileprivate var isPlainProse: Bool {
        func isHarmless(_ byte: UInt8) -> Bool {
            byte.isAlphanumeric || byte >= 0x80 || " ,.;!?'\"()%&/-".utf8.contains(byte)
        }
        return withBytes { text in
            let mayHaveEntity = text.contains("&") && text.contains(";")
            return text[0].isLetter && text.buffer.allSatisfy(isHarmless) && !mayHaveEntity
                && !text.contains("www.")
        }
    }
}
