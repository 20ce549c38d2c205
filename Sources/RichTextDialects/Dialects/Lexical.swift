import RichTextModel

/// Lexical's editor state, with the nodes that its playground and Payload add.
struct Lexical: Dialect {
    let name: String = "lexical"
    /// What each bit of a text's `format` means, from the lowest.
    static let formats: [String] = [
        "bold", "italic", "strikethrough", "underline", "code", "subscript", "superscript", "highlight",
    ]

    func recognises(_ value: JSONValue) -> Bool {
        value.plainObject?["root"].map { $0.type == "root" && $0["children"]?.array != nil } ?? false
    }

    func content(of document: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        children(of: document["root"] ?? [:], conversion)
    }

    private func children(of parent: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        conversion.nodes(parent["children"]) { node in
            let content = children(of: node, conversion)
            switch node.type {
            case "text", "hashtag", "code-highlight", "keyword", "emoji", "mention":
                let bits = node["format"]?.int ?? 0
                return [
                    .text(
                        node["text"]?.text ?? "",
                        marks: conversion.marks(
                            Self.formats.enumerated().filter { bits >> $0.offset & 1 == 1 }.map(\.element)))
                ]
            case "linebreak": return ["\n"]
            case "tab": return ["\t"]
            case "paragraph": return [.paragraph(content)]
            case "heading": return [.heading(Int(node.string("tag")?.dropFirst() ?? ""), content)]
            case "quote": return [.blockquote(content.asBlocks)]
            case "horizontalrule": return [.rule]
            case "mark", "overflow": return content
            case "layout-container", "layout-item": return content.asBlocks
            case "link", "autolink": return link(node, content)
            case "list":
                return [
                    .list(
                        isOrdered: node.string("listType") == "number", start: node["start"]?.wholeNumber,
                        content)
                ]
            case "listitem":
                return [
                    .item(
                        content,
                        isChecked: parent.string("listType") == "check" ? node["checked"]?.bool ?? false : nil)
                ]
            case "code": return [.code(content.plainText, language: node.string("language"))]
            case "table": return [.table(TableNode(content))]
            case "tablerow": return [.tableRow(TableRowNode(content))]
            case "tablecell":
                return [
                    .cell(
                        isHeader: node["headerState"]?.wholeNumber ?? 0 != 0,
                        columns: node["colSpan"]?.wholeNumber,
                        rows: node["rowSpan"]?.wholeNumber, content)
                ]
            default:
                return embed(node, conversion)
                    ?? conversion.unknown(node.type, text: node.string("text", "equation"), content)
            }
        }
    }

    private func link(_ node: JSONValue, _ content: [RichTextNode]) -> [RichTextNode] {
        let fields = node["fields"] ?? node
        if fields.string("linkType") == "internal", let target = fields["doc"] {
            return [.link(to: .record(target["value"], type: target.string("relationTo")), content)]
        }
        guard !(node["isUnlinked"]?.bool ?? false), let url = fields.string("url") else { return content }
        return [.link(to: url, content)]
    }

    private func embed(_ node: JSONValue, _ conversion: Conversion) -> [RichTextNode]? {
        let fields = node["fields"] ?? [:]
        func caption(_ value: JSONValue?) -> [RichTextNode] {
            value.flatMap { recognises($0) ? content(of: $0, conversion) : nil }
                ?? RichTextNode.caption(value?.string)
        }
        switch node.type {
        case "image", "inline-image":
            return node.string("src").map {
                [.picture($0, description: node.string("altText"), size: node)]
                    + caption(node["caption"]?["editorState"])
            }
        case "upload":
            let file = node["value"] ?? [:]
            guard let url = file.string("url") else {
                return [.embed(.record(file, kind: .asset))] + caption(fields["caption"])
            }
            let isImage = file.string("mimeType")?.hasPrefix("image/") ?? true
            let shown: RichTextNode =
                isImage
                ? .picture(url, description: fields.string("alt") ?? file.string("alt"), size: file)
                : .card(url, title: file.string("filename"))
            return [shown].asBlocks + caption(fields["caption"] ?? file["caption"])
        case "relationship": return [.embed(.record(node["value"], type: node.string("relationTo")))]
        case "block" where fields.string("blockType")?.lowercased() == "code" && fields["code"]?.string != nil:
            return [.code(fields.string("code") ?? "", language: fields.string("language"))]
        case "block", "inlineBlock":
            return conversion.block(
                ofType: fields.string("blockType") ?? "block", fields.members(without: ["id", "blockType"]),
                isInline: node.type != "block")
        default: return nil
        }
    }
}
