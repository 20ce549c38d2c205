// Guesses at what an entry's fields are for, from their names and values. A configuration overrules them.

extension Resource {
    package var titleField: String? {
        if let roles { return roles.titleField }
        let display = contents.displayField
        func hasText(_ name: String) -> Bool { fields[name]?.text?.isEmpty == false }
        if let display, !display.isInternalName, hasText(display) { return display }
        if hasText("title") { return "title" }
        if hasText("name") { return "name" }
        guard kind == .entry else { return nil }

        let texts = fields.compactMap { name, value in
            value.string.flatMap { $0.isShortText && name != "language" ? (name: name, text: $0) : nil }
        }
        let others = texts.filter {
            !$0.name.isInternalName && $0.name != "slug" && !isColour($0.name, $0.text)
        }
        let internalName = texts.first { $0.name.isInternalName }
        let best = others.first {
            !isSetting($0.name, $0.text) && (internalName == nil || $0.text.readsAsWords)
        }
        return
            (others.first {
                ["headline", "heading", "label", "question"].contains($0.name) && internalName != nil
            } ?? best ?? internalName ?? others.first ?? texts.first { $0.name == "slug" })?.name
    }

    /// A field that is named like a summary, or else the first short text that reads as words.
    package func summaryField(besides titleField: String?) -> String? {
        if let roles, kind == .entry, titleField == roles.titleField { return roles.summaryField }
        let texts = fields.compactMap { name, value in
            value.string.flatMap {
                $0.isEmpty || name == titleField || name.isInternalName || isSetting(name, $0)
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

    package var hasSlug: Bool { roles?.hasSlug ?? (fields["slug"]?.text?.isEmpty == false) }

    /// The address in a `url` field. In a component, such as a video or a button, a field like `embedUrl` serves too.
    package var ownAddress: String? {
        if let roles { return roles.ownAddress }
        if let url = fields["url"]?.string, url.isLinkAddress { return url }
        guard !hasSlug else { return nil }
        let pictures = ["image", "thumb", "poster", "icon", "logo", "avatar", "photo"]
        let addresses = fields.filter { name, value in
            value.string?.isLinkAddress == true && !pictures.contains(where: name.lowercased().contains)
        }
        let named = addresses.first { field in
            ["url", "link", "href", "uri"].contains { field.key.ends(with: $0) }
        }
        return
            (named
            ?? (addresses.count == 1 && addresses[0].value.string?.isWebAddress == true ? addresses[0] : nil))?
            .value.string
    }

    /// The entry or asset that a component such as a button leads to.
    package var ownTarget: ResourceLink? {
        guard !hasSlug else { return nil }
        return fields.lazy.filter { field in
            ["link", "target", "linkto", "destination"].contains { field.key.ends(with: $0) }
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

private func isColour(_ name: String, _ value: String) -> Bool {
    name.ends(with: "color") || name.ends(with: "colour")
        || value.withBytes {
            $0.has("rgb(", at: 0) || $0.has("rgba(", at: 0) || $0.has("hsl(", at: 0) || $0.has("hsla(", at: 0)
                || ($0[0] == "#" && $0.buffer.dropFirst().allSatisfy { $0.hexDigitValue != nil })
        }
}

/// Whether a value says how something looks or where it leads, and is not meant to be read.
private func isSetting(_ name: String, _ value: String) -> Bool {
    isColour(name, value) || (value.utf8.count <= 64 && settingWords.contains { name.ends(with: $0) })
        || (value.isLinkAddress && value.isPrintableASCII)
}

extension String {
    /// Whether a field's name ends with a word, which is given in lower case.
    fileprivate func ends(with word: String) -> Bool {
        withBytes { name in
            word.withBytes { word in
                word.count <= name.count
                    && (1...word.count).allSatisfy { name[name.count - $0] | 0x20 == word[word.count - $0] }
            }
        }
    }

    fileprivate var isInternalName: Bool {
        withBytes {
            $0.has("nternal", at: 1) || $0.has("admin", at: 0) || $0.has("cms", at: 0) || $0.equals("entryName")
                || $0.equals("entryTitle")
        } || ends(with: "internal")
    }

    fileprivate var isShortText: Bool {
        !isEmpty && utf8.count <= 1024 && !hasNewline && unicodeScalars.count <= 256
    }

    /// False for ids and keywords, such as `dQw4w9` or `wide`.
    fileprivate var readsAsWords: Bool {
        !isPrintableASCII
            || (first?.isUppercase == true && dropFirst().allSatisfy { !$0.isUppercase && !$0.isNumber })
    }

    fileprivate var isLinkAddress: Bool {
        withBytes {
            $0[0] == "/" || $0.has("https://", at: 0) || $0.has("http://", at: 0) || $0.has("mailto:", at: 0)
                || $0.has("tel:", at: 0)
        }
    }
}
