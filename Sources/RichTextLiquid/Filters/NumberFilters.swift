extension Filter {
    static let numbers: Table = [
        "abs": unary { $0 < .integer(0) ? Number.integer(0).subtracting($0) : $0 },
        "ceil": unary { $0.rounded(.up) },
        "floor": unary { $0.rounded(.down) },
        "round": Filter(0...1) { Number($0.input).rounded(places: Number($0[0]).index).value },
        "plus": binary { $0.adding($1) },
        "minus": binary { $0.subtracting($1) },
        "times": binary { $0.multiplied(by: $1) },
        "divided_by": binary { $0.divided(by: try divisor($1)) },
        "modulo": binary { $0.modulo(try divisor($1)) },
        "at_least": binary { $1 > $0 ? $1 : $0 },
        "at_most": binary { $1 < $0 ? $1 : $0 },
    ]

    private static func unary(_ operation: @escaping @Sendable (Number) -> Number) -> Filter {
        Filter { operation(Number($0.input)).value }
    }

    private static func binary(_ operation: @escaping @Sendable (Number, Number) throws -> Number) -> Filter {
        Filter(1...1) { try operation(Number($0.input), Number($0[0])).value }
    }

    private static func divisor(_ number: Number) throws -> Number {
        guard number != .integer(0) else { throw TemplateError("a number can't be divided by 0") }
        return number
    }
}
