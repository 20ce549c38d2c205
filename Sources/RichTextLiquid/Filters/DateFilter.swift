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
        return .text(time.formatted(asRuby: call[0].text))
    }
}

extension Timestamp {
    fileprivate init?(liquid value: Value) {
        let text = value.text.trimmed
        if ["now", "today"].contains(text.lowercased()) {
            self.init(secondsSince1970: Int(Date().timeIntervalSince1970))
        } else if text.utf8.allSatisfy(\.isDigit), text.utf8.count <= 11, let seconds = Int(text) {
            self.init(secondsSince1970: seconds)
        } else if let time = Timestamp(written: text) {
            self = time
        } else {
            return nil
        }
    }

    /// The date as Ruby's `strftime` writes it.
    fileprivate func formatted(asRuby format: String) -> String {
        var result = ""
        var rest = format.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            let flags = rest.prefix { "-_^#:0123456789".unicodeScalars.contains($0) }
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

    /// C's `strftime` has most of Ruby's directives. The others, and those about the zone, are answered here.
    private func directive(_ letter: Unicode.Scalar, flags: String) -> String? {
        switch letter {
        case "L", "N":
            let width = min(Int(flags) ?? (letter == "L" ? 3 : 9), 24)
            return String((fraction + String(repeating: "0", count: 24)).prefix(max(width, 0)))
        case "s": return String(secondsSince1970)
        case "v": return formatted("%e-%b-%Y").uppercased()
        case "P": return formatted("%p").lowercased()
        case "Z": return offset == 0 ? "UTC" : zone
        case "z": return flags.contains(":") ? zone : zone.filter { $0 != ":" }
        case _ where "aAbBcCdDeFgGhHIjklmMnprRStTuUVwWxXyY%".unicodeScalars.contains(letter):
            return formatted("%" + flags.filter { !"^:".contains($0) } + String(letter))
        default: return nil
        }
    }
}
