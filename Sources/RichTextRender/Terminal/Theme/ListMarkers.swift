import RichTextModel

extension Theme {
    /// The marker for an item: a bullet or a number, in a form that varies with its depth.
    public func marker(for position: RenderEnvironment.ListPosition) -> String {
        let forms = position.isOrdered ? glyphs.numbering : glyphs.bullets
        let form = forms.unicodeScalars.dropFirst(position.depthOfKind % max(forms.unicodeScalars.count, 1))
            .first
        guard position.isOrdered else { return String(form ?? "-") }
        return position.label(
            in: position.numbering ?? form.flatMap { ListNode.Numbering(rawValue: String($0)) })
    }
}

extension RenderEnvironment.ListPosition {
    /// The item's number with its full stop, or a bullet that varies with the depth.
    package var marker: String { isOrdered ? label(in: numbering) : ["•", "◦", "▪"][depthOfKind % 3] }

    fileprivate func label(in form: ListNode.Numbering?) -> String {
        switch form {
        case .capitals where number > 0: return Self.letters(number) + "."
        case .letters where number > 0: return Self.letters(number).lowercased() + "."
        case .capitalRoman where (1..<4000).contains(number): return Self.roman(number) + "."
        case .roman where (1..<4000).contains(number): return Self.roman(number).lowercased() + "."
        default: return String(number) + "."
        }
    }

    /// A to Z, then AA, AB and so on.
    private static func letters(_ number: Int) -> String {
        (number > 26 ? letters((number - 1) / 26) : "") + String(Unicode.Scalar(UInt8(65 + (number - 1) % 26)))
    }

    private static func roman(_ number: Int) -> String {
        let numerals: KeyValuePairs<Int, String> = [
            1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX",
            5: "V", 4: "IV", 1: "I",
        ]
        guard let (value, numeral) = numerals.first(where: { $0.key <= number }) else { return "" }
        return numeral + roman(number - value)
    }
}
