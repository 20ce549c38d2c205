import RichTextModel

/// Prismic's rich text: a flat list of texts, each with spans that may overlap.
struct Prismic: Dialect {
    let name: String = "prismic"

    func recognises(_ value: JSONValue) -> Bool {
        guard let blocks = value.array else { return !rows(of: value).isEmpty }
        return blocks.allSatisfy { $0.type != nil } && blocks.contains { Self.isBlock(Self.flattened($0)) }
    }

    private static func isBlock(_ block: JSONValue) -> Bool {
        let isText = block["text"]?.string != nil && block["spans"]?.array != nil
        let isPicture = block.type == "image" && block["dimensions"] != nil
        return isText || isPicture || block["oembed"] != nil
    }

    /// A block as the API writes it. An export keeps a text under `content`, and a picture or an embed under `data`.
    private static func flattened(_ block: JSONValue) -> JSONValue {
        guard var members = (block["content"] ?? block["data"])?.plainObject, let type = block["type"] else {
            return block
        }
        if type == "embed" { members = ["oembed": JSONValue(members)] }
        if let origin = members["origin"] {
            members["url"] = members["url"] ?? origin["url"]
            members["dimensions"] = JSONValue(members)
            members["copyright"] = members["credits"]
        }
        members["type"] = type
        return JSONValue(members)
    }

    /// A table is a field type of its own.
    private func rows(of field: JSONValue) -> [JSONValue] {
        let rows = ["head", "body"].flatMap { field.plainObject?[$0]?["rows"]?.array ?? [] }
        return rows.allSatisfy {
            $0["cells"]?.array?.allSatisfy {
                ["header", "data"].contains($0.type) && $0["content"]?.array != nil
            } ?? false
        } ? rows : []
    }

    func content(of field: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        guard let blocks = field.array else {
            let rows = rows(of: field).map { row in
                RichTextNode.tableRow(
                    TableRowNode(
                        conversion.nodes(row["cells"]) {
                            [.cell(isHeader: $0.type == "header", content(of: $0["content"] ?? [], conversion))]
                        }))
            }
            return [.table(TableNode(rows))]
        }
        var lists = FlatLists()
        for block in blocks.map(Self.flattened) {
            let inlines = inlines(of: block, conversion)
            switch block.type ?? "" {
            case "list-item", "o-list-item":
                lists.add(item: .item(inlines), isOrdered: block.type == "o-list-item")
            case "paragraph": lists.add([.paragraph(inlines)])
            case "preformatted": lists.add([.code(inlines.plainText, language: nil)])
            case let type where type.hasPrefix("heading"): lists.add([.heading(Int(type.suffix(1)), inlines)])
            case "image" where block.string("url") != nil:
                let picture = RichTextNode.picture(
                    block.string("url") ?? "", description: block.string("alt"), size: block["dimensions"])
                lists.add(
                    [.paragraph([link(block["linkTo"], around: picture)])]
                        + RichTextNode.caption(block.string("copyright")))
            // Its HTML is a third party's, so only its address is taken.
            case "embed" where block["oembed"]?.string("embed_url") != nil:
                lists.add([
                    .card(block["oembed"]?.string("embed_url") ?? "", title: block["oembed"]?.string("title"))
                ])
            default: lists.add(conversion.unknown(block.type, text: nil, inlines))
            }
        }
        return lists.finish()
    }

    /// Cuts the text wherever a span starts or ends. Offsets count UTF-16 units.
    private func inlines(of block: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        let units = Array((block["text"]?.text ?? "").utf16)
        func offset(_ value: JSONValue?) -> Int {
            let index = min(max(value?.wholeNumber ?? 0, 0), units.count)
            return index < units.count && UTF16.isTrailSurrogate(units[index]) ? index + 1 : index
        }
        let spans = (block["spans"]?.array ?? []).map {
            (start: offset($0["start"]), end: offset($0["end"]), value: $0)
        }.filter { $0.start < $0.end }
        let starting = Dictionary(grouping: spans, by: \.start)
        let cuts = Set(spans.flatMap { [$0.start, $0.end] } + [0, units.count]).sorted()
        // Of each type, the span that reaches furthest.
        var active: [String: (start: Int, end: Int, value: JSONValue)] = [:]
        return zip(cuts, cuts.dropFirst()).map { start, end in
            for span in starting[start] ?? [] where span.end >= active[span.value.type ?? ""]?.end ?? 0 {
                active[span.value.type ?? ""] = span
            }
            active = active.filter { $0.value.end > start }
            let names = active.filter { $0.key != "hyperlink" }.map {
                $0.value.value["data"]?.string("label") ?? $0.key
            }
            return link(
                active["hyperlink"]?.value["data"],
                around: .text(
                    String(decoding: units[start..<end], as: UTF16.self),
                    marks: conversion.marks(names.sorted())))
        }.joiningLinks
    }

    private func link(_ data: JSONValue?, around node: RichTextNode) -> RichTextNode {
        switch data.map(PrismicCMS.link) {
        case .value(let address): .link(to: address.string ?? "", [node])
        case .file(let file): .link(to: file.pictureParts?.url ?? "", [node])
        case .reference(let target, let collection, _): .link(to: .record(target, type: collection), [node])
        default: node
        }
    }
}
