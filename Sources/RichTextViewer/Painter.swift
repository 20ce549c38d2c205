import RichTextModel
import RichTextRender

/// Turns screens into bytes for a terminal, and sends only the rows that differ from the last screen.
package struct Painter {
    /// Switches to the alternate screen, hides the cursor, stops wrapping and asks for the mouse wheel.
    package static let entering: String = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1000h\u{1B}[?1006h"
    package static let leaving: String = "\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?7h\u{1B}[0m\u{1B}[?25h\u{1B}[?1049l"

    private let encoder: ANSIEncoder
    private let showsColors: Bool
    private var shown: [TerminalLine] = []
    private var sentPictures: Set<String> = []

    /// Without colours, attributes are still used: highlights and the status line depend on them.
    package init(colors: ColorDepth) {
        encoder = ANSIEncoder(colors: colors == .plain ? .ansi16 : colors, movesCursor: true)
        showsColors = colors != .plain
    }

    /// Makes the next screen be sent whole, after a resize or a suspension.
    package mutating func forget() {
        shown = []
        sentPictures = []
    }

    package mutating func paint(_ viewer: Viewer) -> ByteBuffer {
        var output = ByteBuffer()
        for data in viewer.pictureData where sentPictures.insert(data).inserted { output.append(data) }
        let screen = viewer.screen
        for (row, line) in screen.enumerated() where row >= shown.count || shown[row] != line {
            var spans = line.spans.filter { $0.role != .escape }
            for index in spans.indices where !showsColors {
                spans[index].style = TerminalStyle(spans[index].style.attributes)
            }
            output.append("\u{1B}[\(row + 1);1H\u{1B}[2K")
            encoder.write(TerminalLine(spans), to: &output)
        }
        shown = screen
        return output
    }
}
