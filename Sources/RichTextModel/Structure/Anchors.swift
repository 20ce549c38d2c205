/// Hands out anchors by GitHub's rules.
package struct Anchors {
    /// Each anchor so far, with the last suffix that was tried after it.
    private var used: [String: Int] = [:]

    package init() {}

    package mutating func next(for text: String) -> String {
        let base = Self.slug(text)
        var anchor = base
        while used[anchor] != nil {
            used[base, default: 0] += 1
            anchor = "\(base)-\(used[base, default: 0])"
        }
        used[anchor] = 0
        return anchor
    }

    /// Takes an anchor as it is, and returns false if the page has it already.
    package mutating func claim(_ anchor: String) -> Bool {
        guard used[anchor] == nil else { return false }
        used[anchor] = 0
        return true
    }

    /// Takes the anchors that another has handed out.
    package mutating func claim(allOf other: Anchors) {
        used.merge(other.used) { max($0, $1) }
    }

    package var count: Int { used.count }

    /// In lower case as JavaScript makes it, a capital sigma at the end of a word becomes a final one.
    private static func withFinalSigmas(_ text: String) -> String {
        guard text.withBytes({ $0.contains("Σ") }) else { return text }
        var scalars = Array(text.unicodeScalars)
        func startsWithLetter(_ rest: some Sequence<Unicode.Scalar>) -> Bool {
            rest.first { !$0.properties.isCaseIgnorable }?.properties.isCased ?? false
        }
        for index in scalars.indices where scalars[index] == "Σ" {
            if startsWithLetter(scalars[..<index].reversed()), !startsWithLetter(scalars[(index + 1)...]) {
                scalars[index] = "ς"
            }
        }
        return String(String.UnicodeScalarView(scalars))
    }

    /// The anchor of the first heading that has these words.
    package static func slug(_ text: String) -> String {
        var slug = ByteBuffer()
        for scalar in withFinalSigmas(text.trimmed).unicodeScalars {
            // Unicode's tables are slow, and most characters don't need them.
            guard scalar.isASCII else {
                for lower in scalar.properties.lowercaseMapping.unicodeScalars where isPartOfWord(lower) {
                    slug.append(String(lower))
                }
                continue
            }
            switch UInt8(scalar.value) {
            case let byte where byte.isLetter: slug.append(byte | 0x20)
            case let byte where byte.isDigit || byte == "_" || byte == "-": slug.append(byte)
            case let byte: if byte == " " { slug.append(literal: "-") }
            }
        }
        // GitHub leaves such an anchor empty, which is no valid id.
        return slug.isEmpty ? "section" : slug.string
    }

    private static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.properties.generalCategory {
        case .decimalNumber, .connectorPunctuation, .nonspacingMark, .spacingMark, .enclosingMark: true
        default: scalar.properties.isAlphabetic
        }
    }
}

extension RichTextDocument {
    /// Points the links to a heading's own id at the anchor that is made of its words, which every format has.
    package mutating func redirectLinksToHeadingIDs() {
        var anchors = Anchors()
        var targets: [String: String] = [:]
        content.walkSkippingTexts { node in
            guard case .heading(let heading) = node else { return }
            let anchor = anchors.next(for: node.content.plainText)
            if let id = heading.ownID, id != anchor, targets[id] == nil {
                targets[id] = anchor
            }
        }
        guard !targets.isEmpty else { return }
        self = rewritten { node in
            guard case .hyperlink(let link) = node, link.uri.hasPrefix("#"),
                let anchor = targets[String(link.uri.dropFirst()).percentDecoded]
            else { return [node] }
            return [.hyperlink(HyperlinkNode(uri: "#" + anchor, link.content, data: link.data))]
        }
    }
}
