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
    /// The document's own headings. Those of embedded entries are in a rendering's `preferences`.
    public var outline: [OutlineHeading] {
        var titles: [(level: Int, text: String)] = []
        walk {
            if case .heading(let heading) = $0 { titles.append((heading.level, heading.content.plainText)) }
        }
        return OutlineHeading.outline(of: titles)
    }
}

/// Hands out anchors by GitHub's rules.
struct Anchors {
    /// Each anchor so far, with the last suffix that was tried after it.
    private var used: [String: Int] = [:]

    mutating func next(for text: String) -> String {
        let base = Self.slug(text)
        var anchor = base
        while used[anchor] != nil {
            used[base, default: 0] += 1
            anchor = "\(base)-\(used[base, default: 0])"
        }
        used[anchor] = 0
        return anchor
    }

    private static func slug(_ text: String) -> String {
        var slug = String.UnicodeScalarView()
        for scalar in text.trimmed.lowercased().unicodeScalars {
            switch scalar.properties.generalCategory {
            case .decimalNumber, .connectorPunctuation, .nonspacingMark, .spacingMark, .enclosingMark:
                slug.append(scalar)
            case _ where scalar.properties.isAlphabetic: slug.append(scalar)
            default: if scalar == " " || scalar == "-" { slug.append("-") }
            }
        }
        // GitHub leaves such an anchor empty, which is no valid id.
        return slug.isEmpty ? "section" : String(slug)
    }
}
