import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// ProseMirror's trees, under the names that it, Tiptap, Storyblok and Atlassian give their nodes.
struct ProseMirror: Dialect {
    let name: String = "prosemirror"

    func recognises(_ value: JSONValue) -> Bool {
        value.plainObject?["type"]?.string == "doc"
            && value["content"]?.array?.allSatisfy { $0.type != nil } ?? false
    }

    func content(of node: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        conversion.nodes(node["content"]) { child in
            let attributes = child["attrs"] ?? [:]
            let content = content(of: child, conversion)
            // `bullet_list` and `bulletList` are the same.
            let type = (child.type ?? "").lowercased().filter { $0 != "_" }
            let nodes =
                type == "text"
                ? [text(child, conversion)]
                : block(type, attributes, content) ?? inline(type, attributes)
                    ?? embed(type, attributes, content, conversion)
            guard let nodes else {
                return conversion.unknown(
                    child.type, text: child.string("text") ?? attributes.string("text", "label", "title"),
                    content)
            }
            if case .heading(var heading)? = nodes.first, type == "heading",
                let id = Self.ownID(ofHeading: child)
            {
                conversion.hasHeadingIDs = true
                heading.ownID = id
                return [.heading(heading)]
            }
            guard let link = child["marks"]?.array?.first(where: { $0.type == "link" })?["attrs"],
                Structure.areInline(nodes)
            else { return nodes }
            return [.link(to: address(of: link), nodes)]
        }
    }

    /// Storyblok marks a heading's text as an anchor, and Tiptap's extension gives the heading an id.
    private static func ownID(ofHeading heading: JSONValue) -> String? {
        let marks = (heading["content"]?.array ?? []).flatMap { $0["marks"]?.array ?? [] }
        return heading["attrs"]?.string("id") ?? marks.first { $0.type == "anchor" }?["attrs"]?.string("id")
    }

    private func text(_ node: JSONValue, _ conversion: Conversion) -> RichTextNode {
        let names = (node["marks"]?.array ?? []).compactMap {
            $0.type == "subsup" ? $0["attrs"]?.type : $0.type
        }
        return .text(
            node["text"]?.text ?? "", marks: conversion.marks(names.filter { $0 != "link" && $0 != "anchor" }))
    }

    private func address(of link: JSONValue) -> String {
        let href = link.string("href") ?? ""
        if link.string("linktype") == "email", !href.hasPrefix("mailto:") { return "mailto:" + href }
        return href + (link.string("anchor").map { "#" + $0 } ?? "")
    }

    private func block(_ type: String, _ attributes: JSONValue, _ content: [RichTextNode]) -> [RichTextNode]? {
        switch type {
        case "paragraph", "caption", "detailssummary": return [.paragraph(content)]
        case "heading": return [.heading(attributes["level"]?.wholeNumber, content)]
        case "blockquote": return [.blockquote(content.asBlocks)]
        case "horizontalrule", "rule": return [.rule]
        case "bulletlist", "tasklist", "decisionlist": return [.list(isOrdered: false, content)]
        case "orderedlist":
            return [
                .list(
                    isOrdered: true, start: (attributes["start"] ?? attributes["order"])?.wholeNumber, content)
            ]
        case "listitem", "decisionitem": return [.item(content)]
        case "taskitem", "blocktaskitem":
            return [
                .item(content, isChecked: attributes["checked"]?.bool ?? (attributes.string("state") == "DONE"))
            ]
        case "codeblock":
            let language = attributes.string("language", "params", "class").map {
                $0.hasPrefix("language-") ? String($0.dropFirst("language-".count)) : $0
            }
            return [.code(content.plainText, language: language)]
        case "blockmath": return [.code(attributes.string("latex") ?? "", language: "math")]
        case "table": return [.table(TableNode(content))]
        case "tablerow": return [.tableRow(TableRowNode(content))]
        case "tablecell", "tableheader":
            return [
                .cell(
                    isHeader: type == "tableheader", columns: attributes["colspan"]?.wholeNumber,
                    rows: attributes["rowspan"]?.wholeNumber, content)
            ]
        case "panel":
            let kinds = ["tip": "tip", "success": "tip", "warning": "warning", "error": "caution"]
            return [.callout(kinds[attributes.string("panelType") ?? ""] ?? "note", content.asBlocks)]
        case "expand", "nestedexpand":
            return [
                .disclosure(
                    title: [.text(attributes.string("title") ?? "Details")], isOpen: false, content.asBlocks)
            ]
        case "details":
            return [
                .disclosure(
                    title: content.first?.content ?? [], isOpen: attributes["open"]?.bool ?? false,
                    Array(content.dropFirst()).asBlocks)
            ]
        case "doc", "detailscontent", "layoutsection", "layoutcolumn", "mediasingle", "mediagroup":
            return content.asBlocks
        case "youtube", "twitch", "audio", "blockcard", "embedcard":
            return attributes.string("src", "url").map { [.card($0)] }
        default: return nil
        }
    }

    private func inline(_ type: String, _ attributes: JSONValue) -> [RichTextNode]? {
        switch type {
        case "hardbreak": return ["\n"]
        case "mention":
            let name = attributes.string("text", "label") ?? attributes["id"]?.text ?? ""
            return [.text(name.hasPrefix("@") ? name : "@" + name)]
        case "emoji":
            return [
                .text(attributes.string("emoji", "text", "shortName") ?? ":\(attributes.string("name") ?? ""):")
            ]
        case "status": return attributes.string("text").map { [.text($0, marks: [.bold])] }
        case "placeholder": return attributes.string("text").map { [.text($0)] }
        case "inlinemath": return attributes.string("latex").map { [.text($0, marks: [.code])] }
        case "inlinecard":
            return (attributes.string("url") ?? attributes["data"]?.string("url")).map {
                RichTextNode.card($0).content
            }
        case "date":
            guard let milliseconds = attributes["timestamp"]?.text.flatMap({ Double($0) }),
                abs(milliseconds) < 1e14
            else { return nil }
            return [.text(String(Date(timeIntervalSince1970: milliseconds / 1_000).ISO8601Format().prefix(10)))]
        case "image", "media", "mediainline":
            if let url = attributes.string("src", "url") {
                return [
                    .picture(
                        url, description: attributes.string("alt"), title: attributes.pictureTitle,
                        size: attributes)
                ]
            }
            // Atlassian's own files have only an id, which can't be resolved offline.
            let file = ResourceLink.record(attributes["id"], kind: .asset)
            return [
                type == "mediainline"
                    ? .link(to: file, [.text(attributes.string("alt") ?? file.id)]) : .embed(file)
            ]
        default: return nil
        }
    }

    private func embed(
        _ type: String, _ attributes: JSONValue, _ content: [RichTextNode], _ conversion: Conversion
    ) -> [RichTextNode]? {
        switch type {
        case "blok":
            return conversion.nodes(attributes["body"]) {
                conversion.block(ofType: $0.string("component") ?? "blok", $0.members(without: ["component"]))
            }
        case "extension", "bodiedextension", "inlineextension":
            if let nested = attributes["parameters"]?.string("adf").flatMap({ try? JSONValue(json: $0) }) {
                return self.content(of: nested, conversion)
            }
            let parameters = attributes["parameters"]?.plainObject ?? [:]
            let name = attributes.string("extensionKey") ?? type
            return conversion.block(ofType: name, parameters, isInline: type == "inlineextension") + content
        default: return nil
        }
    }
}
