import RichTextModel
import RichTextRender

/// A picture on a page. It takes the same rectangle of cells whichever protocol draws it.
struct Picture: TerminalView, Hashable {
    let bitmap: Bitmap
    /// Tells pictures apart without comparing their pixels.
    let identity: UInt64
    let style: PictureStyle

    var body: some BlockView { ViewGroup() }

    /// A column for every eight pixels, and no more than lets the rows fit.
    var naturalWidth: Int? {
        let wanted = max(bitmap.width / 8, min(bitmap.width, 16))
        let fitting = style.maximumRows * 2 * bitmap.width / bitmap.height
        return max(min(wanted, fitting, Kitty.maximumCells), 1)
    }

    func lines(width: Int) -> [TerminalLine] {
        let columns = min(width, naturalWidth ?? width)
        let rows = min(max((columns * bitmap.height + bitmap.width) / (bitmap.width * 2), 1), style.maximumRows)
        switch style.method {
        case .blocks: return HalfBlocks.lines(of: bitmap.scaled(width: columns, height: rows * 2))
        case .kitty:
            return Kitty.lines(
                png: fitted(columns, rows, enlarges: false).png, identity: identity, columns: columns,
                rows: rows)
        case .iterm:
            var scaled = fitted(columns, rows, enlarges: false)
            var png = scaled.png
            // iTerm2 drops a sequence of more than 1 MiB, and Base64 adds a third.
            while png.count > 750_000 {
                scaled = scaled.scaled(
                    width: max(scaled.width * 4 / 5, 1), height: max(scaled.height * 4 / 5, 1))
                png = scaled.png
            }
            let header = "File=inline=1;size=\(png.count);width=\(columns);height=\(rows)"
            return hole(columns, rows, filledBy: "\u{1B}]1337;\(header):\(png.base64)\u{7}")
        case .sixel: return hole(columns, rows, filledBy: Sixel.encode(fitted(columns, rows, enlarges: true)))
        }
    }

    private func fitted(_ columns: Int, _ rows: Int, enlarges: Bool) -> Bitmap {
        var width = min(columns * style.cell.x, rows * style.cell.y * bitmap.width / bitmap.height)
        if !enlarges { width = min(width, bitmap.width) }
        return bitmap.scaled(
            width: max(width, 1), height: min(max(width * bitmap.height / bitmap.width, 1), rows * style.cell.y)
        )
    }

    /// Blank rows, and then one more from which the cursor goes up, draws the picture and comes back.
    ///
    /// By then the rows have been printed with the text beside them, so that nothing overwrites the picture.
    private func hole(_ columns: Int, _ rows: Int, filledBy escape: String) -> [TerminalLine] {
        let blank = TerminalLine.Span(String(repeating: " ", count: columns), role: .picture)
        let drawing = TerminalLine.Span("\u{1B}7\u{1B}[\(rows)A\(escape)\u{1B}8", role: .escape)
        return Array(repeating: TerminalLine([blank]), count: rows) + [TerminalLine([drawing, blank])]
    }

    static func == (left: Picture, right: Picture) -> Bool {
        left.identity == right.identity && left.style == right.style
    }
    func hash(into hasher: inout Hasher) { hasher.combine(identity) }
}
