import RichTextModel

/// Tells the words in a string of HTML from its tags and entities, as far as Liquid's filters need to.
package enum HTMLText {
    private static let characters: [String: String] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": "\u{A0}", "ndash": "–",
        "mdash": "—",
        "hellip": "…", "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "copy": "©", "middot": "·",
    ]

    static func escaped(_ text: String) -> String {
        text.swapping("&", for: "&amp;").swapping("<", for: "&lt;").swapping(">", for: "&gt;")
            .swapping("\"", for: "&quot;").swapping("'", for: "&#39;")
    }

    /// The plain text that the HTML shows.
    package static func words(in html: String) -> String { decodingEntities(in: withoutTags(html)) }

    package static func decodingEntities(in html: String) -> String {
        html.withBytes { bytes in
            var text = ByteBuffer()
            var copied = 0
            for entity in entities(in: bytes) {
                let name = bytes[entity.lowerBound + 1..<entity.upperBound - 1].string
                guard let character = character(named: name) else { continue }
                text.append(bytes[copied..<entity.lowerBound])
                text.append(character)
                copied = entity.upperBound
            }
            text.append(bytes[copied..<bytes.count])
            return text.withBytes { $0.validatedString() }
        }
    }

    /// Scripts, styles and comments go with all that is in them.
    static func withoutTags(_ html: String) -> String {
        html.withBytes { bytes in
            var result = ByteBuffer()
            var index = 0
            // Once an end has been searched for in vain, no later tag has one either.
            var endless: Set<String> = []
            while case let start = bytes.find("<", from: index), case let close = bytes.find(">", from: start),
                close < bytes.count
            {
                result.append(bytes[index..<start])
                index = close + 1
                let blocks: [(StaticString, StaticString)] = [
                    ("<script", "</script>"), ("<style", "</style>"), ("<!--", "-->"),
                ]
                for (opener, closer) in blocks
                where bytes.has(opener, at: start) && !endless.contains("\(closer)") {
                    let end = bytes.index(of: closer, from: start)
                    if end < bytes.count {
                        index = end + closer.utf8CodeUnitCount
                    } else {
                        endless.insert("\(closer)")
                    }
                }
            }
            result.append(bytes[index..<bytes.count])
            return result.withBytes { $0.validatedString() }
        }
    }

    /// The entities as markup, and what stands between them as plain text.
    static func piecesAroundEntities(in html: String) -> [Value] {
        html.withBytes { bytes in
            var pieces: [Value] = []
            var copied = 0
            for entity in entities(in: bytes) {
                pieces += [.text(bytes[copied..<entity.lowerBound].string), .own(bytes[entity].string)]
                copied = entity.upperBound
            }
            return pieces + [.text(bytes[copied..<bytes.count].string)]
        }
    }

    private static func entities(in bytes: ByteView) -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        var start = bytes.find("&")
        while start < bytes.count {
            let nameStart = bytes[start + 1] == "#" ? start + 2 : start + 1
            var end = nameStart
            while bytes[end].isAlphanumeric { end += 1 }
            if end > nameStart, bytes[end] == ";" { ranges.append(start..<end + 1) }
            start = bytes.find("&", from: start + 1)
        }
        return ranges
    }

    /// `isInTag` carries over from one piece of a string to the next.
    static func changingWords(in html: String, isInTag: inout Bool, _ change: (String) -> String) -> String {
        html.withBytes { bytes in
            var result = ""
            var index = 0
            while index < bytes.count {
                let end = bytes.find(isInTag ? ">" : "<", from: index)
                let run = bytes[index..<end].string
                result +=
                    isInTag
                    ? run
                    : piecesAroundEntities(in: run).map { piece in
                        if case .text(let words) = piece { change(words) } else { piece.text }
                    }.joined()
                if end < bytes.count { isInTag.toggle() }
                index = end
            }
            return result
        }
    }

    private static func character(named name: String) -> String? {
        guard name.hasPrefix("#") else { return characters[name] }
        let isHex = name.dropFirst().lowercased().hasPrefix("x")
        return UInt32(name.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10).flatMap(Unicode.Scalar.init).map(
            String.init)
    }
}
