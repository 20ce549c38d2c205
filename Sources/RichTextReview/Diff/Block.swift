import RichTextModel

/// A line of a diff: a paragraph, a heading, a table's row, an embed, or a line of code or of a plain text.
struct Block: Hashable {
    /// Text with the same marks and link throughout.
    struct Span: Hashable {
        var text: String
        /// Marks by their names, and a link as `→ address`.
        var styles: [String] = []
    }

    /// What kind of block it is and what it stands in, as in `> ` or `## `.
    var label: String
    var spans: [Span]
    var isHeading: Bool = false

    /// The spans cut into words, spaces, punctuation, and single Chinese and Japanese characters.
    var words: [Span] { spans.flatMap(\.words) }

    /// Hashes of its first words, which tell cheaply whether two blocks are alike.
    var vocabulary: Set<UInt32> {
        var hashes = Set<UInt32>(minimumCapacity: 64)
        var hash = UInt32(0)
        var room = 300
        for span in spans where room > 0 {
            for scalar in span.text.unicodeScalars.prefix(room) {
                room -= 1
                if scalar != " " { hash = hash &* 31 &+ scalar.value }
                let endsWord = scalar == " " || scalar.isWrittenWithoutSpaces
                if endsWord { hashes.insert(exchange(&hash, with: 0)) }
            }
        }
        hashes.insert(hash)
        // Zero is the hash of the empty word between two spaces.
        hashes.remove(0)
        return hashes
    }

    /// The same text inside something else, such as a list or a quotation.
    func prefixed(by outerLabel: String) -> Block { Block(label: outerLabel + label, spans: spans) }
}

extension Block.Span {
    /// The characters that form a word together with others of their kind.
    private enum Kind {
        case space, letter

        init?(_ character: Character) {
            let standsAlone = character.unicodeScalars.first?.isWrittenWithoutSpaces ?? false
            if character == " " {
                self = .space
            } else if character.isLetter || character.isNumber, !standsAlone {
                self = .letter
            } else {
                return nil
            }
        }
    }

    fileprivate var words: [Block.Span] {
        var words: [Block.Span] = []
        var previous: Kind?
        for character in text {
            let kind = Kind(character)
            if kind != nil, kind == previous {
                words[words.count - 1].text.append(character)
            } else {
                words.append(Block.Span(text: String(character), styles: styles))
            }
            previous = kind
        }
        return words
    }
}
