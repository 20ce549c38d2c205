import RichTextModel

/// Confluence's storage format, and the pages of its HTML export.
struct Confluence: HTMLSource {
    let selectors: String = """
        ac:structured-macro ac:macro ac:link ac:image ac:task ac:emoticon time ac:placeholder
        ac:task-list ac:layout ac:layout-section ac:layout-cell ac:rich-text-body
        ac:task-id ac:task-uuid ac:task-status ac:parameter ac:adf-fallback ac:adf-attribute
        .syntaxhighlighter-pre .confluence-information-macro
        """

    func role(of element: Element, matching selector: String) -> ElementRole? {
        switch selector {
        case "ac:structured-macro", "ac:macro": return macro(element)
        case "ac:link": return link(element)
        case "ac:image": return picture(element)
        case "ac:task":
            let status = element.child(named: "ac:task-status")?.text.trimmed
            return .item(level: 0, isOrdered: false, isChecked: status == "complete")
        case "ac:emoticon": return .text(element["ac:emoji-fallback"] ?? ":\(element["ac:name"] ?? "emoji"):")
        case "time": return element.children.isEmpty ? element["datetime"].map(ElementRole.text) : nil
        case "ac:placeholder": return .furniture("a template's hint")
        case "ac:task-list", "ac:layout", "ac:layout-section", "ac:layout-cell", "ac:rich-text-body":
            return .container
        case ".syntaxhighlighter-pre":
            return .code(
                element.text, language: Declarations(element["data-syntaxhighlighter-params"] ?? "")["brush"])
        case ".confluence-information-macro":
            let kind = element.classValue(after: "confluence-information-macro-") ?? "note"
            return .callout(kind: kind == "information" ? "info" : kind, title: nil, content: element)
        default: return .furniture(nil)
        }
    }

    private func macro(_ element: Element) -> ElementRole? {
        func parameter(_ name: String) -> String? {
            element.elements.first { $0.name == "ac:parameter" && $0["ac:name"] == name }?.text.trimmed
        }
        let name = element["ac:name"] ?? ""
        let body = element.child(named: "ac:rich-text-body")
        if let code = element.child(named: "ac:plain-text-body") {
            return .code(code.text, language: parameter("language"), title: parameter("title"))
        }
        switch name {
        case "info", "note", "tip", "warning", "panel":
            return .callout(
                kind: name == "panel" ? "note" : name, title: parameter("title"), content: body ?? element)
        case "expand": return .disclosure(title: parameter("title") ?? "Details", content: body ?? element)
        case "status": return parameter("title").map(ElementRole.text)
        case "jira" where parameter("key") != nil: return parameter("key").map(ElementRole.text)
        default:
            if body != nil { return .container }
            guard
                let address = element.first(where: { $0.name == "ri:attachment" || $0.name == "ri:url" })
                    .flatMap(address)
            else {
                return .furniture("the macro \(name)")
            }
            return .link(to: address, words: address.percentDecoded)
        }
    }

    private func link(_ element: Element) -> ElementRole? {
        let target = element.elements.first { $0.name.hasPrefix("ri:") }
        let anchor = element["ac:anchor"]
        let user = (target?["ri:username"] ?? target?["ri:account-id"] ?? target?["ri:userkey"]).map {
            "@" + $0
        }
        let name =
            target?["ri:content-title"] ?? target?["ri:filename"] ?? target?["ri:space-key"] ?? user ?? anchor
        let address = (target.flatMap(address) ?? "") + (anchor.map { "#" + $0 } ?? "")
        let body = element.child(named: "ac:link-body") ?? element.child(named: "ac:plain-text-link-body")
        return .link(to: address.isEmpty ? nil : address, words: name ?? "", content: body)
    }

    private func picture(_ element: Element) -> ElementRole? {
        guard let url = element.elements.lazy.compactMap(address).first else { return nil }
        return .picture(
            url: url, description: element["ac:alt"] ?? element["ac:title"] ?? "",
            caption: element.child(named: "ac:caption"))
    }

    /// A page and an attachment are known only by their names, so they are taken to be files beside this one.
    private func address(_ resource: Element) -> String? {
        let file = resource["ri:filename"] ?? resource["ri:content-title"].map { $0 + ".html" }
        return resource["ri:value"] ?? file?.percentEncoded(keeping: \.isUnreserved)
    }
}
