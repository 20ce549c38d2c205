/// The little about a node that the renderer asks of every one.
package enum NodeKind: Sendable {
    case text, paragraph, item, otherBlock, other

    package var isBlock: Bool { self == .paragraph || self == .otherBlock }
}

// A subscript copies the node with all its references. These look at it where it lies.
extension [RichTextNode] {
    package func kind(at index: Int) -> NodeKind {
        peek(at: index) { node in
            switch node.pointee {
            case .text: .text
            case .paragraph: .paragraph
            case .listItem: .item
            case .heading, .list, .blockquote, .horizontalRule, .table, .embeddedBlock: .otherBlock
            default: .other
            }
        }
    }

    package var startsWithUnmarkedText: Bool {
        !isEmpty
            && peek(at: 0) {
                if case .text(let text) = $0.pointee {
                    text.storedMarks == nil && !text.value.isEmpty
                } else {
                    false
                }
            }
    }

    @inline(__always)
    private func peek<Result>(at index: Int, _ body: (UnsafePointer<RichTextNode>) -> Result) -> Result {
        precondition(indices.contains(index))
        return withUnsafeBufferPointer { body($0.baseAddress.unsafelyUnwrapped + index) }
    }
}
