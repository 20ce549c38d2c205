import RichTextRender

/// Draws two pixels in each cell. It is plain styled text, so it works in tmux and in `less -R`.
enum HalfBlocks {
    static func lines(of bitmap: Bitmap) -> [TerminalLine] {
        func color(_ x: Int, _ y: Int) -> TerminalColor? {
            let pixel = bitmap[x, y]
            return pixel.w < 128 ? nil : .rgb(pixel.x, pixel.y, pixel.z)
        }
        return (0..<bitmap.height / 2).map { row in
            TerminalLine(
                (0..<bitmap.width).map { x in
                    switch (color(x, row * 2), color(x, row * 2 + 1)) {
                    case (nil, nil): TerminalLine.Span(" ", role: .picture)
                    case (nil, let lower):
                        TerminalLine.Span("▄", style: TerminalStyle(foreground: lower), role: .picture)
                    case (let upper, let lower):
                        TerminalLine.Span(
                            "▀", style: TerminalStyle(foreground: upper, background: lower), role: .picture)
                    }
                })
        }
    }
}
