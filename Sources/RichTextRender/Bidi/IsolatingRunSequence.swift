/// The units of one embedding level that see each other as neighbours, and the implicit rules of UAX #9 for them.
struct IsolatingRunSequence {
    struct Member {
        /// The unit's place in its paragraph.
        let index: Int
        var kind: BidiClass
        let wasMark: Bool
        let bracket: BidiResolver.Bracket?
        /// For an opening bracket, the place in the sequence of the one that closes it.
        var closer: Int?

        /// The side that the member counts for once the weak rules are done. Numbers count as right-to-left.
        var side: BidiClass? {
            switch kind {
            case .l: .l
            case .r, .en, .an: .r
            default: nil
            }
        }

        /// Rules I1 and I2.
        func level(in embedding: UInt8) -> UInt8 {
            guard embedding % 2 == 0 else { return kind == .r ? embedding : embedding + 1 }
            return kind == .l ? embedding : kind == .r ? embedding + 1 : embedding + 2
        }
    }

    /// The standard's limit on open brackets. It also keeps the time linear.
    private static let deepestBracket: Int = 63

    private(set) var members: [Member] = []
    private var present: BidiClassSet = BidiClassSet()
    private var hasBrackets: Bool = false
    private var openBrackets: [Int] = []

    mutating func removeAll() {
        members.removeAll(keepingCapacity: true)
        present = BidiClassSet()
        hasBrackets = false
    }

    @inline(__always)
    mutating func append(_ unit: BidiResolver.Unit, at index: Int) {
        members.append(
            Member(index: index, kind: unit.kind, wasMark: unit.original == .nsm, bracket: unit.bracket))
        present = present.adding(unit.kind)
        if unit.bracket != nil { hasBrackets = true }
    }

    /// Resolves each member to L, R, EN or AN. `before` and `after` are the levels at the sequence's two ends.
    mutating func resolve(level: UInt8, before: UInt8, after: UInt8) {
        func side(of level: UInt8) -> BidiClass { level % 2 == 0 ? .l : .r }
        let start = side(of: before)
        if present.contains(.nsm) || present.contains(.al) { resolveMarksAndArabic(start: start) }
        if present.overlaps(.numeric) {
            joinNumbers()
            resolveNumbers(start: start)
        }
        if hasBrackets {
            pairBrackets()
            resolveBrackets(embedding: side(of: level), start: start)
        }
        resolveNeutrals(embedding: side(of: level), start: start, end: side(of: after))
    }

    // MARK: Weak classes

    /// Rules W1 to W3.
    private mutating func resolveMarksAndArabic(start: BidiClass) {
        var previous = start
        var lastStrong = start
        for index in members.indices {
            var kind = members[index].kind
            if kind == .nsm { kind = previous.opensIsolate || previous == .pdi ? .on : previous }
            previous = kind
            if kind.direction != nil { lastStrong = kind }
            if kind == .en, lastStrong == .al { kind = .an }
            members[index].kind = kind == .al ? .r : kind
        }
    }

    /// Rules W4 and W5: a separator inside a number, and a currency or percent sign beside one, become part of it.
    private mutating func joinNumbers() {
        for index in members.indices.dropFirst().dropLast() {
            let kind = members[index].kind
            guard kind == .es || kind == .cs else { continue }
            let number = members[index - 1].kind
            let joins = number == .en || (number == .an && kind == .cs)
            if joins, members[index + 1].kind == number { members[index].kind = number }
        }
        guard present.contains(.et) else { return }
        var start = 0
        while start < members.count {
            var end = start
            while end < members.count, members[end].kind == .et { end += 1 }
            let touchesNumber =
                (start > 0 && members[start - 1].kind == .en)
                || (end < members.count && members[end].kind == .en)
            if touchesNumber { set(start..<end, to: .en) }
            start = end + 1
        }
    }

    /// Rules W6 and W7.
    private mutating func resolveNumbers(start: BidiClass) {
        var lastStrong = start
        for index in members.indices {
            switch members[index].kind {
            case .l, .r: lastStrong = members[index].kind
            case .es, .et, .cs: members[index].kind = .on
            case .en where lastStrong == .l: members[index].kind = .l
            default: break
            }
        }
    }

    // MARK: Brackets and other neutrals

    /// Definition BD16.
    private mutating func pairBrackets() {
        openBrackets.removeAll(keepingCapacity: true)
        for index in members.indices where members[index].kind == .on {
            guard let bracket = members[index].bracket else { continue }
            if bracket.opens {
                guard openBrackets.count < Self.deepestBracket else { return }
                openBrackets.append(index)
            } else if let depth = openBrackets.lastIndex(where: { members[$0].bracket?.pair == bracket.pair }) {
                members[openBrackets[depth]].closer = index
                openBrackets.removeLast(openBrackets.count - depth)
            }
        }
    }

    /// Rule N0: a pair of brackets takes the side of what it holds.
    private mutating func resolveBrackets(embedding: BidiClass, start: BidiClass) {
        var sideBefore = start
        for opener in members.indices {
            if let closer = members[opener].closer,
                let side = side(ofBracketed: opener + 1..<closer, embedding: embedding, sideBefore: sideBefore)
            {
                setBracket(at: opener, to: side)
                setBracket(at: closer, to: side)
            }
            sideBefore = members[opener].side ?? sideBefore
        }
    }

    private func side(ofBracketed inside: Range<Int>, embedding: BidiClass, sideBefore: BidiClass) -> BidiClass?
    {
        var hasOpposite = false
        for index in inside {
            guard let side = members[index].side else { continue }
            if side == embedding { return embedding }
            hasOpposite = true
        }
        return hasOpposite ? sideBefore : nil
    }

    /// Marks on a bracket go with it.
    private mutating func setBracket(at index: Int, to side: BidiClass) {
        var end = index + 1
        while end < members.count, members[end].wasMark { end += 1 }
        set(index..<end, to: side)
    }

    /// Rules N1 and N2.
    private mutating func resolveNeutrals(embedding: BidiClass, start: BidiClass, end: BidiClass) {
        var sideBefore = start
        var firstNeutral = 0
        for index in members.indices {
            guard let side = members[index].side else { continue }
            set(firstNeutral..<index, to: side == sideBefore ? side : embedding)
            sideBefore = side
            firstNeutral = index + 1
        }
        set(firstNeutral..<members.count, to: end == sideBefore ? end : embedding)
    }

    @inline(__always)
    private mutating func set(_ range: Range<Int>, to kind: BidiClass) {
        for index in range { members[index].kind = kind }
    }
}
