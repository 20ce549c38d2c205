extension RichTextDocument {
    /// The opening words on one line, at most `length` characters of them.
    ///
    /// Headings are left out. A longer text is cut at a word, where it has one, and ends in `ellipsis`, which
    /// counts towards the length.
    public func excerpt(length: Int = 160, ellipsis: String = "…") -> String {
        var text = ""
        for block in content {
            if case .heading = block { continue }
            for word in block.plainText.split(whereSeparator: { $0.isNewline || $0 == " " || $0 == "\t" }) {
                text += text.isEmpty ? word : " " + word
            }
            guard text.count > length else { continue }
            let room = Swift.max(length - ellipsis.count, 0)
            let kept = text.prefix(room + 1).lastIndex(of: " ").map { text[..<$0] } ?? text.prefix(room)
            return String(kept + ellipsis.prefix(Swift.max(length, 0)))
        }
        return text
    }

    /// The opening words in the same way, with the titles of inline entries in their sentences.
    public func excerpt(
        length: Int = 160, ellipsis: String = "…", resources: any ResourceResolver, locale: String? = nil
    ) -> String {
        var (opening, count) = (RichTextDocument(), 0)
        for block in content where count <= length {
            let titled = RichTextDocument([block]).rewritten { node in
                guard case .embeddedInline(let embed) = node else { return [node] }
                return [.text(resources.resolve(embed.target, locale: locale)?.title ?? "")]
            }
            opening.content += titled.content
            count += titled.excerpt(length: .max).count
        }
        return opening.excerpt(length: length, ellipsis: ellipsis)
    }

    /// The words in the document's own text. Each Chinese or Japanese character counts as one, as in word processors.
    public var wordCount: Int {
        var (count, isInWord) = (0, false)
        for scalar in content.plainText.unicodeScalars {
            if scalar.isWrittenWithoutSpaces {
                (count, isInWord) = (count + 1, false)
            } else if scalar.properties.isWhitespace || scalar == "—" {
                isInWord = false
            } else if !isInWord, scalar.properties.isAlphabetic || scalar.properties.numericType != nil {
                (count, isInWord) = (count + 1, true)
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
