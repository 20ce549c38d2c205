import RichTextModel

/// Strapi's blocks: a list of trees whose texts have a flag for each mark.
struct Strapi: Dialect {
    let name: String = "strapi"

    func recognises(_ value: JSONValue) -> Bool {
        guard let blocks = value.array, blocks.allSatisfy({ $0.type != nil && $0["children"]?.array != nil })
        else { return false }
        return blocks.contains { block in
            let isKnown = ["paragraph", "heading", "quote", "code", "list", "image"].contains(block.type)
            // A plug-in's block is known by its texts, which have a type where those of other Slate editors have none.
            let hasOwnText = block["children"]?.array?.contains { $0.type == "text" && hasText($0) } ?? false
            return hasOwnText || (isKnown && hasText(block))
        }
    }

    private func hasText(_ node: JSONValue) -> Bool {
        node["text"]?.string != nil || node["children"]?.array?.contains(where: hasText) ?? false
    }

    func content(of nodes: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        conversion.nodes(nodes) { node in
            let content = content(of: node["children"] ?? [], conversion)
            switch node.type ?? "text" {
            case "text":
                return [
                    .text(
                        node["text"]?.text ?? "",
                        marks: conversion.marks(
                            node.flags(["bold", "italic", "underline", "strikethrough", "code"])))
                ]
            case "paragraph": return [.paragraph(content)]
            case "heading": return [.heading(node["level"]?.wholeNumber, content)]
            case "quote": return [.blockquote(content.asBlocks)]
            case "code":
                return [
                    .code(
                        content.plainText,
                        language: node.string("language").flatMap { $0 == "plaintext" ? nil : $0 })
                ]
            case "link": return [.link(to: node.string("url") ?? "", content)]
            case "list": return [.list(isOrdered: node.string("format") == "ordered", content)]
            case "list-item": return [.item(content)]
            case "image" where node["image"]?.string("url") != nil:
                let image = node["image"] ?? [:]
                return [
                    .picture(
                        image.string("url") ?? "", description: image.string("alternativeText"), size: image)
                ].asBlocks + RichTextNode.caption(image.string("caption"))
            default: return conversion.unknown(node.type, text: node.string("text"), content)
            }
        }
    }
}
