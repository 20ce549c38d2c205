import RichTextModel

/// The rules, applied to one value of one field.
struct FieldCheck {
    let resources: ResourceSet
    let locale: String?
    /// A draft may link to other drafts.
    let isPublished: Bool
    let schemes: Set<String>
    var found: [(finding: Finding, context: String)] = []
    /// The level of the latest heading.
    var level: Int?
    var path: [Int] = []

    mutating func check(_ link: ResourceLink) {
        if let finding = fault(of: link) { found.append((finding, "")) }
    }

    mutating func check(_ document: RichTextDocument, hasAnchor: (String) -> Bool) {
        check(document.content, hasAnchor: hasAnchor)
    }

    private mutating func check(_ siblings: [RichTextNode], hasAnchor: (String) -> Bool) {
        for index in siblings.indices where !siblings.withElement(at: index, Structure.isText) {
            path.append(index)
            defer { path.removeLast() }
            for var finding in faults(at: index, of: siblings, hasAnchor: hasAnchor) {
                finding.place.path = NodePath(path)
                found.append((finding, Self.context(at: index, of: siblings)))
            }
            check(siblings[index].content, hasAnchor: hasAnchor)
        }
    }

    private mutating func faults(at index: Int, of siblings: [RichTextNode], hasAnchor: (String) -> Bool)
        -> [Finding]
    {
        let node = siblings[index]
        var faults = node.target.flatMap(fault).map { [$0] } ?? []
        func add(_ rule: Finding.Rule, _ message: String) {
            faults.append(Finding(rule, message, severity: .error))
        }
        switch node {
        case .heading(let heading) where Self.shows(node):
            if let previous = exchange(&level, with: heading.level), heading.level > previous + 1 {
                add(
                    .headingSkip,
                    "the heading \"\(node.plainText.prefix(60))\" is of level \(heading.level), after one of level \(previous)"
                )
            }
        case .hyperlink(let link) where node.data[Annotation.footnote] == nil:
            let address = link.uri.trimmed
            if address.hasPrefix("#"), !["#", "#top"].contains(address), !address.hasPrefix("#/"),
                !hasAnchor(String(address.dropFirst()).percentDecoded)
            {
                add(.brokenAnchor, "no heading on the page has the anchor \(address)")
            } else if let cause = address.addressFault(allowing: schemes) {
                add(.badAddress, "the address \"\(address.prefix(200))\" \(cause)")
            }
        case .embeddedBlock(let embed), .embeddedInline(let embed):
            guard embed.target.kind == .asset, let asset = resources.resolve(embed.target, locale: locale),
                asset.file?.category == "image",
                asset["description"]?.string?.trimmed.isEmpty != false,
                // A GraphQL query may just not have asked for it.
                asset["description"] != nil || asset.system["type"] != nil || asset.locale != nil
            else { break }
            add(
                .missingAlt,
                "the picture \(asset.pictureParts.map { String($0.url.prefix(200)) } ?? "\(asset.title.map { "\"\($0)\" " } ?? "")(\(embed.target))") has no description"
            )
        default: break
        }
        if node.isInline, !Self.shows(node), let destination = Self.destination(of: node) {
            // The editor splits a link where its marks change, and one of the parts may be a mere space.
            let neighbours = siblings[max(index - 2, 0)..<min(index + 3, siblings.count)]
            if !neighbours.contains(where: { Self.destination(of: $0) == destination && Self.shows($0) }) {
                add(.emptyLink, "the link to \(destination.prefix(200)) has no words")
            }
        }
        return faults
    }

    private func fault(of link: ResourceLink) -> Finding? {
        guard link.resolved == nil else { return nil }
        if let target = resources.record(for: link) {
            return target.isUnpublished && isPublished
                ? Finding(.brokenLink, "\(link) is a draft or archived", severity: .error) : nil
        }
        guard resources.isBroken(link) else {
            return Finding(.linkNotIncluded, "\(link) is not included, so it wasn't checked", severity: .note)
        }
        return Finding(.brokenLink, "\(link) is missing: \(resources.reasonForMissing(link))", severity: .error)
    }

    private static func destination(of node: RichTextNode) -> String? {
        switch node {
        case .hyperlink(let link): link.uri
        case .resourceHyperlink(let link): link.target.description
        default: nil
        }
    }

    /// Whether the node holds words or an embed.
    private static func shows(_ node: RichTextNode) -> Bool {
        node.content.contains {
            Structure.isText($0)
                ? !$0.plainText.unicodeScalars.allSatisfy { $0 == "\u{200B}" || $0.properties.isWhitespace }
                : $0.target != nil || shows($0)
        }
    }

    /// The node's own words in brackets, between the nearest words on each side.
    private static func context(at index: Int, of siblings: [RichTextNode]) -> String {
        func words(_ nodes: ArraySlice<RichTextNode>) -> String {
            Array(nodes).plainText.lines.joined(separator: " ")
        }
        let before = words(siblings[..<index].suffix(3))
        let after = words(siblings[(index + 1)...].prefix(3))
        let gap = siblings[index].isInline ? "" : " "
        let own = "\(gap)[\(words(siblings[index...index]).prefix(60))]\(gap)"
        return
            ((before.count > 30 ? "…" : "") + before.suffix(30) + own + after.prefix(30)
            + (after.count > 30 ? "…" : "")).trimmed
    }
}
