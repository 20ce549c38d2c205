import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension Filter {
    /// What can't be read as a date is passed on as it is.
    static let date: Filter = Filter(1...1) { call in
        guard !call[0].text.isEmpty, let time = Timestamp(liquid: call.input) else { return call.input }
        return .text(time.formatted(call[0].text))
    }
}

extension Timestamp {
    private static let months: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
        "November", "December",
    ]
    private static let weekdays: [String] = [
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    ]
    /// The directives that stand for several others.
    private static let combined: [Unicode.Scalar: String] = [
        "c": "%a %b %e %H:%M:%S %Y", "D": "%m/%d/%y", "x": "%m/%d/%y", "F": "%Y-%m-%d", "T": "%H:%M:%S",
        "X": "%H:%M:%S", "R": "%H:%M", "r": "%I:%M:%S %p", "v": "%e-%^b-%Y",
    ]

    fileprivate init?(liquid value: Value) {
        let text = value.text.trimmed
        if ["now", "today"].contains(text.lowercased()) {
            self.init(secondsSince1970: Int(Date().timeIntervalSince1970))
        } else if text.utf8.allSatisfy(\.isDigit), text.utf8.count <= 11, let seconds = Int(text) {
            self.init(secondsSince1970: seconds)
        } else if let time = Timestamp(text) ?? Timestamp(inWords: text) {
            self = time
        } else {
            return nil
        }
    }

    /// Reads `March 14, 2016`, `14 Mar 2016` and `Mon, 14 Mar 2016 09:30:00 +0100`.
    private init?(inWords text: String) {
        let words = text.swapping(",", for: " ").words
        let names = words.map { $0.prefix(3).lowercased() }
        let numbers = words.filter { $0.utf8.allSatisfy(\.isDigit) }
        guard let month = Self.months.firstIndex(where: { names.contains($0.prefix(3).lowercased()) }),
            let year = numbers.first(where: { $0.utf8.count == 4 }),
            let day = numbers.first(where: { $0.utf8.count <= 2 }).flatMap({ Int($0) })
        else { return nil }
        let time = words.drop { !$0.includes(":") }.prefix(2).filter { $0 != "GMT" && $0 != year }
        self.init((["\(year)-\((month + 1).padded(to: 2))-\(day.padded(to: 2))"] + time).joined(separator: " "))
    }

    /// The date as `strftime` writes it, with Ruby's flags `-`, `0`, `_`, `^` and `:`.
    fileprivate func formatted(_ format: String) -> String {
        var result = ""
        var rest = format.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            let flags = rest.prefix { "-0_^:".unicodeScalars.contains($0) }
            guard scalar == "%", let letter = rest.dropFirst(flags.count).first,
                let text = directive(letter, flags: String(flags))
            else {
                result.unicodeScalars.append(scalar)
                continue
            }
            result += flags.contains("^") ? text.uppercased() : text
            rest = rest.dropFirst(flags.count + 1)
        }
        return result
    }

    private func directive(_ letter: Unicode.Scalar, flags: String) -> String? {
        if let (value, width) = number(for: letter) {
            let usesSpaces =
                flags.contains("_") || ("ekl".unicodeScalars.contains(letter) && !flags.contains("0"))
            let padding = flags.contains("-") ? 0 : max(width - String(value).count, 0)
            return String(repeating: usesSpaces ? " " : "0", count: padding) + String(value)
        }
        switch letter {
        case "A": return Self.weekdays[weekday]
        case "a": return String(Self.weekdays[weekday].prefix(3))
        case "B": return Self.months[month - 1]
        case "b", "h": return String(Self.months[month - 1].prefix(3))
        case "p": return hour < 12 ? "AM" : "PM"
        case "P": return hour < 12 ? "am" : "pm"
        case "Z": return offset == 0 ? "UTC" : formatted("%:z")
        case "z":
            let parts = [abs(offset) / 60, abs(offset) % 60].map { $0.padded(to: 2) }
            return (offset < 0 ? "-" : "+") + parts.joined(separator: flags.contains(":") ? ":" : "")
        case "n": return "\n"
        case "t": return "\t"
        case "%": return "%"
        default: return Self.combined[letter].map(formatted)
        }
    }

    private func number(for letter: Unicode.Scalar) -> (value: Int, width: Int)? {
        switch letter {
        case "Y": (year, 4)
        case "C": (year / 100, 2)
        case "y": (year % 100, 2)
        case "m": (month, 2)
        case "d", "e": (day, 2)
        case "j": (daysIntoYear + 1, 3)
        case "H", "k": (hour, 2)
        case "I", "l": ((hour + 11) % 12 + 1, 2)
        case "M": (minute, 2)
        case "S": (second, 2)
        case "L": (milliseconds, 3)
        case "s": (secondsSince1970, 1)
        case "w": (weekday, 1)
        case "u": (daysSinceMonday + 1, 1)
        case "U": ((daysIntoYear + 7 - weekday) / 7, 2)
        case "W": ((daysIntoYear + 7 - daysSinceMonday) / 7, 2)
        // An ISO week belongs to the year that its Thursday is in.
        case "V": (thursday.daysIntoYear / 7 + 1, 2)
        case "G": (thursday.year, 4)
        default: nil
        }
    }

    private var days: Int { Self.daysSince1970(year: year, month: month, day: day) }
    private var daysIntoYear: Int { days - Self.daysSince1970(year: year, month: 1, day: 1) }
    /// From 0 for Sunday. 1970 began on a Thursday.
    private var weekday: Int { (days % 7 + 11) % 7 }
    private var daysSinceMonday: Int { (weekday + 6) % 7 }
    private var thursday: Timestamp { Timestamp(secondsSince1970: (days - daysSinceMonday + 3) * 86_400) }
}
