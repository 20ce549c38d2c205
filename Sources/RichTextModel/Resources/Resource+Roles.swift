// Guesses at what an entry's fields are for, from their names and values. A configuration overrules them.

extension Resource {
    package var titleField: String? {
        if let roles { return roles.titleField }
        let display = contents.displayField
        func hasText(_ name: String) -> Bool { !(fields[name]?.text ?? "").isEmpty }
        // Some models list their entries by slug, which is no title.
        let hasBetterTitle = display == "slug" && hasText("title")
        if let display, !display.isInternalName, !hasBetterTitle, hasText(display) { return display }
        // Strapi and .NET write `Title`, which is found under either name.
        if hasText("title") { return fields.storedKey(for: "title") }
        if hasText("name") { return fields.storedKey(for: "name") }
        guard kind == .entry else { return nil }

        let texts = fields.compactMap { name, value in
            value.string.flatMap { $0.isShortText && name != "language" ? (name: name, text: $0) : nil }
        }
        let others = texts.filter {
            !$0.name.isInternalName && $0.name != "slug" && !$0.name.hasPrefix("nt_")
                && !$0.name.isColour(withValue: $0.text)
        }
        let internalName = texts.first { $0.name.isInternalName }
        let best = others.first {
            !$0.name.isSetting(withValue: $0.text) && (internalName == nil || $0.text.readsAsWords)
        }
        let heading = others.first {
            internalName != nil && ["headline", "heading", "label", "question"].contains($0.name)
        }
        let slug = texts.first { $0.name == "slug" }
        return (heading ?? best ?? internalName ?? others.first ?? slug)?.name
    }

    /// A field that is named like a summary, or else the first short text that reads as words.
    package func summaryField(besides titleField: String?) -> String? {
        if let roles, kind == .entry, titleField == roles.titleField { return roles.summaryField }
        let texts = fields.compactMap { name, value in
            value.string.flatMap {
                $0.isEmpty || name == titleField || name.isInternalName || name.hasPrefix("nt_")
                    || name.isSetting(withValue: $0)
                    ? nil : (name: name, text: $0)
            }
        }
        func fits(_ text: String) -> Bool { titleField == nil || text.utf8.count <= 600 }
        for word in ["summary", "description", "excerpt", "subtitle", "caption", "body", "text"] {
            if let field = texts.first(where: {
                $0.name.ends(with: word) && ($0.name.utf8.count == word.utf8.count || fits($0.text))
            }) {
                return field.name
            }
        }
        return texts.first { $0.name != "code" && $0.text.utf8.contains(0x20) && fits($0.text) }?.name
    }

    package var hasSlug: Bool { roles?.hasSlug ?? (slug != nil) }

    package var hasReferences: Bool { roles?.hasReferences ?? fields.contains { References($0.value) != nil } }

    package var slug: String? { fields["slug"]?.text.flatMap { $0.isEmpty ? nil : $0 } }

    /// The address in a `url` field. In a component, such as a video or a button, a field like `embedUrl` serves too.
    package var ownAddress: String? {
        if let roles { return roles.ownAddress }
        if let url = fields["url"]?.string, url.isLinkAddress { return url }
        guard !hasSlug else { return nil }
        let pictures = ["image", "thumb", "poster", "icon", "logo", "avatar", "photo"]
        let addresses = fields.compactMap { name, value -> (name: String, address: String)? in
            guard let text = value.string, text.isLinkAddress else { return nil }
            return pictures.contains(where: name.lowercased().contains) ? nil : (name, text)
        }
        let named = addresses.first { field in
            ["url", "link", "href", "uri"].contains { field.name.ends(with: $0) }
        }
        let isOnlyOne = addresses.count == 1 && addresses[0].address.isWebAddress
        return (named ?? (isOnlyOne ? addresses[0] : nil))?.address
    }

    /// The entry or asset that a component such as a button leads to.
    package var ownTarget: ResourceLink? {
        guard !hasSlug else { return nil }
        return fields.lazy.filter { field in
            ["link", "target", "linkto", "destination", "targetpage", "linkedpage"].contains {
                field.key.ends(with: $0)
            }
        }
        .compactMap { ResourceLink(field: $0.value) }.first
    }
}

private let settingWords: [String] = [
    "theme", "variant", "style", "size", "align", "alignment", "layout", "position", "icon", "type", "class",
    "classes",
    "classname", "width", "height", "ratio", "background", "mode", "target", "format", "font", "padding",
    "margin", "spacing",
]

// Of a field's name.
extension String {
    fileprivate func isColour(withValue value: String) -> Bool {
        if ends(with: "color") || ends(with: "colour") || ends(with: "palette") { return true }
        if ["rgb(", "rgba(", "hsl(", "hsla("].contains(where: { value.utf8.starts(with: $0.utf8) }) {
            return true
        }
        return value.withBytes { text in
            // Editors often choose from names with their codes, such as "2. Sea green (#2E8B57)".
            let isNamed = text.count > 9 && text.has("(#", at: text.count - 9) && text[text.count - 1] == ")"
            let code = isNamed ? text[text.count - 8..<text.count - 1] : text
            return code[0] == "#" && code.buffer.dropFirst().allSatisfy { $0.hexDigitValue != nil }
        }
    }

    /// Whether the value says how something looks or where it leads, and is not meant to be read.
    func isSetting(withValue value: String) -> Bool {
        let isKeyword = value.utf8.count <= 64 && settingWords.contains { ends(with: $0) }
        return isKeyword || isColour(withValue: value) || (value.isLinkAddress && value.isPrintableASCII)
    }
    /// Whether a field's name ends with a word, which is given in lower case.
    fileprivate func ends(with word: String) -> Bool {
        withBytes { name in
            word.withBytes { word in
                word.count <= name.count
                    && (1...word.count).allSatisfy { name[name.count - $0] | 0x20 == word[word.count - $0] }
            }
        }
    }

    /// Whether the field holds a name by which editors find the entry.
    package var isInternalName: Bool {
        withBytes {
            $0.has("nternal", at: 1) || $0.has("admin", at: 0) || $0.has("cms", at: 0) || $0.equals("entryName")
                || $0.equals("entryTitle")
        } || ends(with: "internal")
    }
}

// Of a field's value.
extension String {
    var isShortText: Bool {
        !isEmpty && utf8.count <= 1024 && !hasNewline && unicodeScalars.count <= 256
    }

    /// False for ids and keywords, such as `dQw4w9` or `wide`.
    var readsAsWords: Bool {
        guard isPrintableASCII, let first else { return true }
        return first.isUppercase && dropFirst().allSatisfy { !$0.isUppercase && !$0.isNumber }
    }

    var isLinkAddress: Bool {
        withBytes {
            $0[0] == "/" || $0.has("https://", at: 0) || $0.has("http://", at: 0) || $0.has("mailto:", at: 0)
                || $0.has("tel:", at: 0)
        }
    }
}
