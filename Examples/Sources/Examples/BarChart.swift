import RichTextModel
import RichTextRender

/// Bars that fill whatever width the terminal offers, and a table in every other format.
struct BarChart: TerminalView, Decodable, Hashable {
    struct Bar: Decodable, Hashable {
        let label: String
        let value: Int
    }

    let bars: [Bar]

    var body: some BlockView {
        RichTextView([.table(header: ["Label", "Value"], rows: bars.map { [.text($0.label), "\($0.value)"] })])
    }

    func lines(width: Int) -> [TerminalLine] {
        let labels = bars.map { TerminalLine([.init($0.label)]) }
        let start = (labels.map(\.width).max() ?? 0) + 1
        let largest = max(bars.map(\.value).max() ?? 1, 1)
        return zip(labels, bars).map { label, bar in
            let gap = String(repeating: " ", count: start - label.width)
            let blocks = String(repeating: "█", count: max((width - start) * bar.value / largest, 0))
            return TerminalLine(
                label.spans + [.init(gap), .init(blocks, style: TerminalStyle(foreground: .green))])
        }
    }
}

struct Charts: ViewProvider {
    func view(for entry: Resource, in context: ProviderContext) -> (any BlockView)? {
        entry.contentType == "chart" ? try? entry.decodeFields(as: BarChart.self) : nil
    }
}
