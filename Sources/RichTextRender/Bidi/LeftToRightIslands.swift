import RichTextModel

/// A shortcut for most Hebrew paragraphs, which finds their levels in one pass.
///
/// In a right-to-left paragraph without embeddings, everything has level 1 but for islands of level 2: numbers, runs
/// of left-to-right words, and code. Wherever more rules could matter, it gives up, and `BidiResolver` takes over.
struct LeftToRightIslands {
    var runs: [BidiParagraph.Run] = []

    /// The end of the last run.
    private var covered: Int = 0

    /// Finds the runs of `text` from `start` on, and returns whether it could.
    mutating func find(in text: ByteView, from start: Int, controls: ArraySlice<DirectionControl>) -> Bool {
        runs.removeAll(keepingCapacity: true)
        covered = start
        var index = start
        for opener in stride(from: controls.startIndex, to: controls.endIndex, by: 2) {
            guard let isolate = Self.leftToRightIsolate(at: opener, of: controls, in: text),
                isolate.lowerBound >= index,
                findIslands(in: text[0..<isolate.lowerBound], from: index, isLast: false)
            else { return false }
            // The controls at both ends have level 1, even where no text is between them and the next island.
            add(level: 1, upTo: isolate.lowerBound)
            add(level: 2, upTo: isolate.upperBound)
            add(level: 1, upTo: isolate.upperBound)
            index = isolate.upperBound
        }
        guard findIslands(in: text, from: index, isLast: true) else { return false }
        if covered < text.count { add(level: 1, upTo: text.count) }
        return true
    }

    /// The text between a control and the next, if those are an isolate of ASCII that runs from left to right.
    private static func leftToRightIsolate(
        at opener: Int, of controls: ArraySlice<DirectionControl>, in text: ByteView
    ) -> Range<Int>? {
        guard opener + 1 < controls.endIndex, controls[opener + 1].kind == .pdi,
            controls[opener].kind == .lri || controls[opener].kind == .fsi
        else { return nil }
        let start = controls[opener].offset
        let end = controls[opener + 1].offset
        guard start < end, end <= text.count, text[end - 1] != " " else { return nil }
        return text[0..<end].find(from: start) { !$0.within(" ", "~") } == end ? start..<end : nil
    }

    private mutating func findIslands(in text: ByteView, from start: Int, isLast: Bool) -> Bool {
        var index = start
        while true {
            index = text.find(from: index) { !($0.isHebrewLetterByte || $0.within(" ", "/")) }
            guard index < text.count else { return true }
            if text[index] & 0xC0 == 0x80 { index = text.scalarStart(before: index) }
            let (kind, length) = text.bidiClass(at: index)
            var island: Range<Int>?
            switch kind {
            case .r, .nsm, .es, .et, .cs, .ws, .on:
                index += length
                continue
            case .en: island = Self.number(at: index, in: text, notBefore: max(start, covered))
            case .l: island = Self.words(at: index, in: text, isLast: isLast)
            default: return false
            }
            guard let island else { return false }
            if island.lowerBound > covered { add(level: 1, upTo: island.lowerBound) }
            add(level: 2, upTo: island.upperBound)
            index = island.upperBound
        }
    }

    /// A number with its separators, and the currency and percent signs that touch it (rules W4 and W5).
    private static func number(at first: Int, in text: ByteView, notBefore earliest: Int) -> Range<Int>? {
        var start = first
        while start > earliest, text[start - 1] != " " {
            let previous = text.scalarStart(before: start)
            let kind = text.bidiClass(at: previous).kind
            if kind == .nsm { return nil }
            guard kind == .et else { break }
            start = previous
        }
        var end = first
        while end < text.count {
            let (kind, length) = text.bidiClass(at: end)
            let isSeparator = kind == .es || kind == .cs
            // Other digits than ASCII's, and marks on digits, are left to the full rules.
            if kind == .nsm || (kind == .en && length > 1) { return nil }
            let isBetweenDigits = text[end - 1].isDigit && text[end + length].isDigit
            guard kind == .en || kind == .et || (isSeparator && isBetweenDigits) else { break }
            end += length
        }
        return start..<end
    }

    /// From a left-to-right letter to the last letter or number before right-to-left text goes on (rules W7 and N1).
    private static func words(at start: Int, in text: ByteView, isLast: Bool) -> Range<Int>? {
        var end = start
        var index = start
        var hasPassedBracket = false
        var endsInNumber = false
        while index < text.count, !text.hasHebrewLetter(at: index) {
            let (kind, length) = text.bidiClass(at: index)
            switch kind {
            case .l, .en:
                // A bracket inside an island takes a side by its partner, wherever that is.
                if hasPassedBracket { return nil }
                end = index + length
                endsInNumber = kind == .en
            case .et where index == end && endsInNumber, .nsm where index == end: end = index + length
            case .es, .et, .cs, .ws: break
            case .on: if BidiProperties(text.scalar(at: index).value).bracket != nil { hasPassedBracket = true }
            case .r: return start..<end
            default: return nil
            }
            index += length
        }
        // The island might go on after the isolate that follows.
        return index < text.count || isLast ? start..<end : nil
    }

    private mutating func add(level: UInt8, upTo end: Int) {
        if runs.last?.level == level {
            runs[runs.count - 1].end = end
        } else {
            runs.append(BidiParagraph.Run(end: end, level: level))
        }
        covered = end
    }
}

extension ByteView {
    @inline(__always)
    fileprivate func bidiClass(at index: Int) -> (kind: BidiClass, length: Int) {
        if self[index].isLetter { return (.l, 1) }
        if self[index].isDigit { return (.en, 1) }
        if self[index] == " " { return (.ws, 1) }
        let (value, length) = scalar(at: index)
        return (BidiProperties(value).bidiClass, length)
    }
}
