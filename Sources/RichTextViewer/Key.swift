import RichTextModel

/// A key, or a turn of the mouse wheel.
package enum Key: Sendable, Equatable {
    case character(Character)
    case up, down, pageUp, pageDown, home, end, wheelUp, wheelDown
    case enter, tab, backTab, backspace, escape
}

/// Turns the bytes that a terminal sends into keys. A sequence may arrive in parts.
package struct KeyDecoder {
    private var pending: [UInt8] = []

    package init() {}

    /// Whether the bytes so far may be the start of a sequence.
    package var isWaiting: Bool { !pending.isEmpty }

    package mutating func keys(in bytes: [UInt8]) -> [Key] {
        pending += bytes
        var keys: [Key] = []
        while let (key, length) = next() {
            pending.removeFirst(length)
            if let key { keys.append(key) }
        }
        return keys
    }

    /// Ends the wait: an escape that nothing followed is the Escape key.
    package mutating func flush() -> [Key] { exchange(&pending, with: []) == [0x1B] ? [.escape] : [] }

    private func next() -> (key: Key?, length: Int)? {
        guard let first = pending.first else { return nil }
        switch first {
        case 0x1B: return sequence()
        case 0x0A, 0x0D: return (.enter, 1)
        case 0x09: return (.tab, 1)
        case 0x08, 0x7F: return (.backspace, 1)
        case 0x02: return (.pageUp, 1)
        case 0x06: return (.pageDown, 1)
        case 0x0E: return (.down, 1)
        case 0x10: return (.up, 1)
        case 0..<0x20: return (nil, 1)
        default:
            let length = min(max((~first).leadingZeroBitCount, 1), 4)
            return pending.count < length
                ? nil : (String(decoding: pending[..<length], as: UTF8.self).first.map(Key.character), length)
        }
    }

    private func sequence() -> (key: Key?, length: Int)? {
        guard pending.count > 1 else { return nil }
        guard pending[1] == "[" || pending[1] == "O" else { return (.escape, 1) }
        guard let last = pending.indices.dropFirst(2).first(where: { pending[$0] >= 0x40 }) else { return nil }
        let body = String(decoding: pending[2...last], as: UTF8.self)
        let key: Key? =
            switch body {
            case "A": .up
            case "B": .down
            case "5~": .pageUp
            case "6~": .pageDown
            case "H", "1~", "7~": .home
            case "F", "4~", "8~": .end
            case "Z": .backTab
            default: body.hasPrefix("<64;") ? .wheelUp : body.hasPrefix("<65;") ? .wheelDown : nil
            }
        return (key, last + 1)
    }
}
