import RichTextModel

extension TerminalStyle {
    /// Reads words such as `bold underline #ffaa00 on bright-black`.
    package init(words: JSONValue, key: String) throws(SettingError) {
        guard let words = words.string else {
            throw SettingError(key, "must be a string such as \"bold cyan on #202020\"")
        }
        let attributes: [Substring: Attributes] = [
            "bold": .bold, "dim": .dim, "italic": .italic, "underline": .underline, "reverse": .reverse,
            "strikethrough": .strikethrough, "none": [],
        ]
        self.init()
        var isBackground = false
        for word in words.split(separator: " ") {
            if word == "on" {
                isBackground = true
            } else if let attribute = attributes[word] {
                self.attributes.formUnion(attribute)
            } else if let color = TerminalColor(word: word) {
                if isBackground { background = color } else { foreground = color }
            } else {
                let attribute = "attribute (bold, dim, italic, underline, reverse, strikethrough)"
                let color = "colour (red, bright-red, 0 to 255, #rrggbb)"
                throw SettingError(key, "\"\(word)\" is no \(attribute) or \(color)")
            }
        }
    }
}

extension TerminalColor {
    fileprivate init?(word: Substring) {
        let names: [Substring] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
        let isBright = word.hasPrefix("bright-")
        if let index = names.firstIndex(of: isBright ? word.dropFirst(7) : word) {
            self = .palette(UInt8(index + (isBright ? 8 : 0)))
        } else if let index = UInt8(word) {
            self = .palette(index)
        } else if word.count == 7, word.first == "#", let value = UInt32(word.dropFirst(), radix: 16) {
            self = .rgb(UInt8(value >> 16), UInt8(value >> 8 & 0xFF), UInt8(value & 0xFF))
        } else {
            return nil
        }
    }
}
