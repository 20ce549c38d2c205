import CCMark
import RichTextModel

/// A piece of text in Markdown, with the kind of place that the parser found it in.
package struct MarkdownSpan {
    /// The block that inline text stands in.
    package enum Block: Sendable { case paragraph, heading, cell }

    package enum Kind: Equatable, Sendable {
        case text(Block)
        case codeSpan(Block)
        /// `line` is the block's first line in the source, counted from 1.
        case codeBlock(line: Int)
        /// What follows the opening fence of code.
        case fenceInfo
        case html
        case address
        /// The title of a link, or the description of a picture.
        case label
    }

    package let kind: Kind
    /// The text with its escapes and entities decoded.
    package let text: String

    /// The spans in the order of the source, except that a link's address comes before its words.
    package static func all(in markdown: String) -> [MarkdownSpan] {
        var spans: [MarkdownSpan] = []
        var block = Block.paragraph
        var openImages = 0
        func add(_ kind: Kind, _ text: String) { spans.append(MarkdownSpan(kind: kind, text: text)) }

        let tree = markdown.withBytes { CMarkTree($0, sectionSize: $0.count) { _, _ in } }
        tree.consume { node, isEntering in
            if node.type == CMARK_NODE_IMAGE { openImages += isEntering ? 1 : -1 }
            guard isEntering else { return }
            switch node.type {
            case CMARK_NODE_PARAGRAPH: block = .paragraph
            case CMARK_NODE_HEADING: block = .heading
            case CMARK_NODE_TEXT: add(openImages > 0 ? .label : .text(block), node.literal)
            case CMARK_NODE_CODE: add(.codeSpan(block), node.literal)
            case CMARK_NODE_HTML_BLOCK, CMARK_NODE_HTML_INLINE: add(.html, node.literal)
            case CMARK_NODE_CODE_BLOCK:
                add(.fenceInfo, node.fenceInfo)
                add(.codeBlock(line: node.line), node.literal)
            case CMARK_NODE_LINK, CMARK_NODE_IMAGE:
                // A bare email address is written as text, although it is read as a link.
                let isBareEmail = node.url == "mailto:" + (node.firstChild?.literal ?? "")
                if !isBareEmail { add(.address, node.url) }
                add(.label, node.title)
            default:
                if node.typeName.equals("table_cell") { block = .cell }
            }
        }
        return spans
    }
}
