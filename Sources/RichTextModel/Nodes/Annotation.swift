/// The keys under which `data` holds what Contentful has no node for, such as `ParagraphNode.language`.
///
/// Use the nodes' properties, which read and write them. `SchemaConformance` removes them, and warns of each loss.
public enum Annotation {
    /// The key of `ParagraphNode.language`.
    public static let language: String = "language"
    /// The key of `ListNode.start`.
    public static let start: String = "start"
    /// The key of `TableNode.alignments`.
    public static let alignments: String = "alignments"
    /// The key of `HyperlinkNode.title`.
    public static let title: String = "title"
    /// The key of `BlockquoteNode.callout`.
    public static let callout: String = "callout"
    /// The key of `ListItemNode.isChecked`.
    public static let checked: String = "checked"
    /// On a footnote's number in the text, and on its item at the end: that number.
    public static let footnote: String = "footnote"
    /// On an unknown node whose first block is a title that opens to show the rest: whether it is open.
    public static let disclosure: String = "disclosure"
    /// On any node: the line of the input that it starts on, for findings.
    public static let line: String = "sourceLine"

    fileprivate static let anchor: String = "anchor"
    fileprivate static let numbering: String = "numbering"
    fileprivate static let colons: String = "colons"
    fileprivate static let small: String = "small"

    static let all: Set<String> = [
        language, start, alignments, title, callout, checked, footnote, disclosure, line, anchor, numbering,
        colons, small,
    ]
}

// The properties are stored in `data`, so that the nodes of Contentful's own documents, which have none, stay small.

extension ParagraphNode {
    /// For a block of code, the name of its language.
    public var language: String? {
        get { data[Annotation.language]?.string }
        set { data[Annotation.language] = newValue.map { JSONValue($0) } }
    }
}

extension HeadingNode {
    /// The id that its source gave it, which other pages may link to.
    package var ownID: String? {
        get { data[Annotation.anchor]?.string }
        set { data[Annotation.anchor] = newValue.map { JSONValue($0) } }
    }
}

extension ListNode {
    /// The number of the first item.
    public var start: Int {
        get { data[Annotation.start]?.int ?? 1 }
        set { data[Annotation.start] = newValue == 1 ? nil : JSONValue(newValue) }
    }

    /// What a list is numbered in, if not in digits. The raw values are those of HTML's `type`.
    package enum Numbering: String {
        case letters = "a"
        case capitals = "A"
        case roman = "i"
        case capitalRoman = "I"
    }

    package var numbering: Numbering? {
        get { data[Annotation.numbering]?.string.flatMap(Numbering.init) }
        set { data[Annotation.numbering] = newValue.map { JSONValue($0.rawValue) } }
    }
}

extension ListItemNode {
    /// For a task, whether it is done. Its text starts with ☐ or ☑ too, so a renderer that ignores this loses nothing.
    public var isChecked: Bool? {
        get { data[Annotation.checked]?.bool }
        set { data[Annotation.checked] = newValue.map { JSONValue($0) } }
    }

    /// For the text of a footnote, its number.
    package var footnote: Int? {
        get { data[Annotation.footnote]?.int }
        set { data[Annotation.footnote] = newValue.map { JSONValue($0) } }
    }
}

extension BlockquoteNode {
    /// For a quote whose first paragraph is a label, the kind of callout, such as `note` or `warning`.
    ///
    /// It becomes the name of a class, so it is nil where it has anything but letters and digits.
    public var callout: String? {
        get {
            guard let kind = data[Annotation.callout]?.string, !kind.isEmpty, !content.isEmpty else {
                return nil
            }
            return kind.utf8.allSatisfy(\.isAlphanumeric) ? kind.lowercased() : nil
        }
        set { data[Annotation.callout] = newValue.map { JSONValue($0) } }
    }

    /// Whether Markdown had the callout between lines of colons.
    package var hasColons: Bool {
        get { data[Annotation.colons] == true }
        set { data[Annotation.colons] = newValue ? true : nil }
    }
}

/// Where text stands in the cells of a column.
public enum ColumnAlignment: String, Sendable {
    case leading = "left"
    case center
    case trailing = "right"

    /// Any other name is the usual alignment.
    package init(named name: String?) { self = name.flatMap(Self.init) ?? .leading }
}

extension TableNode {
    /// One for each column. It is empty where no column has an alignment of its own.
    public var alignments: [ColumnAlignment] {
        get { data[Annotation.alignments]?.array?.map { ColumnAlignment(named: $0.string) } ?? [] }
        set {
            let isUsual = newValue.allSatisfy { $0 == .leading }
            data[Annotation.alignments] = isUsual ? nil : JSONValue(newValue.map { JSONValue($0.rawValue) })
        }
    }
}

extension TableCellNode {
    /// A cell has one of its own only while its table is rendered.
    package var alignment: ColumnAlignment {
        get { data.isEmpty ? .leading : ColumnAlignment(named: data[Annotation.alignments]?.string) }
        set { data[Annotation.alignments] = JSONValue(newValue.rawValue) }
    }
}

extension HyperlinkNode {
    /// The title, which a browser shows as a tooltip.
    public var title: String? {
        get { data[Annotation.title]?.string }
        set { data[Annotation.title] = newValue.map { JSONValue($0) } }
    }
}

extension TextNode {
    /// From this many characters on, words in `<sub>` or `<sup>` count as small print.
    package static let shortestSmallPrint: Int = 20

    /// Whether it is raised or lowered only to make a sentence small.
    package var isSmallPrint: Bool {
        get { data[Annotation.small] != nil }
        set { data[Annotation.small] = newValue ? true : nil }
    }

    /// Where it refers to a footnote, the number of that.
    package var footnote: Int? { data[Annotation.footnote]?.int }
}

extension UnknownNode {
    /// Where its first block is a title that opens to show the rest, whether it is open.
    package var isOpen: Bool? { data[Annotation.disclosure]?.bool }
}

extension RichTextNode {
    /// The line of the input that it starts on, where a finding could be about it.
    package var line: Int? {
        get { data[Annotation.line]?.int }
        set { data[Annotation.line] = newValue.map { JSONValue($0) } }
    }
}
