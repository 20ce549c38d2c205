import RichTextModel

/// What an entry shows as a section of a page: a heading, and its other fields in their order.
struct Component: Sendable {
    /// Where a link leads.
    enum Destination: Sendable {
        case address(String)
        case target(ResourceLink)

        func link(_ words: String) -> RichTextNode {
            switch self {
            case .address(let address): .link(to: address, [.text(words)])
            case .target(let target): .link(to: target, [.text(words)])
            }
        }
    }

    enum TextStyle: Sendable {
        case plain, quote, caption, price
        /// The number in a statistic.
        case figure
    }

    enum Content: Sendable {
        case text(String, TextStyle)
        case list([String])
        case richText(JSONValue)
        case code(String, language: String?)
        /// Pictures and other files.
        case assets([ResourceLink], isIcon: Bool)
        /// A label with the place that it leads to. Without a label, the target's title serves.
        case button(String?, Destination)
        /// Further components, or pages.
        case entries(References)
        /// Numbered fields that belong together, such as `block1Image` and `block1Body`.
        case columns([Component])
        /// Components that are no entries, one below the other.
        case sections([Component])
    }

    struct Part: Sendable {
        let field: String
        var role: FieldRole = .text
        let content: Content

        var assets: [ResourceLink] { if case .assets(let links, _) = content { links } else { [] } }
        var references: References? { if case .entries(let references) = content { references } else { nil } }
    }

    var heading: String?
    var headingDestination: Destination?
    var kicker: String?
    /// The text alternative that the entry gives its picture.
    var alternative: String?
    var parts: [Part] = []

    var isEmpty: Bool { heading == nil && kicker == nil && parts.isEmpty }

    /// The heading, or the one short text of a component that is nothing but a heading.
    var firstLine: String? {
        guard heading == nil, parts.count == 1, case .text(let text, .plain) = parts[0].content else {
            return heading
        }
        return text.utf8.count <= 120 ? text : nil
    }

    /// The start of its first running text.
    var firstText: RichTextDocument? {
        for part in parts where part.role != .detail {
            switch part.content {
            case .text(let text, .plain): return RichTextDocument([.paragraph([.text(text)])])
            case .richText(let value): return value.storedDocument?.opening ?? value.document
            case .sections(let sections):
                if let text = sections.lazy.compactMap(\.firstText).first { return text }
            default: break
            }
        }
        return nil
    }

    /// What the component says of its picture, where that is better than what the asset itself says.
    func description(of picture: Resource) -> String? {
        if let alternative { return alternative }
        // Contentful gives an upload the name of its file as its title.
        func letters(_ text: String?) -> [UInt8] { (text ?? "").lowercased().utf8.filter(\.isAlphanumeric) }
        let isNamedByFile =
            letters(picture.file?.name).starts(with: letters(picture.title))
            && !(picture.title?.readsAsWords ?? false)
        let hasDescription = !(picture["description"]?.string?.trimmed.isEmpty ?? true)
        return isNamedByFile && !hasDescription && !letters(picture.title).isEmpty ? heading : nil
    }

    /// Whether it is a link and nothing more.
    var isButton: Bool {
        guard heading == nil, parts.count == 1, case .button = parts[0].content else { return false }
        return true
    }

    /// Whether it is a picture or a file, with at most a caption.
    var isWrapper: Bool {
        guard heading == nil, kicker == nil else { return false }
        let others = parts.filter { if case .text(_, .caption) = $0.content { false } else { true } }
        guard others.count == 1, case .assets(let assets, _) = others[0].content else { return false }
        return assets.count == 1
    }
}
