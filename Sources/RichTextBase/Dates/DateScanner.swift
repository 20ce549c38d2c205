/// Takes the day, the time and the zone off a written date. Whether they exist is for `Timestamp` to say.
struct DateScanner {
    private static let months: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
        "november", "december",
    ]
    private static let weekdays: [String] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]

    var rest: Substring.UTF8View

    /// `monthFirst` counts only for three numbers that end in the year, such as `03/05/2023`.
    mutating func day(monthFirst: Bool) -> (year: Int32, month: Int32, day: Int32)? {
        if let year = number(digits: 4...4) {
            guard let month = number(after: "-/."), let day = number(after: "-/.") else { return nil }
            return (year, month, day)
        }
        var ahead = self
        if let first = ahead.number(digits: 1...2), let second = ahead.number(after: "-/.") {
            self = ahead
            skip("-/.")
            return number(digits: 4...4).map { monthFirst ? ($0, first, second) : ($0, second, first) }
        }
        _ = name(among: Self.weekdays)
        skip(" ,.")
        let dayBefore = dayOfMonth()
        guard let month = name(among: Self.months) else { return nil }
        skip(" ,.-")
        guard let day = dayBefore ?? dayOfMonth() else { return nil }
        return number(digits: 4...4).map { ($0, month, day) }
    }

    mutating func time() -> (hour: Int32, minute: Int32, second: Int32?, fraction: String)? {
        let start = rest
        skip("Tt, ")
        guard var hour = number(digits: 1...2) else {
            rest = start
            return nil
        }
        let minute = number(after: ":") ?? 0
        let second = number(after: ":")
        let fraction = rest.starts(with: ".".utf8) ? rest.dropFirst().prefix(while: \.isDigit) : rest.prefix(0)
        if !fraction.isEmpty { rest = rest[fraction.endIndex...] }
        skip(" ")
        if hour <= 12, let half = name(among: ["am", "pm"]) { hour = hour % 12 + (half - 1) * 12 }
        return (hour, minute, second, String(decoding: fraction, as: UTF8.self))
    }

    /// The minutes ahead of UTC, or nil for a zone that is cut off.
    mutating func zone() -> Int? {
        skip(" ")
        _ = name(among: ["z", "utc", "gmt"])
        guard let sign = rest.first else { return 0 }
        guard let hours = number(after: "+-"), hours < 24 else { return nil }
        let minutes = number(after: ":") ?? number(digits: 2...2) ?? 0
        return Int(hours * 60 + minutes) * (sign == UInt8(ascii: "-") ? -1 : 1)
    }

    private mutating func dayOfMonth() -> Int32? {
        guard let day = number(digits: 1...2) else { return nil }
        _ = name(among: ["st", "nd", "rd", "th"])
        skip(" ,.-")
        return day
    }

    /// The place from 1 of the name that comes next, whole or cut to three letters or more.
    private mutating func name(among names: [String]) -> Int32? {
        let letters = rest.prefix(while: \.isLetter)
        guard !letters.isEmpty else { return nil }
        let word = String(decoding: letters, as: UTF8.self).lowercased()
        guard let index = names.firstIndex(where: { $0 == word || (word.count >= 3 && $0.hasPrefix(word)) })
        else { return nil }
        rest = rest[letters.endIndex...]
        return Int32(index + 1)
    }

    private mutating func number(digits counts: ClosedRange<Int>) -> Int32? {
        let digits = rest.prefix(counts.upperBound).prefix(while: \.isDigit)
        guard counts.contains(digits.count) else { return nil }
        rest = rest[digits.endIndex...]
        return digits.reduce(0) { $0 * 10 + Int32($1 & 0x0F) }
    }

    /// One or two digits after one of the separators. Nothing is taken where they don't follow.
    private mutating func number(after separators: String) -> Int32? {
        guard let next = rest.first, separators.utf8.contains(next) else { return nil }
        var ahead = DateScanner(rest: rest.dropFirst())
        guard let number = ahead.number(digits: 1...2) else { return nil }
        self = ahead
        return number
    }

    private mutating func skip(_ characters: String) { rest = rest.drop(while: characters.utf8.contains) }
}
