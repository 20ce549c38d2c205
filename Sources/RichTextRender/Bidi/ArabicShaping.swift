import RichTextModel

/// Joins Arabic letters for a terminal that draws each cell by itself, by way of Unicode's presentation forms.
enum ArabicShaping {
    /// The letters that the table of forms covers.
    private static let letters: Range<UInt32> = 0x620..<0x6D4
    private static let lam: UInt32 = 0x644
    /// The alefs that make a ligature with a lam before them, in the order of those ligatures.
    private static let alefs: [UInt32] = [0x622, 0x623, 0x625, 0x627]
    /// Each ligature has an isolated form, and after it a final one.
    private static let firstLigature: UInt32 = 0xFEF5
    /// How many marks between two letters are looked past. No real text has as many.
    private static let mostMarks: Int = 32

    private static var forms: PackedTable { PackedTable(GeneratedBidiTables.arabicForms, digits: 3) }

    /// The form that the letter at `range` takes between its neighbours. Any other scalar has none.
    static func form(of letter: UInt32, at range: Range<Int>, in text: ByteView) -> UInt32? {
        guard letters.contains(letter) else { return nil }
        let type = BidiProperties(letter).joiningType
        let joinsPrevious = type.joinsPrevious && joiningType(before: range.lowerBound, in: text).joinsNext
        let joinsNext = type.joinsNext && joiningType(from: range.upperBound, in: text).joinsPrevious
        // The table has the isolated, the final, the initial and the medial form, in that order.
        let index = Int(letter - letters.lowerBound) * 4 + (joinsPrevious ? 1 : 0) + (joinsNext ? 2 : 0)
        return forms[index] == 0 ? letter : UInt32(forms[index])
    }

    /// The one glyph for a lam at `start` and the alef that follows it, if the two letters are those.
    static func ligature(of first: UInt32, _ second: UInt32, at start: Int, in text: ByteView) -> UInt32? {
        guard first == lam, let index = alefs.firstIndex(of: second) else { return nil }
        return firstLigature + UInt32(index * 2) + (joiningType(before: start, in: text).joinsNext ? 1 : 0)
    }

    /// The letters that a presentation form stands for, or nil for any other scalar.
    static func letters(of form: UInt32) -> [UInt32]? { form < 0xFB50 ? nil : lettersByForm[form] }

    private static let lettersByForm: [UInt32: [UInt32]] = {
        var table: [UInt32: [UInt32]] = [:]
        for index in 0..<forms.count where forms[index] != 0 {
            table[UInt32(forms[index])] = [letters.lowerBound + UInt32(index / 4)]
        }
        for index in 0..<alefs.count * 2 { table[firstLigature + UInt32(index)] = [lam, alefs[index / 2]] }
        return table
    }()

    private static func joiningType(before end: Int, in text: ByteView) -> JoiningType {
        var index = end
        for _ in 0..<mostMarks where index > 0 {
            index = text.scalarStart(before: index)
            let type = BidiProperties(text.scalar(at: index).value).joiningType
            if type != .transparent { return type }
        }
        return .nonJoining
    }

    private static func joiningType(from start: Int, in text: ByteView) -> JoiningType {
        var index = start
        for _ in 0..<mostMarks where index < text.count {
            let (scalar, length) = text.scalar(at: index)
            let type = BidiProperties(scalar).joiningType
            if type != .transparent { return type }
            index += length
        }
        return .nonJoining
    }
}
