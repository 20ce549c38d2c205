import RichTextHTML
import RichTextModel

// HTML waits among the nodes, as a node of its own, until all that it may enclose is known.

extension RichTextNode {
    private static let markupType: String = "#html"

    static func markup(_ html: String, line: Int) -> RichTextNode {
        unknown(UnknownNode(nodeType: markupType, data: ["html": JSONValue(html)])).starting(onLine: line)
    }

    var markup: HTMLPiece? {
        guard case .unknown(let node) = self, node.nodeType == Self.markupType else { return nil }
        return .markup(node.data["html"]?.string ?? "", line: line ?? 1)
    }

    /// A link becomes HTML itself, since an element may start in it or lie around it.
    var pieces: [HTMLPiece] {
        guard case .hyperlink(let link) = self else { return [markup ?? .node(self)] }
        let address = link.uri.unicodeScalars.map { $0 == "&" ? "&amp;" : $0 == "\"" ? "&quot;" : String($0) }
            .joined()
        return [.markup("<a href=\"\(address)\">", line: 0)] + link.content.flatMap(\.pieces) + [
            .markup("</a>", line: 0)
        ]
    }

    /// What the HTML in this paragraph or heading gave, in this block's form if it is text.
    func holding(_ part: RichTextNode) -> RichTextNode {
        guard case .heading = self else { return part }
        var heading = self
        if case .embeddedBlock(let picture) = part {
            heading.content = [.embeddedInline(picture)]
        } else {
            heading.content = part.content
        }
        return Structure.isParagraph(part) || part.target != nil ? heading : part
    }
}
