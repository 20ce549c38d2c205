import Foundation
import RichTextModel
import TestSupport
import Testing

@testable import RichTextRender

struct UnicodeTests {
    /// Each case of one of Unicode's test files: a text, and the offsets inside it where it breaks.
    private func cases(in file: String) throws -> [(text: String, breaks: [Int])] {
        try String(contentsOfFile: fixture("unicode/" + file), encoding: .utf8).lines.filter {
            !$0.isEmpty && !$0.hasPrefix("#")
        }.map { line in
            var text = ""
            var breaks: [Int] = []
            for word in line.prefix(while: { $0 != "#" }).split(separator: " ").dropFirst().dropLast() {
                if word == "÷" { breaks.append(text.utf8.count) }
                if let value = UInt32(word, radix: 16) {
                    text.unicodeScalars.append(Unicode.Scalar(value) ?? "a")
                }
            }

            return (text, breaks)
        }
    }

    @Test func passesLineBreakTest() throws {
        let cases = try cases(in: "LineBreakTest.txt")
        let failures = cases.filter { text, breaks in
            text.withBytes { bytes in
                (1..<bytes.count).filter {
                    bytes[$0] & 0xC0 != 0x80 && LineBreakRules(text: bytes).allowsBreak(at: $0)
                } != breaks
            }
        }
        #expect(cases.count == 7654)
        #expect(failures.map(\.text.debugDescription) == [])
    }

    /// No cluster is wider than two columns, so those that would be are left out.
    @Test func passesGraphemeBreakTest() throws {
        let cases = try cases(in: "GraphemeBreakTest.txt").filter {
            !$0.text.contains("\r\n") && $0.text.allSatisfy { DisplayWidth.of(String($0)) <= 2 }
        }
        let failures = cases.filter { text, breaks in
            text.withBytes { bytes in
                Array(
                    sequence(first: 0) { $0 < bytes.count ? DisplayWidth.cluster(in: bytes, at: $0).end : nil }
                        .dropFirst().dropLast()) != breaks
            }
        }
        #expect(cases.count > 550)
        #expect(failures.map(\.text.debugDescription) == [])
    }

    @Test(arguments: [
        ("abc", 3), ("e\u{301}", 1), ("東京", 4), ("ｱ", 1), ("한", 2), ("\u{1112}\u{1161}\u{11AB}", 2), ("❤", 1),
        ("❤️", 2), ("1️⃣", 2), ("👍🏽", 2), ("👨‍👩‍👧", 2), ("🇳🇴🇸🇪", 4), ("a\u{200B}b", 2),
    ])
    func measuresClusters(text: String, width: Int) { #expect(DisplayWidth.of(text) == width) }

    @Test(arguments: [
        ("a no\u{A0}break space", ["a no\u{A0}break", "space"]),
        ("aaa bbbbb\u{A0}cc", ["aaa", "bbbbb\u{A0}cc"]), ("a hy\u{AD}phen\u{AD}ation", ["a hyphen-", "ation"]),
        ("あいうえお。かき", ["あいうえ", "お。かき"]), ("use it --now", ["use it", "--now"]),
        ("a well-known", ["a well-", "known"]), ("look in .build", ["look in", ".build"]),
        ("a \u{2068}b\u{2069} \u{202A}c\u{202C}", ["a b c"]), ("abcdefghi🇳🇴x", ["abcdefghi", "🇳🇴x"]),
        ("a\u{202E}b\u{9B}c\u{2028}d", ["a\u{FFFD}b\u{FFFD}c", "d"]),
    ])
    func wrapsAtTenColumns(text: String, lines: [String]) {
        #expect(terminal(width: 10, .paragraph([.text(text)])) == lines)
    }

    @Test func aChangeOfStyleIsNoPlaceToBreak() {
        let page = RichTextRenderer(target: TerminalTarget(width: 10, colors: .ansi16)).record(
            RichTextDocument([.paragraph(["ab unbe", .text("lieved", marks: [.bold])])]))
        #expect(page.output.lines(width: 10).map(\.text) == ["ab", "unbelieved"])
    }
}
