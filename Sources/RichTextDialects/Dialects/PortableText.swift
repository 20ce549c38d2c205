import RichTextModel

/// Sanity's format: a flat list of blocks, whose spans name their marks and annotations.
struct PortableText: Dialect {
    let name: String = "portable-text"

    func recognises(_ value: JSONValue) -> Bool {
        guard let blocks = value.array else {
            return value.plainObject?["_type"]?.string == "block" && isText(value)
        }
        return blocks.contains(where: isText) && blocks.allSatisfy { $0["_type"]?.string != nil }
    }

    /// A text block can have any `_type`.
    private func isText(_ block: JSONValue) -> Bool {
        guard let children = block.plainObject?["children"]?.array else { return false }
        return block["_type"]?.string == "block" || children.contains { $0["_type"]?.string == "span" }
    }

    func content(of document: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        var lists = FlatLists()
        for block in document.array ?? [document] {
            let nodes = isText(block) ? text(block, conversion) : object(block, conversion)
            let level = max(block["level"]?.wholeNumber ?? 1, 1)
            guard let kind = block["listItem"]?.string, conversion.allows(levels: min(level, 1_000_000) * 2)
            else {
                lists.add(nodes)
                continue
            }
            lists.add(
                item: .item(nodes, isChecked: kind == "task" ? block["checked"]?.bool ?? false : nil),
                isOrdered: kind == "number", level: level)
        }
        return lists.finish()
    }

    private func text(_ block: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        let annotations = Dictionary((block["markDefs"]?.array ?? []).map { ($0["_key"]?.string ?? "", $0) }) {
            $1
        }
        // An annotation can cover several spans, and a footnote follows the last of them.
        var spansLeft = Dictionary(
            (block["children"]?.array ?? []).flatMap(markNames).map { ($0, 1) }, uniquingKeysWith: +)
        let inlines = conversion.nodes(block["children"]) { child in
            guard let text = child["text"]?.string, child["_type"]?.string ?? "span" == "span" else {
                return picture(child).map { [$0] } ?? embed(child, isInline: true, conversion)
            }
            var names: [String] = []
            var notes: [RichTextNode] = []
            for name in markNames(of: child) {
                guard let note = annotations[name].flatMap(footnote) else {
                    names.append(name)
                    continue
                }
                spansLeft[name]? -= 1
                if spansLeft[name] == 0 { notes += [" ("] + words(of: note, conversion) + [")"] }
            }
            let links = names.compactMap { name in
                annotations[name].flatMap { annotation in link(annotation).map { (name: name, make: $0) } }
            }
            let others = names.filter { $0 != links.first?.name }.map {
                annotations[$0]?["_type"]?.string ?? $0
            }
            let node = RichTextNode.text(text, marks: conversion.marks(others))
            return [links.first?.make(node) ?? node] + notes
        }
        switch block.string("style") ?? "normal" {
        case "normal": return [.paragraph(inlines)]
        case "blockquote": return [.blockquote([.paragraph(inlines)])]
        case let style where style.count == 2 && style.hasPrefix("h"):
            return [.heading(Int(style.dropFirst()), inlines)]
        case let style: return conversion.unknown(style, text: nil, [.paragraph(inlines)])
        }
    }

    private func markNames(of span: JSONValue) -> [String] { (span["marks"]?.array ?? []).compactMap(\.string) }

    /// The text or the rich text of an annotation that is a footnote.
    private func footnote(_ annotation: JSONValue) -> JSONValue? {
        guard ["footnote", "sidenote"].contains(annotation.string("_type")) else { return nil }
        return annotation.plainObject?.first { key, value in
            !key.hasPrefix("_") && (value.string != nil || recognises(value))
        }?.value
    }

    private func words(of note: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        if let text = note.string { return [.text(text)] }
        return conversion.nodes([note]) { content(of: $0, conversion) }.asOneLine
    }

    private func link(_ annotation: JSONValue) -> ((RichTextNode) -> RichTextNode)? {
        if let address = annotation.string("href", "url") { return { .link(to: address, [$0]) } }
        let reference = ([annotation] + (annotation.plainObject ?? [:]).map(\.value)).first {
            $0.string("_ref", "_id") != nil
        }
        return reference.map { reference in { .link(to: .record(reference), [$0]) } }
    }

    private func object(_ block: JSONValue, _ conversion: Conversion) -> [RichTextNode] {
        if let picture = picture(block) {
            return [picture].asBlocks + [block.string("caption"), block.credit].flatMap(RichTextNode.caption)
        }
        switch block["_type"]?.string {
        case "code" where block["code"]?.string != nil:
            return RichTextNode.caption(block.string("filename")) + [
                .code(block.string("code") ?? "", language: block.string("language"))
            ]
        case "horizontal-rule", "break": return [.rule]
        case "latex" where block["body"]?.string != nil:
            return [.code(block.string("body") ?? "", language: "math")]
        case "callout" where block["content"].map(recognises) ?? false:
            return [
                .callout(
                    block.string("tone") ?? "note",
                    conversion.nodes([block["content"] ?? []]) { content(of: $0, conversion) })
            ]
        case "table" where block["rows"]?.array?.allSatisfy { $0["cells"]?.array != nil } ?? false:
            let rows = (block["rows"]?.array ?? []).enumerated().map { number, row in
                RichTextNode.tableRow(
                    TableRowNode(
                        conversion.nodes(row["cells"]) { cell in
                            [
                                .cell(
                                    isHeader: number < block["headerRows"]?.wholeNumber ?? 0,
                                    cell.text.map { [.text($0)] }
                                        ?? content(of: cell["value"] ?? cell["content"] ?? [], conversion))
                            ]
                        }))
            }
            return [.table(TableNode(rows))]
        default: return embed(block, isInline: false, conversion)
        }
    }

    private func embed(_ object: JSONValue, isInline: Bool, _ conversion: Conversion) -> [RichTextNode] {
        guard object["_ref"] == nil else {
            return [isInline ? .inlineEmbed(.record(object)) : .embed(.record(object))]
        }
        return conversion.block(
            ofType: object.string("_type") ?? "object", object.plainObject ?? [:], isInline: isInline)
    }

    /// An asset that the query didn't expand has no address, and stays a link.
    private func picture(_ object: JSONValue) -> RichTextNode? {
        if let file = Sanity.file(in: object, title: object.string("title")) {
            return .inlineEmbed(ResourceLink(file))
        }
        guard object["_type"]?.string == "image" else { return nil }
        if let url = object.string("src", "url") {
            return .picture(url, description: object.string("alt"), title: object.string("title"))
        }
        return object["asset"].map { .embed(.record($0, kind: .asset)) }
    }
}
