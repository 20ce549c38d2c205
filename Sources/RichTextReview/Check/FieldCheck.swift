import RichTextModel

/// The rules, applied to one value of one field.
struct FieldCheck {
    /// What only the whole source can tell about an address.
    struct Destinations {
        let hasAnchor: (String) -> Bool
        var faultOfFile: (String) -> Finding? = { _ in nil }
    }

    private let resources: ResourceSet
    private let locale: String?
    /// A draft may link to other drafts.
    private let isPublished: Bool
    private let schemes: Set<String>
    var found: [(finding: Finding, context: String)] = []
    /// The level of the latest heading.
    private var level: Int?
    private var path: [Int] = []

    init(resources: ResourceSet, locale: String?, isPublished: Bool, schemes: Set<String>) {
        self.resources = resources
        self.locale = locale
        self.isPublished = isPublished
        self.schemes = schemes
    }

    mutating func check(_ link: ResourceLink) {
        if let finding = fault(of: link) { found.append((finding, "")) }
    }

    mutating func check(_ siblings: [RichTextNode], _ destinations: Destinations) {
        for index in siblings.indices where !siblings.withElement(at: index, Structure.isText) {
            path.append(index)
            defer { path.removeLast() }
            let node = siblings[index]
            let faults = [
                node.target.flatMap(fault), fault(in: node, destinations),
                Self.emptyLink(at: index, of: siblings),
            ]
            for case var finding? in faults {
                finding.place.path = NodePath(path)
                found.append((finding, Self.context(at: index, of: siblings)))
            }
            check(node.content, destinations)
        }
    }

    private mutating func fault(in node: RichTextNode, _ destinations: Destinations) -> Finding? {
        switch node {
        case .heading(let heading) where Self.shows(node):
            guard let previous = exchange(&level, with: heading.level), heading.level > previous + 1 else {
                return nil
            }
            let words = node.plainText.prefix(60)
            return Self.error(
                .headingSkip,
                "the heading \"\(words)\" is of level \(heading.level), after one of level \(previous)")
        case .hyperlink(let link):
            let address = link.uri.trimmed
            if address.hasPrefix("#"), let anchor = address.anchor, !destinations.hasAnchor(anchor) {
                return Self.error(.brokenAnchor, "no heading on the page has the anchor \(address)")
            }
            guard let cause = address.addressFault(allowing: schemes) else {
                return destinations.faultOfFile(address)
            }
            return Self.error(.badAddress, "the address \"\(address.prefix(200))\" \(cause)")
        case .embeddedBlock(let embed), .embeddedInline(let embed):
            guard embed.target.kind == .asset, let asset = resources.resolve(embed.target, locale: locale)
            else { return nil }
            return asset.pictureParts.flatMap { destinations.faultOfFile($0.url) }
                ?? Self.missingAlternative(of: asset, embed.target)
        default: return nil
        }
    }

    private static func missingAlternative(of asset: Resource, _ link: ResourceLink) -> Finding? {
        // A GraphQL query may just not have asked for it.
        let wasAskedFor = asset["description"] != nil || asset.system["type"] != nil || asset.locale != nil
        guard asset.file?.category == "image", wasAskedFor, (asset["description"]?.string ?? "").trimmed.isEmpty
        else { return nil }
        let title = asset.title.map { "\"\($0)\" " } ?? ""
        let name = asset.pictureParts.map { String($0.url.prefix(200)) } ?? "\(title)(\(link))"
        return error(.missingAlt, "the picture \(name) has no description")
    }

    private static func emptyLink(at index: Int, of siblings: [RichTextNode]) -> Finding? {
        guard let destination = destination(of: siblings[index]), siblings[index].isInline else { return nil }
        // The editor splits a link where its marks change, and one of the parts may be a mere space.
        let neighbours = siblings[max(index - 2, 0)..<min(index + 3, siblings.count)]
        let hasWords = neighbours.contains { Self.destination(of: $0) == destination && shows($0) }
        return hasWords ? nil : error(.emptyLink, "the link to \(destination.prefix(200)) has no words")
    }

    private func fault(of link: ResourceLink) -> Finding? {
        guard link.resolved == nil else { return nil }
        var finding: Finding
        if let target = resources.record(for: link) {
            guard target.isUnpublished, isPublished else { return nil }
            finding = Self.error(.brokenLink, "\(link) is a draft or archived")
        } else if resources.isBroken(link) {
            finding = Self.error(.brokenLink, "\(link) is missing: \(resources.reasonForMissing(link))")
        } else {
            finding = Finding(
                .linkNotIncluded, "\(link) is not included, so it wasn't checked", severity: .note)
        }
        finding.target = link
        return finding
    }

    private static func error(_ rule: Finding.Rule, _ message: String) -> Finding {
        Finding(rule, message, severity: .error)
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
        node.content.contains { child in
            guard Structure.isText(child) else { return child.target != nil || shows(child) }
            return !child.plainText.unicodeScalars.allSatisfy { $0 == "\u{200B}" || $0.properties.isWhitespace }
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
        let start = (before.count > 30 ? "…" : "") + before.suffix(30)
        let end = after.prefix(30) + (after.count > 30 ? "…" : "")
        return (start + own + end).trimmed
    }
}
