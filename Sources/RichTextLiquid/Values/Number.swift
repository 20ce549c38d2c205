import RichTextModel

/// A number with Liquid's arithmetic: whole numbers stay whole, and fractions are decimal, so 0.1 + 0.2 is 0.3.
enum Number: Comparable {
    case integer(Int)
    case fraction(Double)

    /// Nil for a value that is no number, even a string of digits.
    init?(exactly value: Value) {
        switch value {
        case .integer(let number): self = .integer(number)
        case .number(let number): self = .fraction(number)
        default: return nil
        }
    }

    /// Any value as a number. What can't be read as one is 0.
    init(_ value: Value) { self = Number(exactly: value) ?? Number(reading: value.isString ? value.text : "") }

    /// The number that a string starts with, or 0.
    init(reading text: String) {
        let text = text.trimmed
        let sign = text.utf8.prefix(1).prefix { $0 == "-" || $0 == "+" }
        let digits = text.utf8.dropFirst(sign.count).prefix(while: \.isDigit)
        let rest = text.utf8.dropFirst(sign.count + digits.count)
        let isDecimal =
            !digits.isEmpty && rest.count > 1 && rest.first == UInt8(ascii: ".")
            && rest.dropFirst().allSatisfy(\.isDigit)
        let whole = String(decoding: text.utf8.prefix(sign.count + digits.count), as: UTF8.self)
        if isDecimal {
            self = .fraction(Double(text) ?? 0)
        } else {
            self = Int(whole).map(Number.integer) ?? Double(whole).map(Number.fraction) ?? .integer(0)
        }
    }

    var value: Value {
        switch self {
        case .integer(let number): .integer(number)
        case .fraction(let number): .number(number)
        }
    }

    var double: Double {
        switch self {
        case .integer(let number): Double(number)
        case .fraction(let number): number
        }
    }

    /// The whole part, within bounds that indices and ranges can be added in.
    var index: Int {
        let bound = Int.max >> 8
        if case .integer(let number) = self { return min(max(number, -bound), bound) }
        return double.isNaN ? 0 : Int(min(max(double, Double(-bound)), Double(bound)))
    }

    static func == (one: Number, two: Number) -> Bool {
        if case .integer(let one) = one, case .integer(let two) = two { return one == two }
        return one.double == two.double
    }

    static func < (one: Number, two: Number) -> Bool {
        if case .integer(let one) = one, case .integer(let two) = two { return one < two }
        return one.double < two.double
    }

    func adding(_ other: Number) -> Number {
        combined(with: other, whole: { $0.addingReportingOverflow($1) }, scaled: { ($0 + $1) / $2 })
    }

    func subtracting(_ other: Number) -> Number {
        combined(with: other, whole: { $0.subtractingReportingOverflow($1) }, scaled: { ($0 - $1) / $2 })
    }

    func multiplied(by other: Number) -> Number {
        combined(
            with: other, whole: { $0.multipliedReportingOverflow(by: $1) }, scaled: { $0 * $1 / ($2 * $2) })
    }

    /// Whole numbers are rounded down. `other` must not be zero.
    func divided(by other: Number) -> Number {
        combined(with: other) { one, two in
            let (quotient, overflow) = one.dividedReportingOverflow(by: two)
            let roundsDown = !overflow && one % two != 0 && (one < 0) != (two < 0)
            return (roundsDown ? quotient - 1 : quotient, overflow)
        } scaled: { one, two, _ in
            one / two
        }
    }

    /// The remainder has the sign of `other`, which must not be zero.
    func modulo(_ other: Number) -> Number {
        combined(with: other) { one, two in
            let remainder = one.remainderReportingOverflow(dividingBy: two).partialValue
            return (remainder != 0 && (remainder < 0) != (two < 0) ? remainder + two : remainder, false)
        } scaled: { one, two, scale in
            (one - two * (one / two).rounded(.down)) / scale
        }
    }

    /// A whole number, where one can hold the result.
    func rounded(_ rule: FloatingPointRoundingRule) -> Number {
        guard case .fraction(let number) = self else { return self }
        return Int(exactly: number.rounded(rule)).map(Number.integer) ?? self
    }

    func rounded(places: Int) -> Number {
        guard places < decimalPlaces ?? 17 else { return places > 0 ? self : rounded(.down) }
        // Scaled to a whole number first, 2.675 is exactly half way, which as a binary fraction it is not.
        let shifted =
            decimalPlaces.map { (double * Self.scale($0)).rounded() / Self.scale($0 - places) }
            ?? double * Self.scale(places)
        guard places > 0 else { return Number.fraction(shifted.rounded() * Self.scale(-places)).rounded(.down) }
        return .fraction(shifted.rounded() / Self.scale(places))
    }

    /// The digits after the point, or nil where they are too many to calculate with exactly.
    private var decimalPlaces: Int? {
        guard case .fraction(let number) = self else { return 0 }
        return (0...9).first { (number * Self.scale($0)).rounded() / Self.scale($0) == number }
    }

    private static func scale(_ places: Int) -> Double {
        let power = (0..<min(abs(places), 300)).reduce(1.0) { product, _ in product * 10 }
        return places < 0 ? 1 / power : power
    }

    /// `scaled` gets both numbers multiplied by a power of ten that makes them whole, and that power.
    private func combined(
        with other: Number, whole: (Int, Int) -> (Int, Bool), scaled: (Double, Double, Double) -> Double
    ) -> Number {
        if case .integer(let one) = self, case .integer(let two) = other,
            case (let result, false) = whole(one, two)
        {
            return .integer(result)
        }
        guard let own = decimalPlaces, let others = other.decimalPlaces else {
            return .fraction(scaled(double, other.double, 1))
        }
        let scale = Self.scale(max(own, others))
        return .fraction(scaled((double * scale).rounded(), (other.double * scale).rounded(), scale))
    }
}
