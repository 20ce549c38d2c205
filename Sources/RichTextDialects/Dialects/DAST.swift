import RichTextModel

/// DatoCMS's structured text, alone or beside the records that GraphQL returns with it.
struct DAST: Dialect {
    let name: String = "dast"

    func recognises(_ value: JSONValue) -> Bool {
        guard let object = value.plainObject else { return false }
        let document = object["value"] ?? value
        return document["schema"]?.string == "dast" && document["document"]?["children"]?.array != nil
    }

    func content(of field: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        let all = ["blocks", "inlineBlocks", "links"].flatMap { field[$0]?.array ?? [] }
        let records = Dictionary(all.map { ($0["id"]?.text ?? "", $0) }) { $1 }
        return children(of: (field["value"] ?? field)["document"] ?? [:], records: records, conversion)
    }

    private func children(of parent: JSONValue, records: [String: JSONValue], _ conversion: Conversion)
        -> [RichTextNode]
    {
        conversion.nodes(parent["children"]) { node in
            let content = children(of: node, records: records, conversion)
            let item = node["item"].map { $0.text.flatMap { records[$0] } ?? $0 }
            switch node.type {
            case "span":
                return [
                    .text(
                        node["value"]?.text ?? "",
                        marks: conversion.marks((node["marks"]?.array ?? []).compactMap(\.string)))
                ]
            case "paragraph": return [.paragraph(content)]
            case "heading": return [.heading(node["level"]?.wholeNumber, content)]
            case "list": return [.list(isOrdered: node.string("style") == "numbered", content)]
            case "listItem": return [.item(content)]
            case "blockquote":
                return [
                    .blockquote(
                        content.asBlocks + RichTextNode.caption(node.string("attribution").map { "— " + $0 }))
                ]
            case "code": return [.code(node.string("code") ?? "", language: node.string("language"))]
            case "thematicBreak": return [.rule]
            case "link": return [.link(to: node.string("url") ?? "", content)]
            case "itemLink": return [.link(to: .record(item), content)]
            case "inlineItem": return [.inlineEmbed(.record(item))]
            case "block", "inlineBlock":
                guard let item, item.plainObject != nil else {
                    return [node.type == "block" ? .embed(.record(item)) : .inlineEmbed(.record(item))]
                }
                return conversion.block(
                    ofType: item.string("__typename") ?? DatoCMS.model(of: item) ?? "block",
                    DatoCMS.fields(of: item), isInline: node.type != "block")
            default: return conversion.unknown(node.type, text: node.string("value"), content)
            }
        }
    }
}
