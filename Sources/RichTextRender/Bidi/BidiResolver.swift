/// The Unicode Bidirectional Algorithm (UAX #9): gives each unit of a paragraph its level. Odd levels run right to left.
///
/// A unit is a scalar, or a run of scalars that must all get the same level. The time is linear in their number.
/// The arrays are kept from one paragraph to the next, so that most need no allocation.
struct BidiResolver {
    struct Bracket {
        /// A number that the two brackets of a pair share.
        let pair: UInt32
        let opens: Bool
    }

    struct Unit {
        let original: BidiClass
        /// The class as the rules have changed it so far.
        var kind: BidiClass
        /// The level by the explicit rules alone, and the final one.
        var embedding: UInt8 = 0
        var level: UInt8 = 0
        var isInSequence: Bool = false
        /// For the start of an isolate, the index of its end.
        var partner: Int32?
        let bracket: Bracket?
    }

    /// An entry of the directional status stack.
    private struct Status {
        let level: UInt8
        var override: BidiClass?
        var isIsolate: Bool = false
    }

    private static let deepestLevel: UInt8 = 125

    private(set) var units: [Unit] = []
    private var present: BidiClassSet = BidiClassSet()
    private var sequence: IsolatingRunSequence = IsolatingRunSequence()

    mutating func removeAll() {
        units.removeAll(keepingCapacity: true)
        present = BidiClassSet()
    }

    @inline(__always)
    mutating func append(_ kind: BidiClass, bracket: Bracket? = nil) {
        units.append(Unit(original: kind, kind: kind, bracket: bracket))
        present = present.adding(kind)
    }

    /// Resolves the levels, and returns the paragraph's own. With no direction, its first strong letter decides.
    @discardableResult
    mutating func resolve(_ direction: TextDirection?) -> UInt8 {
        let isExplicit = present.overlaps(.explicit)
        let firstStrong = isExplicit || direction == nil ? matchIsolates() : nil
        let base: UInt8 = (direction ?? firstStrong) == .rightToLeft ? 1 : 0
        for index in units.indices {
            units[index].embedding = base
            units[index].level = base
        }
        let raisesLevels = present.contains(.l) || present.contains(.en) || present.contains(.an)
        guard base == 0 || isExplicit || raisesLevels else { return base }

        if isExplicit { applyExplicitLevels(base: base) }
        for index in units.indices where !units[index].isInSequence && !units[index].original.isRemoved {
            resolveSequence(from: index, base: base)
        }
        resetWhiteSpace(to: base)
        return base
    }

    // MARK: Explicit levels

    /// Pairs the isolates (BD9), and turns each FSI into LRI or RLI (X5c). Returns the first strong direction (P2).
    private mutating func matchIsolates() -> TextDirection? {
        var open: [Int] = []
        var first: TextDirection?
        for index in units.indices {
            let kind = units[index].original
            if kind.opensIsolate {
                open.append(index)
            } else if kind == .pdi, let start = open.popLast() {
                units[start].partner = Int32(clamping: index)
            } else if let direction = kind.direction {
                guard let innermost = open.last else {
                    first = first ?? direction
                    continue
                }
                if units[innermost].kind == .fsi {
                    units[innermost].kind = direction == .rightToLeft ? .rli : .lri
                }
            }
        }
        return first
    }

    /// Rules X1 to X8.
    private mutating func applyExplicitLevels(base: UInt8) {
        var current = Status(level: base)
        var outer: [Status] = []
        var overflowedIsolates = 0
        var overflowedEmbeddings = 0
        var validIsolates = 0

        func push(_ kind: BidiClass) -> Bool {
            let isRightToLeft = kind == .rle || kind == .rlo || kind == .rli
            let level = isRightToLeft ? (current.level + 1) | 1 : (current.level + 2) & ~1
            guard level <= Self.deepestLevel, overflowedIsolates == 0, overflowedEmbeddings == 0 else {
                return false
            }
            outer.append(current)
            current = Status(level: level, isIsolate: kind.opensIsolate)
            if kind == .rlo || kind == .lro { current.override = isRightToLeft ? .r : .l }
            return true
        }
        func assign(_ unit: inout Unit) {
            unit.embedding = current.level
            unit.kind = current.override ?? unit.kind
        }

        for index in units.indices {
            let kind = units[index].kind
            switch kind {
            case .lre, .lro, .rle, .rlo:
                if !push(kind), overflowedIsolates == 0 { overflowedEmbeddings += 1 }
            case .lri, .rli, .fsi:
                assign(&units[index])
                if push(kind) { validIsolates += 1 } else { overflowedIsolates += 1 }
            case .pdi:
                if overflowedIsolates > 0 {
                    overflowedIsolates -= 1
                } else if validIsolates > 0 {
                    overflowedEmbeddings = 0
                    while !current.isIsolate { current = outer.removeLast() }
                    current = outer.removeLast()
                    validIsolates -= 1
                }
                assign(&units[index])
            case .pdf where overflowedIsolates > 0: break
            case .pdf where overflowedEmbeddings > 0: overflowedEmbeddings -= 1
            case .pdf: if !current.isIsolate, let previous = outer.popLast() { current = previous }
            case .b, .bn: break
            default: assign(&units[index])
            }
        }
    }

    // MARK: Implicit levels

    /// Collects the isolating run sequence that starts at `first` (X10), and resolves it.
    private mutating func resolveSequence(from first: Int, base: UInt8) {
        let level = units[first].embedding
        sequence.removeAll()
        var last = first
        var levelAfter = base
        while true {
            units[last].isInSequence = true
            sequence.append(units[last], at: last)
            var next = last + 1
            while next < units.count, units[next].original.isRemoved { next += 1 }
            if next < units.count, units[next].embedding == level {
                last = next
            } else if let end = units[last].partner {
                last = Int(end)
            } else {
                if next < units.count, !units[last].original.opensIsolate { levelAfter = units[next].embedding }
                break
            }
        }
        let levelBefore = units[..<first].last { !$0.original.isRemoved }?.embedding ?? base
        sequence.resolve(level: level, before: max(level, levelBefore), after: max(level, levelAfter))
        for member in sequence.members { units[member.index].level = member.level(in: level) }
    }

    /// Rule L1. A unit that rule X9 took out gets the level of the one before it.
    private mutating func resetWhiteSpace(to base: UInt8) {
        if present.overlaps(.removed) {
            for index in units.indices where units[index].original.isRemoved {
                units[index].level = index > 0 ? units[index - 1].level : base
            }
        }
        var isTrailing = true
        for index in units.indices.reversed() {
            let kind = units[index].original
            if kind == .b || kind == .s {
                isTrailing = true
            } else if kind != .ws, kind != .bn, !BidiClassSet.explicit.contains(kind) {
                isTrailing = false
            }
            if isTrailing { units[index].level = base }
        }
    }
}

extension Array {
    /// Puts the parts of one line from logical into visual order, by their levels (rule L2).
    @inline(__always)
    mutating func reorder(by levelOf: (Element) -> UInt8) {
        guard count > 1 else { return }
        var level = UInt8.min
        var lowest = UInt8.max
        for part in self {
            level = Swift.max(level, levelOf(part))
            lowest = Swift.min(lowest, levelOf(part))
        }
        while level > lowest {
            var start = 0
            while start < count {
                var end = start
                while end < count, levelOf(self[end]) >= level { end += 1 }
                for offset in 0..<(end - start) / 2 { swapAt(start + offset, end - 1 - offset) }
                start = end + 1
            }
            level -= 1
        }
        // Each level from here down reverses the whole line.
        if lowest % 2 == 1 { reverse() }
    }
}
