import RichTextModel

// Finding and taking apart what a convention puts within a line.

extension String {
    /// `rewrite` gives nil for a piece that stays as it is.
    func rewritingOutsideCode(_ rewrite: (String) -> String?) -> String {
        guard utf8.contains(UInt8(ascii: "`")) else { return rewrite(self) ?? self }
        return piecesAroundCode.enumerated().map { $0.isMultiple(of: 2) ? rewrite($1) ?? $1 : $1 }.joined()
    }

    /// The text outside code spans and the spans themselves, in turns.
    var piecesAroundCode: [String] {
        withBytes { bytes in
            var runs: [Range<Int>] = []
            var index = bytes.find("`")
            while index < bytes.count {
                let end = bytes.find(from: index) { !($0 == "`") }
                runs.append(index..<end)
                index = bytes.find("`", from: end)
            }
            // For each length, the runs that may still close a span, with the next one last.
            var closers = Dictionary(grouping: runs.reversed(), by: \.count)
            var pieces: [String] = []
            var start = 0
            for run in runs {
                closers[run.count]?.removeLast()
                guard run.lowerBound >= start, bytes[run.lowerBound - 1] != "\\",
                    let closer = closers[run.count]?.last
                else { continue }
                pieces += [
                    bytes[start..<run.lowerBound].string, bytes[run.lowerBound..<closer.upperBound].string,
                ]
                start = closer.upperBound
            }
            return pieces + [bytes[start..<bytes.count].string]
        }
    }

    /// The text with each stretch from `opener` to `closer` as `replacement` has it. It is nil if none is replaced.
    ///
    /// `replacement` gets what is between the two, and the bytes on either side of them.
    func replacingSpans(
        from opener: StaticString, to closer: StaticString,
        with replacement: (_ inside: String, _ before: UInt8, _ after: UInt8) -> String?
    ) -> String? {
        withBytes { bytes in
            var result: String?
            var copied = 0
            var end = 0
            var start = bytes.index(of: opener, from: 0)
            while start < bytes.count {
                let inside = start + opener.utf8CodeUnitCount
                if end < inside { end = bytes.index(of: closer, from: inside) }
                guard end < bytes.count else { break }
                let after = end + closer.utf8CodeUnitCount
                let isCandidate = end - inside <= 1_000 && bytes[start - 1] != "\\"
                if isCandidate,
                    let text = replacement(bytes[inside..<end].string, bytes[start - 1], bytes[after])
                {
                    result = (result.take() ?? "") + bytes[copied..<start].string + text
                    copied = after
                }
                start = bytes.index(of: opener, from: max(copied, start + 1))
            }
            return result.map { $0 + bytes[copied..<bytes.count].string }
        }
    }

    /// What stands between each `opener` and its `closer`.
    func spans(from opener: StaticString, to closer: StaticString) -> [String] {
        var spans: [String] = []
        _ = replacingSpans(from: opener, to: closer) { inside, _, _ in
            spans.append(inside)
            return nil
        }
        return spans
    }

    /// The text without the pair of quotes around it.
    var unquoted: String {
        guard count >= 2, first == last, "\"'`".contains(first ?? " ") else { return self }
        return String(dropFirst().dropLast())
    }

    /// The words of a tag. A quoted stretch stays in its word, as in `title="Low water"`.
    var arguments: [String] {
        var words = [""]
        var quote: Character?
        for character in self {
            if character == quote, !words[words.count - 1].hasSuffix("\\") {
                quote = nil
            } else if quote == nil, "\"'`".contains(character) {
                quote = character
            }
            if character.isWhitespace, quote == nil {
                words.append("")
            } else {
                words[words.count - 1].append(character)
            }
        }
        return words.filter { !$0.isEmpty }
    }

    /// The text as a link's destination, which may hold spaces.
    var asDestination: String { percentEncoded { $0 > 0x20 && !"()<>\\".utf8.contains($0) } }
}

extension [String] {
    /// The value of `name="value"` among the words of a tag.
    subscript(named name: String) -> String? {
        first { $0.hasPrefix(name + "=") }.map {
            String($0.dropFirst(name.count + 1)).unquoted.replacing("\\\"", with: "\"")
        }
    }
}
