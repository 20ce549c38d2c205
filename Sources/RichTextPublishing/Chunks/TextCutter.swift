import RichTextModel

/// Cuts rendered text to a length: at lines, else sentences, else words, and never inside a character.
struct TextCutter {
    /// The most Unicode scalars in a piece. A single character that has more stays whole.
    let length: Int
    let isMarkdown: Bool

    func pieces(of text: String) -> [String] {
        let rest = text.drop(while: \.isNewline).withoutTrailingWhitespace
        guard isMarkdown, rest.unicodeScalars.count > length else {
            return cut(rest, to: length, isProse: false)
        }
        var lines = String(rest).lines[...]
        var pieces: [String] = []
        var prose: [String] = []
        /// Cuts a code block or a table, and repeats its fences or its header in each piece.
        func add(_ head: [String], _ body: ArraySlice<String>, _ tail: [String]) {
            pieces += cut(exchange(&prose, with: []).joined(separator: "\n")[...], to: length, isProse: true)
            let room = length - (head + tail).reduce(0) { $0 + $1.unicodeScalars.count + 1 }
            // They aren't repeated where they would leave hardly any room.
            guard room >= length / 5, room > 0, !body.isEmpty else {
                pieces += cut((head + body + tail).joined(separator: "\n")[...], to: length, isProse: false)
                return
            }
            pieces += cut(body.joined(separator: "\n")[...], to: room, isProse: false).map {
                (head + [$0] + tail).joined(separator: "\n")
            }
        }
        while let line = lines.popFirst() {
            let indent = line.prefix { $0 == " " || $0 == ">" }
            let fence = line.dropFirst(indent.count).prefix { $0 == "`" || $0 == "~" }
            if fence.count >= 3, let end = lines.firstIndex(of: String(indent + fence)) {
                add([line], lines[..<end], [lines[end]])
                lines = lines[(end + 1)...]
            } else if line.hasPrefix("|"), let rule = lines.first, rule.hasPrefix("|"),
                rule.allSatisfy({ "|-: ".contains($0) })
            {
                let rows = lines.dropFirst().prefix { $0.hasPrefix("|") }
                add([line, rule], rows, [])
                lines = lines[rows.endIndex...]
            } else {
                prose.append(line)
            }
        }
        return pieces + cut(prose.joined(separator: "\n")[...], to: length, isProse: true)
    }

    private func cut(_ text: Substring, to length: Int, isProse: Bool) -> [String] {
        var pieces: [String] = []
        var rest = text.drop(while: \.isNewline)
        while !rest.isEmpty {
            let end =
                rest.utf8.count <= length
                ? rest.endIndex : Self.end(ofPieceIn: rest, length: length, isProse: isProse)
            let piece = rest[..<end].withoutTrailingWhitespace
            if !piece.isEmpty { pieces.append(String(piece)) }
            rest = rest[end...]
            // A line keeps its indent.
            let startsLine = rest.first?.isNewline ?? false
            rest = startsLine ? rest.drop(while: \.isNewline) : rest.drop { $0 == " " }
        }
        return pieces
    }

    /// The last of the best places to cut within the length.
    private static func end(ofPieceIn text: Substring, length: Int, isProse: Bool) -> String.Index {
        enum Place: Comparable { case character, withinMarkup, word, sentence, line }
        var best = (place: Place.character, index: text.index(after: text.startIndex))
        var count = 0
        var previous = " " as Unicode.Scalar
        // In Markdown, a cut within a link, a code span or emphasis would leave its markers as text.
        var depth = 0
        var isInCode = false
        var isInEmphasis = false
        var index = text.startIndex
        while index < text.endIndex {
            let next = text.index(after: index)
            let scalars = text.unicodeScalars[index..<next]
            // A character with a combining mark is never a space or a marker.
            let size = scalars.count
            let first = text.unicodeScalars[index]
            let character: Unicode.Scalar = size == 1 || first == "\r" ? first : "x"
            let endsSentence =
                switch previous {
                case "。", "！", "？": true
                case ".", "!", "?", "…", "؟", "।": character == " "
                default: false
                }
            let place: Place =
                switch character {
                case "\n"..."\r", "\u{85}", "\u{2028}", "\u{2029}": .line
                case _ where character != " " && !endsSentence: .character
                case _ where isProse && (depth > 0 || isInCode || isInEmphasis): .withinMarkup
                default: endsSentence ? .sentence : .word
                }
            if index > text.startIndex, place >= best.place { best = (place, index) }
            count += size
            guard count <= length else { return best.index }
            switch character {
            case _ where previous == "\\": break
            case "`" where previous != "`": isInCode.toggle()
            case "*" where previous != "*" && !isInCode: isInEmphasis.toggle()
            case "[" where !isInCode: depth += 1
            case "]" where !isInCode: depth = max(depth - 1, 0)
            default: break
            }
            previous = character
            index = next
        }
        return text.endIndex
    }
}

extension Substring {
    fileprivate var withoutTrailingWhitespace: Substring {
        var text = self
        while let last = text.last, last.isWhitespace { text.removeLast() }
        return text
    }
}
