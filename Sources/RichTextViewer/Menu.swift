import RichTextRender

/// A list that takes the place of the page: the documents, the outline or the keys.
struct Menu {
    enum Purpose { case documents, outline, help }

    let purpose: Purpose
    /// Each row, with the document or the row of the page that it leads to.
    let items: [(label: String, detail: String, destination: Int)]
    private(set) var selection: Int = 0

    static var help: Menu {
        let keys: KeyValuePairs<String, String> = [
            "j k ↓ ↑": "a line down or up", "space b": "a screen down or up", "d u": "half a screen down or up",
            "g G": "the top or the end", "/": "search", "n N": "the next or previous match", "o": "the outline",
            "Tab": "the next link or disclosure", "Shift-Tab": "the previous one", "Enter": "follow it",
            "Backspace": "go back", "Escape": "close this, or clear highlights", "q": "quit",
        ]
        return Menu(
            purpose: .help,
            items: keys.map { ($0.key + String(repeating: " ", count: 10 - $0.key.count), $0.value, 0) })
    }

    var title: String { purpose == .documents ? "Documents" : purpose == .outline ? "Outline" : "Keys" }

    mutating func select(_ index: Int) { selection = max(min(index, items.count - 1), 0) }

    func lines(height: Int) -> [TerminalLine] {
        let first = max(min(selection - height / 2, items.count - height), 0)
        return items.enumerated().dropFirst(first).prefix(height).map { index, item in
            let isSelected = index == selection && purpose != .help
            return TerminalLine([
                TerminalLine.Span(
                    " \(item.label) ",
                    style: TerminalStyle(isSelected ? .reverse : purpose == .help ? .bold : [])),
                TerminalLine.Span(" " + item.detail, style: TerminalStyle(purpose == .help ? [] : .dim)),
            ])
        }
    }
}
