import RichTextModel

/// The permalinks and admonitions of Sphinx, MkDocs, Docusaurus, VitePress, MediaWiki and GitHub.
struct DocumentationSites: HTMLSource {
    let selectors: String =
        "a .headerlink .mw-editsection .admonition .admonition-title .markdown-alert .markdown-alert-title"

    func role(of element: Element, matching selector: String) -> ElementRole? {
        switch selector {
        case "a": return permalink(element)
        case ".headerlink": return element.name == "a" ? .furniture("a permalink") : nil
        case ".mw-editsection": return .furniture("a link that edits a section")
        case ".admonition", ".markdown-alert":
            let kind =
                element.classValue(after: "markdown-alert-")
                ?? element.classes.first { $0 != selector.dropFirst() }
            return .callout(
                kind: kind?.lowercased() ?? "note", title: title(of: element)?.text.collapsed, content: element)
        default: return element.parent.flatMap(title) == element ? .furniture(nil) : nil
        }
    }

    private func title(of box: Element) -> Element? {
        let name = ["admonition", "markdown-alert"].first(where: box.has)
        return box.firstElement.flatMap { name != nil && $0.has(class: (name ?? "") + "-title") ? $0 : nil }
    }

    private func permalink(_ link: Element) -> ElementRole? {
        guard link["href"]?.hasPrefix("#") ?? false, link.ancestors.prefix(2).contains(where: \.isHeading)
        else { return nil }
        let sign = link.text.filter { !$0.isWhitespace && $0 != "\u{200B}" }
        return ["¶", "#", "§", "🔗"].contains(sign) || (sign.isEmpty && link.text.contains("\u{200B}"))
            ? .furniture("a permalink") : nil
    }
}

extension Element {
    var isHeading: Bool {
        name.utf8.count == 2 && name.hasPrefix("h") && ("1"..."6").contains(name.dropFirst())
    }

    /// The id by which links find a heading: its own, that of an anchor in it, or that of the section that it opens.
    var idOfHeading: String? {
        if let id = self["id"] { return id }
        if let anchor = firstElement, let id = anchor["id"] ?? anchor["name"] { return id }
        return parent.flatMap { $0.firstElement == self && $0.name != "body" ? $0["id"] : nil }
    }
}
