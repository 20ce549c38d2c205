import RichTextModel

/// What an element is, where a tool's conventions say more than its tag does.
enum ElementRole {
    /// Something around the content, such as a button that copies code. The words name it in a finding.
    case furniture(String?)
    /// Content that can't be read. The words say why.
    case unreadable(String)
    /// Its children, as blocks of their own.
    case container
    case heading(level: Int)
    /// An item that says how deep it is, from 0, in place of standing in a nested list.
    case item(level: Int, isOrdered: Bool, isChecked: Bool? = nil, start: Int = 1)
    case code(String, language: String?, title: String? = nil)
    case maths(String, isBlock: Bool)
    case callout(kind: String, title: String?, content: Element)
    case disclosure(title: String, content: Element)
    /// `content` is the element that holds its words, if any does.
    case link(to: String?, words: String, content: Element? = nil)
    case picture(url: String, description: String, caption: Element? = nil)
    case text(String)
}

/// The conventions of one tool that writes HTML.
protocol HTMLSource: Sendable {
    /// The tags, and the classes with a dot before each, that it has something to say about.
    var selectors: String { get }
    /// Nil leaves the element to the next source, and at last to its tag.
    func role(of element: Element, matching selector: String) -> ElementRole?
}

enum HTMLSources {
    private static let all: [any HTMLSource] = [
        Confluence(), Quill(), WordOnline(), Highlighters(), DocumentationSites(), Formulas(),
    ]
    private static let bySelector: [String: [any HTMLSource]] = Dictionary(
        all.flatMap { source in
            source.selectors.split(whereSeparator: \.isWhitespace).map { (String($0), [source]) }
        },
        uniquingKeysWith: +)

    static func role(of element: Element) -> ElementRole? {
        // An element of plain HTML without attributes is what its tag says.
        let isInChecklist = element.name == "li" && element.parent?["data-checked"] != nil
        guard element.hasAttributes || element.isCustom || element.name == "button" || isInChecklist else {
            return nil
        }
        for name in element.classes {
            if let role = role(of: element, matching: "." + name) { return role }
        }
        return role(of: element, matching: element.name)
    }

    private static func role(of element: Element, matching selector: String) -> ElementRole? {
        for source in bySelector[selector] ?? [] {
            if let role = source.role(of: element, matching: selector) { return role }
        }
        return nil
    }
}

extension Element {
    func child(named name: String) -> Element? { elements.first { $0.name == name } }

    func has(class name: String) -> Bool { classes.contains(name) }

    /// What follows a prefix in one of its classes, such as `1` in `ql-indent-1`.
    func classValue(after prefix: String) -> String? {
        classes.first { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }
    }
}
