import RichTextModel

/// The opening tag of a component, with what its usual names and properties mean.
struct MDXTag {
    private static let generalCallouts: [String] = ["callout", "admonition", "aside", "alert"]
    private static let callouts: [String] = ["note", "tip", "info", "warning", "caution", "danger"]

    private let words: [String]

    /// `inside` is what stands between the angle brackets. It is nil for an element of HTML.
    init?(_ inside: String) {
        guard inside.first?.isUppercase ?? false else { return nil }
        words = inside.arguments
    }

    var name: String { words[0] }
    var title: String? { text("title") ?? text("label") ?? text("caption") }
    var address: String? { text("href") ?? text("to") }

    /// The callout that it opens, with only its title so far.
    var callout: RichTextNode? {
        let isGeneral = Self.generalCallouts.contains(name.lowercased())
        guard isGeneral || Self.callouts.contains(name.lowercased()) else { return nil }
        return .callout(words[named: "type"] ?? (isGeneral ? "note" : name.lowercased()), label: title, [])
    }

    /// The title as a bold paragraph, which leads where the component does.
    var heading: RichTextNode? {
        guard let words = (title ?? address).map({ RichTextNode.text($0, marks: [.bold]) }) else { return nil }
        return .paragraph([address.map { .link(to: $0, [words]) } ?? words])
    }

    /// The picture with its caption.
    var picture: [RichTextNode]? {
        guard ["Image", "Img", "Picture", "Figure"].contains(name), let source = text("src") else { return nil }
        let picture = RichTextNode.embed(ResourceLink(.picture(url: source, description: text("alt") ?? "")))
        return [picture] + RichTextNode.caption(text("caption"))
    }

    /// Nil for an expression in braces, which would have to be run.
    private func text(_ property: String) -> String? {
        words[named: property].flatMap { $0.hasPrefix("{") ? nil : $0 }
    }
}
