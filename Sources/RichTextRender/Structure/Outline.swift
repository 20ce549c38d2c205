import RichTextModel

/// A heading, for a table of contents.
public struct OutlineHeading: Sendable, Hashable {
    /// The level, from 1 to 6.
    public let level: Int
    /// The words.
    public let text: String
    /// The anchor that GitHub would give the heading, unique on its page.
    public let anchor: String

    package static func outline(of titles: [(level: Int, text: String)]) -> [OutlineHeading] {
        var anchors = Anchors()
        return titles.map { OutlineHeading(level: $0.level, text: $0.text, anchor: anchors.next(for: $0.text)) }
    }
}

extension RichTextDocument {
    /// The headings with the anchors that a page gives them, those of embedded entries too.
    ///
    /// This renders the document. Where you render it anyway, use the rendering's `preferences.headings`.
    public func outline(
        resources: any ResourceResolver, locale: String? = nil,
        configuration: RenderingConfiguration = RenderingConfiguration()
    ) -> [OutlineHeading] {
        RichTextRenderer<HTMLTarget>(configuration: configuration).render(
            self, resources: resources, locale: locale
        ).preferences.headings
    }

    /// The document's own headings. Where it has embeds, their titles and headings can change the anchors.
    public var outline: [OutlineHeading] { OutlineHeading.outline(of: headings) }

    /// The same without the anchors, which take longer to make than the headings do to find.
    package var headings: [(level: Int, text: String)] {
        var titles: [(level: Int, text: String)] = []
        content.walkSkippingTexts {
            if case .heading(let heading) = $0 { titles.append((heading.level, heading.content.plainText)) }
        }
        return titles
    }
}

extension SourceDocument {
    /// The headings with the anchors that the document's page gives them, those of embedded entries too.
    public func outline(
        resources: any ResourceResolver, configuration: RenderingConfiguration = RenderingConfiguration()
    ) -> [OutlineHeading] {
        RichTextRenderer<HTMLTarget>(configuration: configuration).render(self, resources: resources)
            .preferences.headings
    }
}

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

    /// In lower case as JavaScript makes it, a capital sigma at the end of a word becomes a final one.
    private static func withFinalSigmas(_ text: String) -> String {
        guard text.withBytes({ $0.contains("Σ") }) else { return text }
        var scalars = Array(text.unicodeScalars)
        func startsWithLetter(_ rest: some Sequence<Unicode.Scalar>) -> Bool {
            rest.first { !$0.properties.isCaseIgnorable }?.properties.isCased == true
        }
        for index in scalars.indices where scalars[index] == "Σ" {
            if startsWithLetter(scalars[..<index].reversed()), !startsWithLetter(scalars[(index + 1)...]) {
                scalars[index] = "ς"
            }
        }
        return String(String.UnicodeScalarView(scalars))
    }

    private static func slug(_ text: String) -> String {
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
