import RichTextModel

/// Reads any bytes as a tree, since few mutations of JSON would get past the reader to a renderer.
///
/// The bytes from 0xF5 up, which UTF-8 never uses, open and close nodes and switch marks. The rest is text.
func document(from bytes: [UInt8]) -> RichTextDocument {
    let marks: [Mark] = [
        .bold, .italic, .underline, .code, .superscript, .subscript, .strikethrough, .custom("other"),
    ]
    var rest = bytes[...]
    var active: [Mark] = []
    func text() -> String {
        let run = rest.prefix { $0 < 0xF5 }
        rest = rest.dropFirst(run.count)
        return String(decoding: run, as: UTF8.self)
    }
    func nodes(depth: Int) -> [RichTextNode] {
        var content: [RichTextNode] = []
        while let byte = rest.first {
            guard byte >= 0xF5 else {
                content.append(.text(text(), marks: active))
                continue
            }
            rest.removeFirst()
            if byte >= 0xFD, depth > 0 { break }
            let choice = Int(rest.popFirst() ?? 0)
            if byte < 0xF8 || depth > 200 {
                active = marks.indices.filter { choice & 1 << $0 != 0 }.map { marks[$0] }
            } else {
                content.append(node(choice, depth: depth + 1))
            }
        }
        return content
    }
    func node(_ choice: Int, depth: Int) -> RichTextNode {
        let variant = choice / 16
        let words = choice % 16 >= 9 ? text() : ""
        let content = nodes(depth: depth)
        let entry = Resource(
            .entry, id: words,
            fields: [
                "title": JSONValue(words), variant % 2 == 0 ? "summary" : "code": JSONValue(content.plainText),
            ])
        switch choice % 16 {
        case 0, 1: return .paragraph(content)
        case 2: return .heading(level: variant, content)
        case 3: return .list(ListNode(isOrdered: variant % 2 == 0, content))
        case 4: return .listItem(ListItemNode(content))
        case 5: return variant == 0 ? .horizontalRule(HorizontalRuleNode(content)) : .blockquote(content)
        case 6: return .table(TableNode(content))
        case 7: return .tableRow(TableRowNode(content))
        case 8:
            return .tableCell(
                TableCellNode(
                    isHeader: variant % 3 == 0, content,
                    data: ["colspan": JSONValue(variant % 4), "rowspan": JSONValue(variant / 4)]))
        case 9, 10: return .link(to: words, content)
        case 11: return .embed(ResourceLink(entry))
        case 12:
            return .embed(
                ResourceLink(
                    Resource(
                        .asset, id: "a",
                        fields: ["url": JSONValue(words + ".png"), "title": JSONValue(content.plainText)])))
        case 13: return .embeddedInline(EmbedNode(target: ResourceLink(entry), content))
        case 14 where depth < 6:
            return .embed(
                ResourceLink(
                    Resource(.entry, id: words, fields: ["body": JSONValue(RichTextDocument(content))])))
        default:
            return .unknown(
                UnknownNode(nodeType: words, text: variant % 2 == 0 ? nil : TextNode(words), content))
        }
    }
    return RichTextDocument(nodes(depth: 0))
}
