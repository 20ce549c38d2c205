import RichTextModel

/// An embedding or an isolate that starts or ends at a place in a text. It is kept beside the text, and not in it.
struct DirectionControl: Hashable {
    var offset: Int
    let kind: BidiClass
}

/// The levels of one paragraph of UTF-8.
struct BidiParagraph {
    /// Bytes of one level. A run of no bytes stands for a control, which keeps its two neighbours apart.
    struct Run: Equatable {
        var end: Int
        let level: UInt8
    }

    private(set) var runs: [Run] = []
    private(set) var baseLevel: UInt8 = 0
    private var islands: LeftToRightIslands = LeftToRightIslands()
    private var resolver: BidiResolver = BidiResolver()
    /// Where each of the resolver's units ends.
    private var ends: [Int] = []

    /// Resolves `text` from `start` to its end. With no direction, its first strong letter decides.
    mutating func resolve(
        _ text: ByteView, from start: Int, controls: ArraySlice<DirectionControl> = [],
        direction: TextDirection?
    ) {
        if direction == .rightToLeft, islands.find(in: text, from: start, controls: controls) {
            baseLevel = 1
            swap(&runs, &islands.runs)
        } else {
            resolveInFull(text, from: start, controls: controls, direction: direction)
        }
    }

    /// Resolves the paragraph by all the rules, without trying `LeftToRightIslands` first.
    mutating func resolveInFull(
        _ text: ByteView, from start: Int, controls: ArraySlice<DirectionControl> = [],
        direction: TextDirection?
    ) {
        resolver.removeAll()
        ends.removeAll(keepingCapacity: true)
        var index = start
        for control in controls {
            let offset = min(max(control.offset, index), text.count)
            appendUnits(of: text[0..<offset], from: index)
            resolver.append(control.kind)
            ends.append(offset)
            index = offset
        }
        appendUnits(of: text, from: index)
        baseLevel = resolver.resolve(direction)

        runs.removeAll(keepingCapacity: true)
        for index in ends.indices {
            let level = resolver.units[index].level
            if runs.last?.level == level {
                runs[runs.count - 1].end = ends[index]
            } else {
                runs.append(Run(end: ends[index], level: level))
            }
        }
    }

    /// Words of one script, with the spaces and stops between them, always get one level. So they are one unit.
    private mutating func appendUnits(of text: ByteView, from start: Int) {
        var index = start
        while index < text.count {
            if text.hasHebrewLetter(at: index) {
                index = text.endOfWords(from: index) { $0.isHebrewLetterByte }
                resolver.append(.r)
            } else if text[index].isLetter {
                index = text.endOfWords(from: index) { $0.within("a", "z") || $0.within("A", "Z") }
                resolver.append(.l)
            } else if text[index].isDigit {
                while text[index].isDigit { index += 1 }
                resolver.append(.en)
            } else {
                index = appendUnit(of: text, at: index)
            }
            ends.append(index)
        }
    }

    /// Appends any scalar, with the words that follow if it is a letter. Returns where that ends.
    private mutating func appendUnit(of text: ByteView, at start: Int) -> Int {
        let (scalar, length) = text.scalar(at: start)
        let properties = BidiProperties(scalar)
        let kind = properties.bidiClass
        var end = start + length
        resolver.append(kind, bracket: properties.bracket)
        while kind.direction != nil, end < text.count {
            let next = text[end] == " " ? end + 1 : end
            let (scalar, length) = text.scalar(at: next)
            let nextKind = BidiProperties(scalar).bidiClass
            guard nextKind == kind || (nextKind == .nsm && next == end) else { break }
            end = next + length
        }
        return end
    }
}

extension ByteView {
    /// The end of the last letter in a run of letters, spaces, commas and full stops.
    @inline(__always)
    fileprivate func endOfWords(from start: Int, isLetter: (ByteChunk) -> ByteChunk.Matches) -> Int {
        var end = find(from: start) { !(isLetter($0) || $0 == " " || $0 == "," || $0 == ".") }
        if self[end] & 0xC0 == 0x80 { end = scalarStart(before: end) }
        while self[end - 1] == " " || self[end - 1] == "," || self[end - 1] == "." { end -= 1 }
        return end
    }
}
