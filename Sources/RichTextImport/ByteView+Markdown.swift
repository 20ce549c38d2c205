import RichTextModel

// Quick looks at Markdown, which spare cmark work.

extension ByteView {
    /// The next line after `index` that follows a blank one and starts with a letter or `#`, or else `count`.
    func startOfParagraph(from index: Int) -> Int {
        var index = index
        while case let end = find("\n", from: index), end < count {
            index = end + 1
            let followsBlank = self[end - 1] == "\n" || has("\n\r", at: end - 2)
            if followsBlank, self[index].isLetter || self[index] == "#" { return index }
        }
        return count
    }

    /// False only where the text of a block surely has no web or mail address outside the parentheses of a link.
    var mayHaveBareAddress: Bool {
        var index = 0
        while case let stop = find(
            from: index, where: { $0 == "@" || $0 == ":" || $0 == "&" || ($0 == "." && ($0 == "w").mayFollow) }),
            stop < count
        {
            index = stop + 1
            // An entity can stand for the at sign.
            if self[stop] == "@" || has("&#", at: stop) || has("&commat", at: stop) || has("www.", at: stop - 3)
            {
                return true
            }
            guard has("://", at: stop) else { continue }
            guard let end = endOfLink(withSchemeBefore: stop) else { return true }
            index = end
        }
        return false
    }

    /// The closing parenthesis, if the colon is in a link of the plainest form: `[words](scheme://rest)`.
    private func endOfLink(withSchemeBefore colon: Int) -> Int? {
        var index = colon - 1
        while self[index].isLetter { index -= 1 }
        guard has("](", at: index - 1), self[index - 2] != "\\" else { return nil }
        index -= 2
        // An escaped character means nothing, unless the backslash is escaped itself.
        while index >= 0,
            !"[]`<>".utf8.contains(self[index])
                || self[index - 1] == "\\" && self[index - 2] != "\\" && self[index] != "`"
        { index -= 1 }
        let end = find(from: colon) {
            !$0.within("!", "~") || $0.within("(", ")") || $0 == "\\" || $0 == "`" || $0 == ">"
        }
        return self[index] == "[" && self[index - 1] != "\\" && self[index - 1] != "]" && self[end] == ")"
            ? end : nil
    }
}
