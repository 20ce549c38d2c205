/// A date that exists in the calendar, with its time and zone.
package struct Timestamp: Sendable, Hashable {
    package let year: Int
    package let month: Int
    package let day: Int
    package let hour: Int
    package let minute: Int
    package let second: Int
    /// The minutes ahead of UTC. A date without a zone is taken as UTC.
    package let offset: Int
    /// The digits after the seconds, with their point.
    private let fraction: String

    /// Reads ISO 8601 as Contentful writes it, and as Jekyll does: with spaces, and a zone such as `+0100`.
    package init?(_ text: String) {
        var scanner = DateScanner(rest: text.utf8[...])
        guard let year = scanner.number(digits: 4), let month = scanner.number(after: "-"),
            let day = scanner.number(after: "-")
        else { return nil }
        self.year = year
        self.month = month
        self.day = day

        let hour = scanner.number(after: "Tt ")
        self.hour = hour ?? 0
        minute = hour == nil ? 0 : scanner.number(after: ":") ?? 0
        second = hour == nil ? 0 : scanner.number(after: ":") ?? 0
        fraction = scanner.fraction()
        guard let offset = scanner.zone(), scanner.rest.isEmpty else { return nil }
        self.offset = offset

        guard (1...12).contains(month), (1...Self.days(inMonth: month, of: year)).contains(day) else {
            return nil
        }
        guard self.hour < 24, minute < 60, second < 60, abs(offset) < 24 * 60 else { return nil }
    }

    /// The instant that is `seconds` after 1970 began, on a clock that is `offset` minutes ahead of UTC.
    package init(secondsSince1970 seconds: Int, offset: Int = 0) {
        let local = seconds + offset * 60
        let secondOfDay = (local % 86_400 + 86_400) % 86_400
        let days = (local - secondOfDay) / 86_400
        // The estimate is never too late, and at most a few years early.
        var year = 1970 + (days < 0 ? days / 365 - 1 : days / 366)
        while Self.daysSince1970(year: year + 1, month: 1, day: 1) <= days { year += 1 }
        let month = (1...12).last { Self.daysSince1970(year: year, month: $0, day: 1) <= days } ?? 1
        self.year = year
        self.month = month
        day = days - Self.daysSince1970(year: year, month: month, day: 1) + 1
        hour = secondOfDay / 3_600
        minute = secondOfDay / 60 % 60
        second = secondOfDay % 60
        self.offset = offset
        fraction = ""
    }

    /// The instant, by which dates in different zones are compared.
    package var secondsSince1970: Int {
        let days = Self.daysSince1970(year: year, month: month, day: day)
        return days * 86_400 + hour * 3_600 + (minute - offset) * 60 + second
    }

    package var milliseconds: Int { Int((fraction.dropFirst() + "000").prefix(3)) ?? 0 }

    /// The day, such as `2026-03-01`.
    package var date: String { "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))" }

    /// The form of RFC 3339, with the seconds and the zone that feeds and Hugo need.
    package var text: String {
        let time = [hour, minute, second].map { $0.padded(to: 2) }.joined(separator: ":")
        let distance = "\((abs(offset) / 60).padded(to: 2)):\((abs(offset) % 60).padded(to: 2))"
        let zone = offset == 0 ? "Z" : (offset < 0 ? "-" : "+") + distance
        return "\(date)T\(time)\(fraction)\(zone)"
    }

    package static func days(inMonth month: Int, of year: Int) -> Int {
        let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        return month == 2 ? (isLeapYear ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
    }

    package static func daysSince1970(year: Int, month: Int, day: Int) -> Int {
        func leapDays(before year: Int) -> Int { (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400 }
        let inEarlierYears = (year - 1970) * 365 + leapDays(before: year) - leapDays(before: 1970)
        let inEarlierMonths = (1..<month).reduce(0) { $0 + days(inMonth: $1, of: year) }
        return inEarlierYears + inEarlierMonths + day - 1
    }
}

private struct DateScanner {
    var rest: Substring.UTF8View

    init(rest: String.UTF8View.SubSequence) { self.rest = rest }

    mutating func number(digits count: Int) -> Int? {
        let digits = rest.prefix(count)
        guard digits.count == count, digits.allSatisfy(\.isDigit) else { return nil }
        rest = rest.dropFirst(count)
        return digits.reduce(0) { $0 * 10 + Int($1 & 0x0F) }
    }

    /// Two digits after one of the separators. Nothing is taken where they don't follow.
    mutating func number(after separators: String) -> Int? {
        var ahead = self
        guard ahead.take(oneOf: separators), let number = ahead.number(digits: 2) else { return nil }
        self = ahead
        return number
    }

    mutating func fraction() -> String {
        let digits = rest.dropFirst().prefix(while: \.isDigit)
        guard !digits.isEmpty, take(oneOf: ".") else { return "" }
        rest = rest.dropFirst(digits.count)
        return "." + String(decoding: digits, as: UTF8.self)
    }

    /// The minutes ahead of UTC, or nil for a zone that is cut off.
    mutating func zone() -> Int? {
        _ = take(oneOf: " ")
        if rest.elementsEqual("UTC".utf8) { rest = rest.dropFirst(3) }
        if rest.isEmpty || take(oneOf: "Zz") { return 0 }
        let sign = rest.first == UInt8(ascii: "-") ? -1 : 1
        guard let hours = number(after: "+-") else { return nil }
        return sign * (hours * 60 + (number(after: ":") ?? number(digits: 2) ?? 0))
    }

    private mutating func take(oneOf characters: String) -> Bool {
        guard let next = rest.first, characters.utf8.contains(next) else { return false }
        rest = rest.dropFirst()
        return true
    }
}

extension Int {
    /// The digits, with zeros before them up to `width`.
    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(width - digits.utf8.count, 0)) + digits
    }
}
