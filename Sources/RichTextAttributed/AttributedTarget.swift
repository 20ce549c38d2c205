import RichTextModel
import RichTextRender

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// An `AttributedString`, for SwiftUI, UIKit and AppKit.
///
///     let text = RichTextRenderer<AttributedTarget>().renderValue(document, resources: resources).output
///
/// It says what the text is and sets no fonts or colours. Blocks end in a newline and cells in a tab, because
/// SwiftUI's `Text` would otherwise run them together.
public struct AttributedTarget: ValueTarget {
    /// What a piece of text is in.
    struct Surroundings: Equatable {
        var marks: Set<Mark> = []
        var link: URL?
        var picture: URL?
        /// Innermost first.
        var blocks: [AttributedBlock] = []
        var embed: AttributedEmbed?
        /// The direction of the paragraph, where the text or its locale is right-to-left.
        var direction: TextDirection?
    }

    /// Whether an item starts with its bullet or number, after a tab for each list around its own.
    ///
    /// Turn it off where you lay out lists yourself.
    public var writesListMarkers: Bool = true
    /// What stands between blocks, other than those of one list or table.
    public var blockSeparator: String = "\n"

    var current: Surroundings = Surroundings()
    /// What goes before the next text: the end of the last block, and an item's marker.
    var pending: (separator: String, marker: String) = ("", "")
    var blockCount: Int = 0
    var embedCount: Int = 0
    private(set) var runs: [(text: String, surroundings: Surroundings)] = []

    /// Creates the target.
    public init() {}

    /// Writes text with the attributes of the nodes around it.
    public mutating func write(_ text: String) {
        guard !text.isEmpty else { return }
        let (separator, marker) = exchange(&pending, with: ("", ""))
        // A separator belongs to the block that it ends, and has no marks or links.
        if let last = runs.last {
            append(
                separator,
                Surroundings(
                    blocks: last.surroundings.blocks,
                    embed: last.surroundings.embed == current.embed ? current.embed : nil,
                    direction: last.surroundings.direction))
        }
        append(
            marker,
            Surroundings(
                blocks: current.blocks, embed: current.embed?.isInline == false ? current.embed : nil,
                direction: current.direction))
        append(text.hasNewline ? text.lines.joined(separator: "\n") : text, current)
    }

    private mutating func append(_ text: String, _ surroundings: Surroundings) {
        guard !text.isEmpty else { return }
        if runs.last?.surroundings == surroundings {
            runs[runs.count - 1].text += text
        } else {
            runs.append((text, surroundings))
        }
    }

    /// Puts the text together.
    public mutating func makeValue() -> AttributedString {
        runs.reduce(into: AttributedString()) {
            $0.append(AttributedString($1.text, attributes: $1.surroundings.attributes))
        }
    }
}

extension AttributedTarget.Surroundings {
    fileprivate var attributes: AttributeContainer {
        var attributes = AttributeContainer()
        attributes.link = link
        attributes.imageURL = picture
        attributes.richTextMarks = marks.isEmpty ? nil : marks
        attributes.richTextBlocks = blocks.isEmpty ? nil : blocks
        attributes.richTextEmbed = embed
        if let direction, #available(macOS 26, iOS 26, tvOS 26, watchOS 26, visionOS 26, *) {
            attributes.writingDirection = direction == .rightToLeft ? .rightToLeft : .leftToRight
        }
        #if canImport(Darwin)
        attributes.inlinePresentationIntent = inlineIntent
        attributes.presentationIntent = blockIntent
        #endif
        return attributes
    }
}
