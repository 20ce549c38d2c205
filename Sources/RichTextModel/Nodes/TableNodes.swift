/// A `table`.
public struct TableNode: Sendable, Hashable {
    /// The rows.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// A `table-row`.
public struct TableRowNode: Sendable, Hashable {
    /// The cells.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// A `table-cell` or a `table-header-cell`.
public struct TableCellNode: Sendable, Hashable {
    /// Whether the cell heads its row or column.
    public var isHeader: Bool
    /// The paragraphs.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(isHeader: Bool = false, _ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.isHeader = isHeader
        self.content = content
        self.data = data
    }

    /// How many columns the cell covers: `colspan` in its `data`.
    public var columnSpan: Int {
        get { span("colspan") }
        set { data["colspan"] = newValue > 1 ? JSONValue(newValue) : nil }
    }

    /// How many rows the cell covers: `rowspan` in its `data`.
    public var rowSpan: Int {
        get { span("rowspan") }
        set { data["rowspan"] = newValue > 1 ? JSONValue(newValue) : nil }
    }

    private func span(_ key: String) -> Int {
        guard let value = data[key], let span = value.double ?? value.string.flatMap(Double.init), span >= 1
        else { return 1 }
        return Int(min(span, Double(Int32.max)))
    }
}
