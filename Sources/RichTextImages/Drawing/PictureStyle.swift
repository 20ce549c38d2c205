/// A way to draw pixels in a terminal.
public enum PictureProtocol: String, Sendable, CaseIterable {
    case kitty, iterm, sixel, blocks

    /// What the environment says that the terminal knows. Under tmux its hints may be stale.
    package static func detect(environment: (String) -> String?, attributes: () -> [Int]) -> PictureProtocol {
        let term = environment("TERM") ?? ""
        guard environment("TMUX") == nil, !term.hasPrefix("screen"), !term.hasPrefix("tmux") else {
            return .blocks
        }
        if term == "xterm-kitty" || term == "xterm-ghostty" { return .kitty }
        if ["iTerm.app", "WezTerm"].contains(environment("TERM_PROGRAM"))
            || environment("LC_TERMINAL") == "iTerm2"
        {
            return .iterm
        }
        return term.hasPrefix("foot") || attributes().dropFirst().contains(4) ? .sixel : .blocks
    }
}

/// How pictures are drawn, and how large they may be.
public struct PictureStyle: Sendable, Hashable {
    /// How the pixels reach the terminal.
    public var method: PictureProtocol
    /// The size of one cell in pixels.
    public var cell: SIMD2<Int> = SIMD2(10, 20)
    /// The most rows that one picture takes.
    public var maximumRows: Int = 24

    /// Creates a style. Only `blocks` works in every terminal.
    public init(_ method: PictureProtocol) { self.method = method }
}
