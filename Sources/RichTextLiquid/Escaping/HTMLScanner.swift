import RichTextModel

/// Follows HTML as a browser's tokenizer does, just far enough to know what kind of place it has reached.
struct HTMLScanner {
    private enum State: Equatable {
        case text, comment
        /// After `<` or `</`.
        case tagStart
        case tagName, betweenAttributes, attributeName, beforeValue, quotedValue, unquotedValue
        /// In an element whose content has no tags.
        case rawText
    }

    private var state: State = .text
    /// Where the current name, value or raw text starts.
    private(set) var start: Int = 0
    private var element: Range<Int> = 0..<0
    private var attribute: Range<Int> = 0..<0
    private var isEndTag: Bool = false

    /// The name of the element or the attribute that the last step has passed, if it was one.
    private(set) var passedName: Range<Int>?

    /// Passes the bytes from `index` up to the next change of state, and returns the index after them.
    mutating func step(_ bytes: ByteView, from index: Int) -> Int {
        passedName = nil
        switch state {
        case .text:
            let opening = bytes.find("<", from: index)
            guard opening < bytes.count else { return opening }
            isEndTag = false
            return enter(bytes.has("<!--", at: opening) ? .comment : .tagStart, at: opening + 1)
        case .comment:
            let end = bytes.index(of: "-->", from: index)
            return end < bytes.count ? enter(.text, at: end + 3) : end
        case .rawText: return stepInRawText(bytes, from: index)
        case .quotedValue:
            let end = bytes.find(bytes[start - 1].ascii, from: index)
            return end < bytes.count ? enter(.betweenAttributes, at: end + 1) : end
        default: return stepInTag(bytes, from: index)
        }
    }

    private mutating func stepInTag(_ bytes: ByteView, from index: Int) -> Int {
        let byte = bytes[index]
        switch state {
        case .tagStart where byte == "/" && !isEndTag:
            isEndTag = true
            return index + 1
        case .tagStart: return enter(byte.isLetter ? .tagName : .text, at: index)
        case .tagName, .attributeName:
            var end = index
            while end < bytes.count, !Self.endsName(bytes[end]) { end += 1 }
            guard end < bytes.count else { return end }
            if state == .tagName { element = start..<end } else { attribute = start..<end }
            passedName = start..<end
            return enter(.betweenAttributes, at: end)
        case _ where byte == ">":
            let isRaw = !isEndTag && Self.rawTextPlace(in: bytes[element]) != nil
            return enter(isRaw ? .rawText : .text, at: index + 1)
        case .unquotedValue: return byte.isWhitespace ? enter(.betweenAttributes, at: index) : index + 1
        case _ where byte.isWhitespace: return index + 1
        case .beforeValue:
            return enter(byte == "\"" || byte == "'" ? .quotedValue : .unquotedValue, at: index + 1)
        case _ where byte == "=": return enter(.beforeValue, at: index + 1)
        default: return byte == "/" ? index + 1 : enter(.attributeName, at: index)
        }
    }

    private mutating func stepInRawText(_ bytes: ByteView, from index: Int) -> Int {
        let opening = bytes.index(of: "</", from: index)
        guard opening < bytes.count else { return opening }
        let isOwnEnd = element.enumerated().allSatisfy { bytes[opening + 2 + $0] | 0x20 == bytes[$1] | 0x20 }
        return isOwnEnd ? enter(.text, at: opening) : opening + 2
    }

    private mutating func enter(_ next: State, at index: Int) -> Int {
        state = next
        start = index
        return index
    }

    private static func endsName(_ byte: UInt8) -> Bool {
        byte.isWhitespace || byte == ">" || byte == "/" || byte == "="
    }

    /// The place after the last byte that was passed.
    func place(in bytes: ByteView) -> Place {
        switch state {
        case .text: .htmlText
        case .comment: .wordsOnly
        case .rawText: Self.rawTextPlace(in: bytes[element]) ?? .script
        case .quotedValue: placeInValue(of: bytes[attribute], bytes)
        default: .tag
        }
    }

    private func placeInValue(of name: ByteView, _ bytes: ByteView) -> Place {
        if name.spells("class") || name.spells("id") { return .attribute }
        if name.spells("style") { return .style }
        if name.spells("srcset") || name.spells("imagesrcset") { return .addressList(start: start) }
        if name.spells("srcdoc") || name.starts(spelling: "on") { return .handler }
        guard name.spells("href") || AddressPolicy.attributes.contains(name.string.lowercased()) else {
            return .attribute
        }
        let value = bytes[start..<bytes.count]
        let isCode = value.count > 0 && value[value.trimmedRange].starts(spelling: "javascript:")
        return isCode ? .handler : .address(start: start, isInTag: true)
    }

    private static func rawTextPlace(in element: ByteView) -> Place? {
        guard element.count >= 5 else { return nil }
        if element.spells("script") { return .script }
        if element.spells("style") { return .style }
        return element.spells("title") || element.spells("textarea") ? .wordsOnly : nil
    }
}

extension ByteView {
    /// Whether the bytes are `word`, in either case.
    fileprivate func spells(_ word: StaticString) -> Bool {
        count == word.utf8CodeUnitCount && starts(spelling: word)
    }

    fileprivate func starts(spelling word: StaticString) -> Bool {
        let word = ByteView(word)
        return (0..<word.count).allSatisfy { self[$0] | 0x20 == word[$0] }
    }
}
