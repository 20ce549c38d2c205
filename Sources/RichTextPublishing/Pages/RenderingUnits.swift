import RichTextModel

extension [RichTextNode] {
    /// The blocks one by one, but for paragraphs of code in a row, which are one code block.
    var renderedTogether: [[RichTextNode]] {
        Structure.blocks(self).reduce(into: []) { units, block in
            if block.isCodeLine, let last = units.last, last[0].isCodeLine {
                units[units.count - 1].append(block)
            } else {
                units.append([block])
            }
        }
    }
}

extension RichTextNode {
    var isCodeLine: Bool {
        Structure.isParagraph(self) && content.every(Structure.isCode) && !Structure.isBlank(self)
    }
}
