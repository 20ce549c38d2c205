import RichTextModel

extension TreeTarget {
    /// A block, or a mark, a link or a text within one.
    public struct Node: Sendable, Identifiable {
        /// It is made from the node's own content, so an edit elsewhere leaves it. No other block of the tree has it.
        public internal(set) var id: UInt64 = 0
        /// What the node is.
        public internal(set) var kind: Kind
        /// What is inside.
        public internal(set) var children: [Node] = []
        /// Whether the block is read from right to left, so that it starts at the right edge.
        public internal(set) var isRightToLeft: Bool = false

        /// The words of the node and of all inside it, with a line break between blocks.
        public var plainText: String {
            if case .picture(let picture) = kind { return picture.label }
            guard !children.isEmpty else { return text }
            return children.map(\.plainText).joined(separator: kind.hasInlineContent ? "" : "\n")
        }
    }

    /// The kinds of node. The last four stand within a paragraph or a heading, and so may `custom`.
    public enum Kind: Sendable {
        /// The role is `body`, except for a `TextView`.
        case paragraph(TextView.Role)
        /// There is an anchor where the configuration asks for anchors.
        case heading(level: Int, anchor: String?)
        /// Its children are items.
        case list(List)
        case item(Item)
        /// A callout has a kind such as `note`, and its first child is its label.
        case quote(callout: String?)
        case rule
        case code(CodeView)
        /// Its children are rows, and theirs are cells.
        case table(Table)
        case row
        case cell(Cell)
        case picture(ImageView)
        case media(MediaView)
        /// An entry or an asset with your provider's view, or an entry with the default one. The children show that view.
        case embed(Resource, view: any BlockView)
        /// Its first child stands at one side, and the others wrap around it.
        case float(FloatPlacement)
        /// Its children stand inside a border.
        case card
        /// Its children are columns, which stand side by side.
        case columns
        case column(HorizontalStack.Width)
        /// Its first child is a title, which opens to show the others.
        case disclosure(isOpen: Bool)
        /// A node of a type that Contentful doesn't have.
        case custom(UnknownNode)

        /// It may hold line breaks.
        case text(String)
        case mark(Mark)
        /// The address has passed the policy on links.
        case link(String)
        /// The children show the resource as the `InlineProvider` has it.
        case inlineEmbed(Resource)
    }

    /// A list.
    public struct List: Sendable, Hashable {
        /// Whether it is numbered.
        public let isOrdered: Bool
        /// The number of its first item.
        public let start: Int
        /// How many lists enclose it.
        public let depth: Int
    }

    /// An item of a list.
    public struct Item: Sendable, Hashable {
        /// What stands before it: a bullet that varies with the depth, a number with its full stop, or a task's box.
        public let marker: String
        /// Its number, also where the list doesn't show one.
        public let number: Int
        /// Whether a task is done. It is nil for any other item.
        public let isChecked: Bool?
    }

    /// A table.
    public struct Table: Sendable, Hashable {
        /// The number of columns.
        public internal(set) var columnCount: Int
        /// How many rows at the top hold header cells alone.
        public let headerRowCount: Int
    }

    /// A cell of a table.
    public struct Cell: Sendable, Hashable {
        /// Whether it is a header.
        public let isHeader: Bool
        /// Where its text stands.
        public let alignment: ColumnAlignment
        /// The rows that it covers, from 0.
        public internal(set) var rows: Range<Int>
        /// The columns that it covers. Those that a cell from above takes are skipped.
        public internal(set) var columns: Range<Int>
    }
}

extension TreeTarget.Kind {
    var hasInlineContent: Bool {
        switch self {
        case .paragraph, .heading, .text, .mark, .link, .inlineEmbed: true
        default: false
        }
    }
}
