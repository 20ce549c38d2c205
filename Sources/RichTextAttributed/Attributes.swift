import RichTextModel
import RichTextRender

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension AttributeScopes {
    /// The attributes that `AttributedTarget` sets beside Foundation's.
    public struct RichTextAttributes: AttributeScope {
        /// All the marks on a text. Underline, superscript, subscript and custom marks are only here.
        public let richTextMarks: MarksAttribute
        /// The blocks that a text is in, innermost first.
        public let richTextBlocks: BlocksAttribute
        /// The embed that a text stands for.
        public let richTextEmbed: EmbedAttribute

        /// The key of `richTextMarks`.
        public enum MarksAttribute: AttributedStringKey {
            /// The marks.
            public typealias Value = Set<Mark>
            /// The attribute's name.
            public static let name: String = "RichText.Marks"
        }

        /// The key of `richTextBlocks`.
        public enum BlocksAttribute: AttributedStringKey {
            /// The blocks, innermost first.
            public typealias Value = [AttributedBlock]
            /// The attribute's name.
            public static let name: String = "RichText.Blocks"
        }

        /// The key of `richTextEmbed`.
        public enum EmbedAttribute: AttributedStringKey {
            /// The embed.
            public typealias Value = AttributedEmbed
            /// The attribute's name.
            public static let name: String = "RichText.Embed"
        }
    }

    /// The attributes of rich text.
    public var richText: RichTextAttributes.Type { RichTextAttributes.self }
}

extension AttributeDynamicLookup {
    /// Lets the attributes of rich text be used as properties, as in `run.richTextMarks`.
    public subscript<Key: AttributedStringKey>(
        dynamicMember keyPath: KeyPath<AttributeScopes.RichTextAttributes, Key>
    ) -> Key { self[Key.self] }
}

/// A block that text is in. On Apple's platforms, Foundation's `presentationIntent` says the same.
public struct AttributedBlock: Sendable, Hashable {
    /// The kinds of block.
    public enum Kind: Sendable, Hashable {
        case paragraph, quote, rule, orderedList, unorderedList, tableHeaderRow
        case heading(level: Int)
        case code(language: String?)
        case listItem(number: Int)
        case table(columns: Int)
        case tableRow(index: Int)
        case tableCell(column: Int)
    }

    /// The kind.
    public let kind: Kind
    /// Tells the block from its neighbours of the same kind.
    public let identity: Int
}

/// An embedded entry or asset. The text that it is on shows it in words, for where you show no view.
public struct AttributedEmbed: Sendable, Hashable, Identifiable {
    /// Its number in the document.
    public let id: Int
    /// The entry or asset.
    public let resource: Resource
    /// What the `ViewProvider` returned, or else the default view. An inline embed has none.
    public let view: (any BlockView)?

    /// The side and the width, where the configuration's `floats` and the text after the embed make it float.
    public internal(set) var float: FloatPlacement?

    /// Whether it stands within a line of text.
    public var isInline: Bool { view == nil }

    /// Whether text should wrap around it, on which side, and how wide it is.
    public var placement: Placement { (view as? ViewGroup)?.innerPlacement ?? view?.placement ?? .block }

    /// Compares the numbers and the resources.
    public static func == (left: AttributedEmbed, right: AttributedEmbed) -> Bool {
        left.id == right.id && left.resource == right.resource
    }

    /// Hashes the number.
    public func hash(into hasher: inout Hasher) { hasher.combine(id) }
}
