import RichTextModel
import RichTextRender

extension Viewer {
    /// One line for each row of the screen. None is wider than the screen or holds a control character.
    package var screen: [TerminalLine] {
        let lines =
            menu?.lines(height: height).map { ordered($0.clipped(to: size.columns)) } ?? viewport?.visibleLines
            ?? []
        let fitting = size.columns < 10 ? lines.map { $0.clipped(to: size.columns) } : lines
        return (fitting + repeatElement(TerminalLine(), count: height - lines.count) + [status]).suffix(
            max(size.rows, 1))
    }

    /// The escapes that must reach the terminal once before the page's pictures can show.
    var pictureData: [String] {
        viewport?.layout.lines.compactMap { $0.spans.first { $0.role == .escape }?.text } ?? []
    }

    /// A line of the viewer's own. Each span is ordered by itself, and the spaces at its edges stay where they are.
    private func ordered(_ line: TerminalLine) -> TerminalLine {
        guard usesVisualOrder else { return line }
        var line = line
        for (index, span) in line.spans.enumerated() {
            let text = span.text.unicodeScalars
            guard let first = text.firstIndex(where: { $0 != " " }),
                let last = text.lastIndex(where: { $0 != " " })
            else { continue }
            let words = String(text[first...last]).inVisualOrder
            line.spans[index].text = String(text[..<first]) + words + String(text[last...].dropFirst())
        }
        return line
    }

    private func destination(of address: String) -> String {
        if let index = document(at: address) { return "→ " + documents[index].title }
        return address.hasPrefix(TerminalPage.disclosureScheme) ? "Enter opens or closes this" : address
    }

    private var progress: String {
        guard menu == nil, let viewport else { return "" }
        return "\(min((viewport.top + height) * 100 / max(viewport.layout.lines.count, 1), 100))%  "
    }

    private var status: TerminalLine {
        if let prompt {
            let typed = String(prompt.suffix(max(size.columns / 2 - 1, 0)))
            let line = TerminalLine([.init("/"), .init(typed), .init(" ", style: TerminalStyle(.reverse))])
            return ordered(line.clipped(to: size.columns))
        }
        let focus = viewport?.focus.map { destination(of: $0.address) }
        let found = filter.flatMap {
            menu?.purpose == .documents ? "\(counted(menu?.items.count ?? 0, "document")) with \($0)" : nil
        }
        let left =
            message ?? found ?? menu?.title ?? focus ?? viewport.map { documents[$0.document].title } ?? ""

        let right = message == nil && size.columns >= 30 ? " \(progress)? help " : ""
        let start = ordered(TerminalLine([.init(" " + left)]).clipped(to: size.columns - right.count))
        let padding = String(repeating: " ", count: max(size.columns - start.width - right.count, 0))
        return TerminalLine([.init(start.text + padding + right, style: TerminalStyle(.reverse))])
    }
}

extension TerminalLine {
    /// The start of the line that fits, with stand-ins for control characters.
    fileprivate func clipped(to columns: Int) -> TerminalLine {
        var room = max(columns, 0)
        return TerminalLine(
            spans.filter { $0.role != .escape }.map { span in
                let text = DisplayWidth.prefix(of: ControlCharacters.neutralized(span.text), fitting: room)
                room -= DisplayWidth.of(text)
                return Span(text, style: span.style)
            })
    }
}
