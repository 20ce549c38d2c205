#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// An instant, with the zone that it was written in. The C library does the calendar's work.
package struct Timestamp: Sendable, Hashable {
    private enum Precision: String {
        case day = "%F"
        case minute = "%FT%R"
        case second = "%FT%T"
    }
    private enum ZoneForm { case none, name, offset }

    /// The instant, by which dates in different zones are compared.
    package let secondsSince1970: Int
    /// The minutes ahead of UTC. A date without a zone is taken as UTC.
    package let offset: Int
    /// The digits after the seconds' point.
    package let fraction: String
    private let precision: Precision
    private let zoneForm: ZoneForm

    package static var secondsNow: Int { Int(time(nil)) }

    package init(secondsSince1970: Int) {
        self.secondsSince1970 = secondsSince1970
        offset = 0
        fraction = ""
        precision = .second
        zoneForm = .name
    }

    /// Reads ISO 8601 as Contentful writes it, and as Jekyll does: with spaces, and a zone such as `+0100`.
    package init?(_ text: String) {
        let shape = text.utf8.lazy.map { $0.isDigit ? UInt8(ascii: "0") : $0 }
        guard shape.starts(with: "0000-00-00".utf8) else { return nil }
        self.init(text, monthFirst: true)
    }

    /// Also reads a date as people write it, such as `2023/3/5`, `Jul 08 2022` or `31 January 2024 9:30 pm`.
    ///
    /// `03/05/2023` could be in March or in May, so it is nil.
    package init?(written text: String) {
        let readings = Self.readings(of: text)
        guard let first = readings.first, first == readings.last else { return nil }
        self = first
    }

    /// The instants that a text may mean. Where only its year can be made out, they are the start and the end of that.
    package static func candidates(for text: String) -> [Timestamp] {
        let readings = readings(of: text)
        guard readings.isEmpty else { return readings }
        let numbers = text.utf8.split { !$0.isDigit }
        guard let digits = numbers.first(where: { $0.count == 4 }) else { return [] }
        let year = String(decoding: digits, as: UTF8.self)
        return ["\(year)-01-01", "\(year)-12-31T23:59:59"].compactMap(Timestamp.init(_:))
    }

    private static func readings(of text: String) -> [Timestamp] {
        [true, false].compactMap { Timestamp(text, monthFirst: $0) }
    }

    private init?(_ text: String, monthFirst: Bool) {
        var scanner = DateScanner(rest: text.utf8[...])
        guard let day = scanner.day(monthFirst: monthFirst) else { return nil }
        let time = scanner.time()
        zoneForm = scanner.rest.isEmpty ? .none : scanner.rest.contains(where: \.isDigit) ? .offset : .name
        guard let offset = scanner.zone(), scanner.rest.isEmpty else { return nil }
        self.offset = offset
        precision = time == nil ? .day : time?.second == nil ? .minute : .second
        fraction = time?.fraction ?? ""

        var clock = tm()
        clock.tm_year = day.year - 1900
        clock.tm_mon = day.month - 1
        clock.tm_mday = day.day
        clock.tm_hour = time?.hour ?? 0
        clock.tm_min = time?.minute ?? 0
        clock.tm_sec = time?.second ?? 0
        let written = clock
        secondsSince1970 = Int(timegm(&clock)) - offset * 60
        // `timegm` carries over what doesn't exist, such as 30 February or 9:75.
        guard (clock.tm_mon, clock.tm_mday, clock.tm_min) == (written.tm_mon, written.tm_mday, written.tm_min)
        else { return nil }
    }

    /// Whether this is now or past. `offset` counts only where no zone was written.
    package func hasCome(atOffset offset: Int) -> Bool {
        secondsSince1970 - (zoneForm == .none ? offset * 60 : 0) <= Self.secondsNow
    }

    package var milliseconds: Int { Int((fraction + "000").prefix(3)) ?? 0 }

    /// The day, such as `2026-03-01`.
    package var date: String { formatted("%F") }

    /// The offset as `+01:00`.
    package var zone: String {
        let clock = Timestamp(secondsSince1970: abs(offset) * 60)
        return (offset < 0 ? "-" : "+") + clock.formatted("%H:%M")
    }

    /// The form of RFC 3339, with the seconds and the zone that feeds and Hugo need.
    package var text: String { text(to: .second) + (offset == 0 ? "Z" : zone) }

    /// ISO 8601 with only the parts that were written, as Contentful stores a date.
    package var asInContentful: String {
        guard precision != .day, zoneForm != .none else { return text(to: precision) }
        return text(to: precision) + (zoneForm == .name ? "Z" : zone)
    }

    private func text(to precision: Precision) -> String {
        formatted(precision.rawValue) + (fraction.isEmpty ? "" : "." + fraction)
    }

    /// What `strftime` makes of the day and the time in their own zone. It knows nothing of that zone.
    package func formatted(_ format: String) -> String {
        var seconds = time_t(secondsSince1970 + offset * 60)
        var clock = tm()
        gmtime_r(&seconds, &clock)
        var bytes = [UInt8](repeating: 0, count: 64)
        let count = strftime(&bytes, bytes.count, format, &clock)
        return String(decoding: bytes[..<count], as: UTF8.self)
    }
}
