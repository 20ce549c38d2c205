/// A field's name as its words, which are the best hint at what the field is for.
package struct FieldName: Sendable {
    /// In lower case and without numbers: `block1Image` is "block" and "image".
    package private(set) var words: [String] = []
    /// The first number in the name, which ties `block1Image` to `block1Body`.
    package private(set) var number: Int?

    package init(_ name: String) {
        var word = ByteBuffer()
        var previous: UInt8 = 0
        for byte in name.utf8 {
            let isCapital = byte.isLetter && byte < 0x60
            let startsWord = isCapital && previous >= 0x60
            if startsWord || !byte.isLetter { end(&word) }
            if byte.isLetter { word.append(byte | 0x20) }
            if byte.isDigit, number == nil || previous.isDigit {
                number = min(number ?? 0, 1_000) * 10 + Int(byte & 0x0F)
            }
            previous = byte
        }
        end(&word)
        // GraphQL adds this to the name of every list of references.
        if words.count > 1, words.last == "collection" { words.removeLast() }
    }

    private mutating func end(_ word: inout ByteBuffer) {
        if !word.isEmpty { words.append(word.string) }
        word.truncate(to: 0)
    }

    package var last: String { words.last ?? "" }

    package func ends(in endings: Set<String>) -> Bool { endings.contains(last) }

    package func has(anyOf wanted: Set<String>) -> Bool { words.contains(where: wanted.contains) }

    package func isOne(of wanted: Set<String>) -> Bool { wanted.contains(words.joined()) }
}

extension String {
    /// A field's name as words: `shortBio` is "Short bio".
    package var humanized: String {
        var words = ""
        for (previous, character) in zip(" " + self, self) {
            if character.isUppercase, previous.isLowercase {
                words += " " + character.lowercased()
            } else {
                words.append(character == "_" ? " " : character)
            }
        }
        return words.prefix(1).uppercased() + words.dropFirst()
    }
}
