// What an entry is called, as far as the entry alone can tell.
extension Resource {
    package var titleField: String? {
        if let derived { return derived.titleField }
        func hasText(_ name: String) -> Bool { !(fields[name]?.text ?? "").isEmpty }

        // A model may list its entries by a long text, which is no title either.
        if let display = contents.displayField, hasText(display), fields[display]?.string?.isShortText != false
        {
            // Some models list their entries by slug, which is no title.
            let hasBetterTitle = display == "slug" && hasText("title")
            if display == "title" || !(hasBetterTitle || FieldName(display).isForEditors) { return display }
        }
        // Strapi and .NET write `Title`, which is found under either name.
        if hasText("title") { return fields.storedKey(for: "title") }
        if hasText("name") { return fields.storedKey(for: "name") }
        return kind == .entry ? bestShortText : nil
    }

    /// A name for editors is better than a keyword, and worse than any words for visitors.
    private var bestShortText: String? {
        func rank(of id: String, text: String) -> Int {
            let name = FieldName(id)
            if name.isForEditors { return 2 }
            if name.isForPersonalization || name.isSecret || id == "slug" { return 4 }
            if Vocabulary.heading.contains(name.last) || name.last == "label" { return 0 }
            let isSetting = name.ends(in: Vocabulary.setting) || text.isColor || text.isLinkAddress
            return isSetting || !text.readsAsWords ? 3 : 1
        }
        let ranked = fields.compactMap { id, value -> (id: String, rank: Int)? in
            guard let text = value.string, text.isShortText, id != "language" else { return nil }
            return (id, rank(of: id, text: text))
        }
        return ranked.min { $0.rank < $1.rank }?.id
    }

    package var slug: String? { fields["slug"]?.text.flatMap { $0.isEmpty ? nil : $0.asSlug } }
}

// The shapes of values.
extension String {
    /// Whether it would fit a short text field.
    package var isShortText: Bool {
        !isEmpty && utf8.count <= 1024 && !hasNewline && unicodeScalars.count <= 256
    }

    /// False for ids and keywords, such as `dQw4w9` or `wide`.
    package var readsAsWords: Bool {
        guard isPrintableASCII, let first else { return true }
        return first.isUppercase && dropFirst().allSatisfy { !$0.isUppercase && !$0.isNumber }
    }

    package var isLinkAddress: Bool {
        ["/", "https://", "http://", "mailto:", "tel:"].contains(where: hasPrefix)
    }

    package var isColor: Bool {
        if ["rgb(", "rgba(", "hsl(", "hsla("].contains(where: hasPrefix) { return true }
        return withBytes { text in
            // Editors often choose from names with their codes, such as "2. Sea green (#2E8B57)".
            let isNamed = text.count > 9 && text.has("(#", at: text.count - 9) && text[text.count - 1] == ")"
            let code = isNamed ? text[text.count - 8..<text.count - 1] : text
            let isHexadecimal = code.buffer.dropFirst().allSatisfy { $0.hexDigitValue != nil }
            return code[0] == "#" && [4, 5, 7, 9].contains(code.count) && isHexadecimal
        }
    }
}
