import RichTextRender

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// An embed that text wraps around, with what an exclusion path needs.
public struct AttributedFloat: Sendable, Identifiable {
    /// The embed.
    public let embed: AttributedEmbed
    /// Its side and its width.
    public let placement: FloatPlacement
    /// Where it is anchored, in the UTF-16 units that TextKit counts: at the start of the first line beside it.
    public let anchor: Int

    /// The embed's number.
    public var id: Int { embed.id }
}

extension AttributedString {
    /// The text of an `AttributedTarget` without the words of the embeds that float, and those embeds.
    public var separatingFloats: (text: AttributedString, floats: [AttributedFloat]) {
        var text = AttributedString()
        var floats: [AttributedFloat] = []
        var length = 0
        var followsFloat = false
        for (embed, range) in runs[\.richTextEmbed] {
            if let embed, let placement = embed.float {
                floats.append(AttributedFloat(embed: embed, placement: placement, anchor: length))
                followsFloat = true
                continue
            }
            // The line breaks after an embed's words would leave an empty line.
            let kept = self[range].characters.drop { followsFloat && $0.isNewline }
            text.append(self[kept.startIndex..<range.upperBound])
            length += String(kept).utf16.count
            followsFloat = followsFloat && kept.isEmpty
        }
        return (text, floats)
    }
}
