import RichTextModel

/// Guesses a field's role from what its own type shows: first the model, then the values, and last the name.
struct FieldGuesser {
    typealias Guess = Decision<FieldRole>

    private let type: TypeSurvey
    /// The last word of each field's name.
    private let lastWords: Set<String>
    private let hasAssets: Bool
    private let richTexts: [FieldSurvey]
    /// The long texts that are named for a programming language.
    private let languageFields: [String]

    init(type: TypeSurvey) {
        self.type = type
        lastWords = Set(type.fields.map(\.name.last))
        hasAssets = type.fields.contains { $0.shape == .assets }
        richTexts = type.fields.filter { $0.shape == .richText && !$0.values.isEmpty }
        languageFields = type.fields.filter { $0.isLongText && BuiltInHighlighter.knows($0.id) }.map(\.id)
    }

    func guess(for field: FieldSurvey) -> Guess {
        if field.id == TypeSurvey.mergeTagFallback {
            return Guess(.title, "it is what visitors read in place of a personal value")
        }
        if let reason = reasonToHide(field) { return Guess(.hidden, reason) }
        let isListOfLinks = field.shape == .entries && field.isList
        if field.name.has(anyOf: Vocabulary.head), !isListOfLinks {
            return Guess(.head, "it is named for search engines")
        }
        switch field.shape {
        case .richText: return Guess(field.name.last == "quote" ? .quote : .text, "it is rich text")
        case .text: return guess(forText: field)
        case .number: return guess(forNumber: field)
        case .date: return Guess(.date, "it is a date")
        case .boolean: return Guess(.hidden, "it is a switch")
        case .assets where field.name.words.contains("mobile"):
            return Guess(.hidden, "it repeats a picture for phones")
        case .assets: return Guess(field.name.has(anyOf: Vocabulary.icon) ? .icon : .picture, "it holds files")
        case .entries: return Guess(.parts, "it refers to entries")
        case .other where field.id == StudioPage.treeField:
            return Guess(.parts, "it is a page of Contentful Studio")
        case .other:
            let holdsText = field.values.contains { !$0.documentsInside.isEmpty }
            return holdsText && !type.isOfStudio
                ? Guess(.text, "it holds rich text") : Guess(.hidden, "it is data")
        }
    }

    /// The field that a long text was converted to. Editors go on from there, so it needs to be the same in most entries only.
    private func richText(repeating field: FieldSurvey) -> FieldSurvey? {
        guard field.isLongText, !richTexts.isEmpty else { return nil }
        let entries = type.sample.filter { $0[field.id]?.string?.trimmed.isEmpty == false }
        let tried = entries.prefix(8)
        return richTexts.first { other in
            entries.allSatisfy { $0[other.id]?.isDocument == true }
                && tried.count { Self.isSameText($0[field.id], $0[other.id]) } * 2 > tried.count
        }
    }

    /// Whether nearly all words of each are in the other. The addresses of Markdown's links don't count.
    private static func isSameText(_ markdown: JSONValue?, _ richText: JSONValue?) -> Bool {
        func words(in text: String) -> Set<Substring> { Set(text.split { !$0.isLetter && !$0.isNumber }) }
        guard let markdown = markdown?.string, let blocks = richText?.document?.content else { return false }
        let withoutAddresses = markdown.words.map { word in word.prefix { $0 != "]" } }
        let old = words(in: withoutAddresses.joined(separator: " "))
        var texts: [String] = []
        RichTextDocument(blocks).walk { if case .text(let text) = $0 { texts.append(text.value) } }
        let new = words(in: texts.joined(separator: " "))
        return old.intersection(new).count * 5 > max(old.count, new.count) * 4
    }

    private func reasonToHide(_ field: FieldSurvey) -> String? {
        if field.definition?.isOmitted ?? false { return "the Delivery API omits it" }
        if type.sample.first?.bookkeepingFields.contains(field.id) ?? false {
            return "its CMS keeps it for itself"
        }
        if let converted = richText(repeating: field) { return "\(converted.id) holds the same as rich text" }
        if field.name.isForPersonalization { return "it is for personalisation" }
        if field.name.isSecret { return "it is named as a secret" }
        if field.name.has(anyOf: ["setting", "settings", "config"]), field.shape != .richText {
            return "it is named as a setting"
        }
        if type.isOfStudio, field.shape == .entries { return "it lists the patterns that the page uses" }
        let label = FieldName(field.definition?.definition["name"]?.string ?? "")
        if field.name.isForEditors || (label.isForEditors && field.shape == .text) {
            return "it is named for editors"
        }

        let help = field.definition?.helpText?.lowercased() ?? ""
        let phrases = [
            "internal", "not displayed", "not visible", "not be displayed", "not be visible", "not appear",
        ]
        let isSaidToBeHidden = field.isDisplay && phrases.contains(where: help.includes)
        return isSaidToBeHidden ? "its help text says that it is for editors" : nil
    }

    private func guess(forNumber field: FieldSurvey) -> Guess {
        if field.name.last == "price" { return Guess(.price, "it is a number that is named as a price") }
        if field.name.last == "value" { return Guess(.figure, "it is a number that is named as a value") }
        // The numbers of a section say how many of its items to show, and the like.
        let arranges = type.name.has(anyOf: Vocabulary.sections) || field.name.ends(in: Vocabulary.setting)
        return arranges
            ? Guess(.hidden, "it is a number that sets something up") : Guess(.detail, "it is a number")
    }

    // MARK: Texts

    private func guess(forText field: FieldSurvey) -> Guess {
        if field.definition?.widget == "slugEditor" {
            return Guess(.slug, "editors fill it with the slug editor")
        }
        if field.name.last == "slug", !field.isList { return Guess(.slug, "it is named as a slug") }
        if field.name.has(anyOf: Vocabulary.alternative) {
            return Guess(.alt, "it is named as a text alternative")
        }
        if field.name.words == ["tags"] || (field.id == "tag" && field.isList) {
            return Guess(.tags, "it is named as tags")
        }
        if let guess = guess(forAddress: field) { return guess }
        if isCode(field) { return Guess(.code, "it is code, by its name or that of its type") }
        if field.name.words == ["code"] || field.name.last == "sku" {
            return Guess(.detail, "it is a short code, as a product has")
        }
        if let reason = reasonToTakeAsSetting(field) { return Guess(.hidden, reason) }

        let isBesideQuote = lastWords.contains("quote")
        switch field.name.last {
        case "quote": return Guess(.quote, "it is named as a quotation")
        case "price" where field.isShortText: return Guess(.price, "it is named as a price")
        case "value" where field.texts.allSatisfy(Self.isFigure):
            return Guess(.figure, "it is a short value with digits")
        case "source" where isBesideQuote, "name" where isBesideQuote, "author" where isBesideQuote:
            return Guess(.caption, "it says who is quoted")
        case _ where field.name.ends(in: Vocabulary.caption): return Guess(.caption, "it is named as a caption")
        case _ where field.name.ends(in: Vocabulary.kicker): return Guess(.kicker, "it is named as a kicker")
        default: return Guess(.text, field.isLongText ? "it is a long text" : "it reads as words")
        }
    }

    private static func isFigure(_ text: String) -> Bool {
        text.utf8.count <= 16 && text.utf8.contains(where: \.isDigit)
    }

    private func guess(forAddress field: FieldSurvey) -> Guess? {
        guard !field.isList, field.texts.allSatisfy({ !$0.hasNewline }) else { return nil }
        let areAddresses =
            !field.texts.isEmpty && field.texts.allSatisfy { $0.isLinkAddress && !$0.includes(" ") }
        let isOfPicture =
            type.name.ends(in: Vocabulary.picture) && !hasAssets
        if areAddresses, field.name.has(anyOf: Vocabulary.picture) || isOfPicture, field.name.last != "link" {
            return Guess(.picture, "its values are addresses, and it is named as a picture")
        }
        if areAddresses { return Guess(.link, "its values are addresses") }
        if field.name.last == "email", field.texts.allSatisfy({ $0.includes("@") && $0.isPrintableASCII }) {
            return Guess(.link, "its values are email addresses")
        }
        // Under these names, `#prices` and `contact` are addresses too.
        let isNamedSo =
            field.name.ends(in: ["url", "href", "link"])
            || (field.name.last == "destination" && field.name.has(anyOf: Vocabulary.button))
        let couldBeAddresses =
            field.name.last != "link" || field.texts.allSatisfy { $0.isPrintableASCII || $0.isLinkAddress }
        return isNamedSo && couldBeAddresses ? Guess(.link, "it is named as an address") : nil
    }

    private func isCode(_ field: FieldSurvey) -> Bool {
        let isNamedForLanguage = languageFields.contains(field.id) && field.id != "html"
        if field.isLongText, languageFields.count >= 2 || isNamedForLanguage { return !field.name.isProse }
        guard field.name.last == "code" else { return false }
        // A product's or a country's code is a short word.
        let hasLanguage = lastWords.contains("language")
        let isAllThatItHolds =
            type.fields.allSatisfy { $0.id == field.id || $0.isDisplay } && field.id == "code"
        return field.isLongText || hasLanguage || isAllThatItHolds
    }

    private func reasonToTakeAsSetting(_ field: FieldSurvey) -> String? {
        let texts = field.texts
        if field.name.has(anyOf: Vocabulary.machinery), !field.name.isProse {
            return "it is named for the website's code"
        }
        if !texts.isEmpty, texts.allSatisfy(\.isColor) { return "its values are colours" }
        if !texts.isEmpty, texts.allSatisfy({ $0.hasPrefix("<") && $0.includes("<script") }) {
            return "it holds scripts"
        }
        guard !field.name.isProse else { return nil }
        if field.hasValidation("in") { return "editors choose it from a list" }
        let areShort = texts.allSatisfy { $0.utf8.count { $0 == " " } < 2 }
        if field.name.ends(in: Vocabulary.setting), areShort || field.isDisplay {
            return "it is named as a setting, and is short"
        }
        guard !texts.isEmpty, texts.allSatisfy(\.isPrintableASCII) else { return nil }
        if texts.allSatisfy(Self.isKeyword) { return "its values are keywords or ids" }
        return field.hasValidation("unique") && !field.isDisplay ? "it is a unique id" : nil
    }

    /// Such as `wide`, `bg-blue-500` or a long id. A time, an amount and a postcode are none.
    private static func isKeyword(_ word: String) -> Bool {
        let startsSmall = word.utf8.first.map { $0.isLetter && $0 >= 0x60 } ?? false
        let isMixed = word.utf8.contains(where: \.isDigit) && word.utf8.contains(where: \.isLetter)
        return startsSmall || word.includes("_") || (isMixed && word.utf8.count >= 11)
    }
}

extension FieldName {
    /// Whether the field is meant to be read, even where its value is one lower-case word.
    var isProse: Bool {
        Vocabulary.heading.contains(last) && !has(anyOf: Vocabulary.setting.union(Vocabulary.machinery))
            || Vocabulary.summary.contains(last) || ends(in: Vocabulary.body) || ends(in: Vocabulary.prose)
            || ends(in: Vocabulary.caption) || last == "quote" || last == "price"
    }
}

extension JSONValue {
    /// The rich text that a field of JSON holds at any depth.
    var documentsInside: [RichTextDocument] {
        if let document { return [document] }
        return (array ?? plainObject?.map(\.value) ?? []).flatMap(\.documentsInside)
    }
}
