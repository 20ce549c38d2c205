extension RichTextDocument {
    /// The opening words on one line, at most `length` characters of them.
    ///
    /// Headings are left out. A longer text is cut at a word, where it has one, and ends in `ellipsis`, which
    /// counts towards the length.
    public func excerpt(length: Int = 160, ellipsis: String = "…") -> String {
        excerpt(length: length, ellipsis: ellipsis, text: \.plainText)
    }

    /// The opening words in the same way, with the titles of inline entries in their sentences.
    public func excerpt(
        length: Int = 160, ellipsis: String = "…", resources: any ResourceResolver, locale: String? = nil
    ) -> String {
        excerpt(length: length, ellipsis: ellipsis) { $0.words(resources: resources, locale: locale) }
    }

    package func excerpt(length: Int, ellipsis: String, text textOf: (RichTextNode) -> String) -> String {
        guard length > 0 else { return "" }
        var words = ByteBuffer()
        for block in content {
            if case .heading = block { continue }
            textOf(block).withBytes { words.append(wordsOf: $0) }
            guard words.count > length, case let text = words.string, case let fitting = text.prefix(length),
                fitting.endIndex < text.endIndex
            else { continue }
            let end = fitting.dropLast(ellipsis.count).endIndex
            return String(text[..<(text[...end].lastIndex(of: " ") ?? end)] + ellipsis.prefix(length))
        }
        return words.string
    }

    /// The words in the document's own text. Each Chinese or Japanese character counts as one, as in word processors.
    public var wordCount: Int {
        var count = 0
        var isInWord = false
        for scalar in content.plainText.unicodeScalars {
            if scalar.isWrittenWithoutSpaces {
                count = count + 1
                isInWord = false
            } else if scalar.properties.isWhitespace || scalar == "—" {
                isInWord = false
            } else if !isInWord, scalar.properties.isAlphabetic || scalar.properties.numericType != nil {
                count = count + 1
                isInWord = true
            }
        }
        return count
    }
}

extension Unicode.Scalar {
    /// Whether it is a Chinese character or a Japanese kana.
    package var isWrittenWithoutSpaces: Bool {
        value >= 0x3041 && (properties.isIdeographic || (0x3041...0x30FF).contains(value) && value != 0x30FB)
    }
}

extension RichTextNode {
    /// The plain text, with the titles of inline entries in their sentences.
    package func words(resources: any ResourceResolver, locale: String?) -> String {
        words { [.text(resources.resolve($0, locale: locale)?.title ?? "")] }
    }

    /// The plain text, with what `inlines` gives for each inline entry.
    package func words(inlines: (ResourceLink) -> [RichTextNode]) -> String {
        guard hasInlineEmbed else { return plainText }
        return RichTextDocument([self]).rewritten { node in
            if case .embeddedInline(let embed) = node { inlines(embed.target) } else { [node] }
        }.content.plainText
    }
    fileprivate var hasInlineEmbed: Bool {
        if case .embeddedInline = self { true } else { !content.every { !$0.hasInlineEmbed } }
    }
}

extension ByteBuffer {
    /// Appends the words that spaces, tabs and line breaks separate, each after one space.
    fileprivate mutating func append(wordsOf text: ByteView) {
        var start = 0
        var index = 0
        while start < text.count {
            index = text.find(from: index) {
                $0.within("\t", "\r") || $0 == " " || $0 == "\u{C2}" || $0 == "\u{E2}"
            }
            let (scalar, length) = text.scalar(at: index)
            defer { index += length }
            guard scalar <= 0x20 || scalar == 0x85 || scalar | 1 == 0x2029 else { continue }
            if index > start, !isEmpty { append(literal: " ") }
            append(text[start..<index])
            start = index + length
        }
    }
}
