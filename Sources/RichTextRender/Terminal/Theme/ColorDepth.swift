/// How many colours a terminal has.
public enum ColorDepth: Sendable, Hashable {
    /// No escape sequences at all. Marks become delimiters, and addresses become numbered notes.
    case plain
    /// The 16 colours of the user's scheme.
    case ansi16
    /// The palette of 256.
    case ansi256
    /// 24 bits.
    case trueColor
}

extension TerminalColor {
    private typealias Channels = SIMD3<Int>

    var paletteIndex: Int? { bits >> 24 == 1 ? Int(bits & 0xFF) : nil }
    var channels: SIMD3<Int> {
        paletteIndex.map(Self.channels)
            ?? Channels(Int(bits >> 16 & 0xFF), Int(bits >> 8 & 0xFF), Int(bits & 0xFF))
    }

    /// The nearest colour that a terminal of this depth has.
    func reduced(to depth: ColorDepth) -> TerminalColor {
        let color = channels
        func distance(_ index: Int) -> Int {
            ((color &- Self.channels(of: index)) &* (color &- Self.channels(of: index))).wrappedSum()
        }
        switch depth {
        case .ansi256 where paletteIndex == nil:
            func step(_ value: Int) -> Int { value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40 }
            let cube = 16 + 36 * step(color.x) + 6 * step(color.y) + step(color.z)
            let gray = 232 + min(max((color.wrappedSum() / 3 - 3) / 10, 0), 23)
            return .palette(UInt8(distance(gray) < distance(cube) ? gray : cube))
        case .ansi16 where paletteIndex ?? 16 >= 16:
            // By distance alone, every soft colour would turn grey. The hue matters more.
            let low = color.min()
            let high = color.max()
            guard high - low >= 40 else {
                return .palette(high < 64 ? 0 : high < 160 ? 8 : high < 232 ? 7 : 15)
            }
            func bit(_ value: Int) -> UInt8 { value * 2 > low + high ? 1 : 0 }
            return .palette(bit(color.x) | bit(color.y) << 1 | bit(color.z) << 2 | (high > 220 ? 8 : 0))
        default:
            return self
        }
    }

    private static func channels(of index: Int) -> Channels {
        guard index >= 16 else {
            return Channels(index & 1, index >> 1 & 1, index >> 2 & 1) &* (index < 8 ? 205 : 255)
        }
        guard index < 232 else { return Channels(repeating: 8 + (index - 232) * 10) }
        func level(_ step: Int) -> Int { step == 0 ? 0 : 55 + step * 40 }
        return Channels(level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6))
    }
}
