import RichTextModel

/// The rules of UAX #14 for Unicode 15.0, with its recommended rule for numbers.
///
/// They answer for one position by looking back from it. A line filler therefore asks only near the end of
/// each line, and never classifies the rest.
struct LineBreakRules {
    /// A scalar with the marks that follow it, which rule LB9 treats as one.
    private struct Unit {
        let start: Int
        let kind: BreakClass
        let properties: ScalarProperties
    }

    /// The text from the start of the line on. Nothing before that matters.
    let text: ByteView

    /// Whether a line may end before the scalar at `index`.
    func allowsBreak(at index: Int) -> Bool {
        guard let before = unit(before: index) else { return false }
        let (value, length) = text.scalar(at: index)
        let next = ScalarProperties(value)
        var after = next.breakClass
        if before.kind == .bk { return !text.has("\r\n", at: index - 1) }  // LB4, LB5
        if after == .bk || after == .sp || after == .zw { return false }  // LB6, LB7

        var spaceStart = index
        while text[spaceStart - 1] == " " { spaceStart -= 1 }
        let beforeSpaces = spaceStart == index ? before.kind : unit(before: spaceStart)?.kind
        if beforeSpaces == .zw { return true }  // LB8
        if text.has("\u{200D}", at: index - 3) { return false }  // LB8a
        if after == .cm || after == .zwj {  // LB9, LB10
            guard before.kind == .sp else { return false }
            after = .al
        }

        switch (before.kind, after) {
        case (_, .wj), (.wj, _), (.gl, _): return false  // LB11, LB12
        case (_, .gl) where ![.sp, .ba, .hy].contains(before.kind): return false  // LB12a
        case (_, .cl), (_, .cp), (_, .ex), (_, .is), (_, .sy): return false  // LB13
        default: break
        }
        switch (beforeSpaces, after) {
        case (.op, _), (.qu, .op), (.cl, .ns), (.cp, .ns), (.b2, .b2): return false  // LB14 to LB17
        default: break
        }
        return before.kind == .sp || !joins(before, after, next, nextEnd: index + length)  // LB18
    }

    /// Rules LB19 to LB30b, for two units with no space between them.
    private func joins(_ before: Unit, _ after: BreakClass, _ next: ScalarProperties, nextEnd: Int) -> Bool {
        func isLetter(_ kind: BreakClass) -> Bool { kind == .al || kind == .hl }
        func isAffix(_ kind: BreakClass) -> Bool { kind == .pr || kind == .po }
        func isIdeograph(_ kind: BreakClass) -> Bool { kind == .id || kind == .eb || kind == .em }
        func isHangul(_ kind: BreakClass) -> Bool {
            (BreakClass.h2.rawValue...BreakClass.jt.rawValue).contains(kind.rawValue)
        }

        let kind = before.kind
        switch (kind, after) {
        case (.qu, _), (_, .qu): return true  // LB19
        case (.cb, _), (_, .cb): return false  // LB20
        case (_, .ba), (_, .hy), (_, .ns), (.bb, _), (.sy, .hl), (_, .in): return true  // LB21, LB21b, LB22
        case (.hy, .nu), (.pr, .nu), (.po, .nu), (.nu, .nu): return true  // LB25
        case (.hy, _), (.ba, _): return unit(before: before.start)?.kind == .hl  // LB21a
        case (.pr, .op), (.po, .op): return kindOfUnit(at: nextEnd) == .nu  // LB25
        case (.sy, .nu), (.is, .nu): return endsNumber(before)
        case (.nu, _) where isAffix(after), (.sy, _) where isAffix(after), (.is, _) where isAffix(after):
            return endsNumber(before)
        case (.cl, _) where isAffix(after), (.cp, _) where isAffix(after):
            return endsNumber(unit(before: before.start))
        case (.jl, .jl), (.jl, .jv), (.jl, .h2), (.jl, .h3), (.jv, .jv), (.jv, .jt), (.h2, .jv), (.h2, .jt),
            (.jt, .jt), (.h3, .jt):
            return true  // LB26
        case (.ri, .ri): return opensFlag(before)  // LB30a
        case (_, .em) where kind == .eb || before.properties.isUnassignedPictograph: return true  // LB30b
        case (_, .op): return (isLetter(kind) || kind == .nu) && !next.isEastAsian  // LB30
        case (.cp, _): return (isLetter(after) || after == .nu) && !before.properties.isEastAsian
        case (.pr, _) where isIdeograph(after) || isHangul(after),
            (_, .po) where isIdeograph(kind) || isHangul(kind):
            return true  // LB23a, LB27
        default:  // LB23, LB24, LB28, LB29
            return isLetter(kind)
                ? isLetter(after) || after == .nu || isAffix(after)
                : isLetter(after) && (kind == .nu || kind == .is || isAffix(kind))
        }
    }

    private func endsNumber(_ last: Unit?) -> Bool {
        var current = last
        while let unit = current, unit.kind == .sy || unit.kind == .is {
            current = self.unit(before: unit.start)
        }
        return current?.kind == .nu
    }

    private func opensFlag(_ last: Unit) -> Bool {
        var current = Optional(last)
        var count = 0
        while let unit = current, unit.kind == .ri {
            current = self.unit(before: unit.start)
            count = count + 1
        }
        return count % 2 == 1
    }

    /// The class of the first scalar from `index` on that is no mark.
    private func kindOfUnit(at index: Int) -> BreakClass? {
        var index = index
        while index < text.count {
            let (value, length) = text.scalar(at: index)
            let kind = ScalarProperties(value).breakClass
            if kind != .cm, kind != .zwj { return kind }
            index += length
        }
        return nil
    }

    private func unit(before end: Int) -> Unit? {
        var index = end
        var mark: Unit?
        while index > 0 {
            index = text.scalarStart(before: index)
            let properties = ScalarProperties(text.scalar(at: index).value)
            switch properties.breakClass {
            case .cm, .zwj: mark = Unit(start: index, kind: .al, properties: properties)
            case .bk, .sp, .zw:
                return mark ?? Unit(start: index, kind: properties.breakClass, properties: properties)
            case let kind: return Unit(start: index, kind: kind, properties: properties)
            }
        }
        return mark
    }
}
