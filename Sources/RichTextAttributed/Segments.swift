#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A run of text, or a block embed: one child of a SwiftUI stack.
public struct AttributedSegment: Sendable, Identifiable {
    /// Its position among the segments.
    public let id: Int
    /// The text. For an embed, it is its view in words.
    public let text: AttributedString
    /// The embed, or nil for a run of text.
    public let embed: AttributedEmbed?
}

extension AttributedString {
    /// The text of an `AttributedTarget`, cut at its block embeds and without the line breaks beside them.
    public var richTextSegments: [AttributedSegment] {
        var parts: [(embed: AttributedEmbed?, range: Range<Index>)] = []
        for (found, range) in runs[\.richTextEmbed] {
            let embed = found?.isInline == false ? found : nil
            if let last = parts.last, last.embed == embed {
                parts[parts.count - 1].range = last.range.lowerBound..<range.upperBound
            } else {
                parts.append((embed, range))
            }
        }
        let trimmed = parts.compactMap { embed, range -> (AttributedEmbed?, AttributedString)? in
            let characters = self[range].characters
            guard let first = characters.firstIndex(where: { !$0.isNewline }),
                let last = characters.lastIndex(where: { !$0.isNewline })
            else { return nil }
            return (embed, AttributedString(self[first...last]))
        }
        return trimmed.enumerated().map { AttributedSegment(id: $0, text: $1.1, embed: $1.0) }
    }
}
