import Foundation
import RichTextModel
import TestSupport
import Testing

@testable import RichTextRender

/// Unicode's own tests of the algorithm, from Debian's `unicode-data`. Homebrew has no such package.
struct BidiConformanceTests {
    private static let folder = ProcessInfo.processInfo.environment["UNICODE_DATA"] ?? "/usr/share/unicode"

    #if os(Linux)
    private static let hasData = true
    #else
    private static let hasData = FileManager.default.fileExists(atPath: folder + "/BidiTest.txt")
    #endif

    private func lines(of file: String) throws -> [String] {
        try String(contentsOfFile: "\(Self.folder)/\(file)", encoding: .utf8).lines.filter {
            !$0.isEmpty && !$0.hasPrefix("#")
        }
    }

    /// What the files expect of a case. A level of nil is for a character that the algorithm removes.
    private struct Expected {
        var levels: [UInt8?] = []
        var order: [Int] = []

        static func levels(in field: String) -> [UInt8?] { words(in: field).map { UInt8($0) } }
        static func order(in field: String) -> [Int] { words(in: field).compactMap { Int($0) } }

        func holds(for actual: [UInt8]) -> Bool {
            guard actual.count == levels.count else { return false }
            var shown = levels.indices.filter { levels[$0] != nil }
            guard shown.allSatisfy({ actual[$0] == levels[$0] }) else { return false }
            shown.reorder { actual[$0] }
            return shown == order
        }
    }

    @Test(.enabled(if: hasData)) func passesBidiTest() throws {
        let all = (0...BidiClass.pdi.rawValue).compactMap(BidiClass.init)
        let classes = Dictionary(uniqueKeysWithValues: all.map { ("\($0)".uppercased(), $0) })
        let directions: [(bit: Int, direction: TextDirection?)] = [
            (1, nil), (2, .leftToRight), (4, .rightToLeft),
        ]
        var resolver = BidiResolver()
        var expected = Expected()
        var failures: [String] = []
        var count = 0
        for line in try lines(of: "BidiTest.txt") {
            if line.hasPrefix("@") {
                let value = line.pieces(separatedBy: ":").last ?? ""
                if line.hasPrefix("@Levels") { expected.levels = Expected.levels(in: value) }
                if line.hasPrefix("@Reorder") { expected.order = Expected.order(in: value) }
                continue
            }
            let fields = line.pieces(separatedBy: ";")
            let kinds = words(in: fields[0]).compactMap { classes[$0] }
            let bits = Int(fields[1].trimmed) ?? 0
            for (bit, direction) in directions where bits & bit != 0 {
                resolver.removeAll()
                for kind in kinds { resolver.append(kind) }
                resolver.resolve(direction)
                if !expected.holds(for: resolver.units.map(\.level)) { failures.append("\(line) with \(bit)") }
                count += 1
            }
        }
        #expect(count >= 770_241)
        #expect(failures.prefix(10) == [], "\(failures.count) fail")
    }

    /// These cases go in as UTF-8, so they test the tables and the joining of words into units too.
    @Test(.enabled(if: hasData), arguments: [false, true]) func passesBidiCharacterTest(takesShortcut: Bool)
        throws
    {
        let directions: [String: TextDirection] = ["0": .leftToRight, "1": .rightToLeft]
        let cases = try lines(of: "BidiCharacterTest.txt")
        var paragraph = BidiParagraph()
        let failures = cases.filter { line in
            let fields = line.pieces(separatedBy: ";")
            let scalars = words(in: fields[0]).compactMap { UInt32($0, radix: 16).flatMap(Unicode.Scalar.init) }
            String(String.UnicodeScalarView(scalars)).withBytes {
                if takesShortcut {
                    paragraph.resolve($0, from: 0, direction: directions[fields[1]])
                } else {
                    paragraph.resolveInFull($0, from: 0, direction: directions[fields[1]])
                }
            }
            let expected = Expected(
                levels: Expected.levels(in: fields[3]), order: Expected.order(in: fields[4]))
            return paragraph.baseLevel != UInt8(fields[2])
                || !expected.holds(for: paragraph.levels(of: scalars))
        }
        #expect(cases.count >= 91_707)
        #expect(failures.prefix(10) == [], "\(failures.count) fail")
    }

    /// The standard's cases are short, and have few words. Here the same resolver, with a unit for each scalar, is the oracle.
    @Test(arguments: 0..<4) func joiningWordsIntoUnitsChangesNoLevel(seed: Int) {
        let alphabet = Array(
            "אבג  ,.ab12بت١\u{5B8}\u{5C1}\u{64E}()[]%-+:é!\u{200F}\u{2067}\u{2069}\u{200C}".unicodeScalars)
        var random = SeededGenerator(seed: seed)
        var paragraph = BidiParagraph()
        var resolver = BidiResolver()
        for _ in 0..<1_000 {
            let scalars = (0..<Int.random(in: 1...40, using: &random)).compactMap { _ in
                alphabet.randomElement(using: &random)
            }
            let text = String(String.UnicodeScalarView(scalars))
            let direction: TextDirection = Bool.random(using: &random) ? .leftToRight : .rightToLeft
            text.withBytes { paragraph.resolve($0, from: 0, direction: direction) }
            resolver.removeAll()
            for properties in scalars.map({ BidiProperties($0.value) }) {
                resolver.append(properties.bidiClass, bracket: properties.bracket)
            }
            resolver.resolve(direction)
            #expect(paragraph.levels(of: scalars) == resolver.units.map(\.level), "\(text.debugDescription)")
        }
    }
}

extension BidiConformanceTests {
    @Test(arguments: 0..<4) func theShortcutForHebrewGivesTheRunsOfTheFullRules(seed: Int) {
        let alphabet = Array("אבגדה    ,.ab12\u{5B8}\u{301}()[]%$₪-+:é²!–\u{200F}\u{A0}".unicodeScalars)
        var random = SeededGenerator(seed: seed)
        var islands = LeftToRightIslands()
        var paragraph = BidiParagraph()
        var taken = 0
        for _ in 0..<5_000 {
            var text = ""
            var controls: [DirectionControl] = []
            for _ in 0..<Int.random(in: 1...16, using: &random) {
                guard Int.random(in: 0..<15, using: &random) == 0 else {
                    text.unicodeScalars.append(alphabet.randomElement(using: &random) ?? " ")
                    continue
                }
                controls.append(
                    DirectionControl(offset: text.utf8.count, kind: Bool.random(using: &random) ? .lri : .fsi))
                text += ["f(", "1", " -a"].randomElement(using: &random) ?? ""
                controls.append(DirectionControl(offset: text.utf8.count, kind: .pdi))
            }
            guard text.withBytes({ islands.find(in: $0, from: 0, controls: controls[...]) }) else { continue }
            text.withBytes {
                paragraph.resolveInFull($0, from: 0, controls: controls[...], direction: .rightToLeft)
            }
            #expect(islands.runs == paragraph.runs, "\(text.debugDescription) with \(controls)")
            taken += 1
        }
        #expect(taken > 2_000)
    }
}

private func words(in field: String) -> [String] {
    field.utf8.split { $0 == 0x20 || $0 == 0x09 }.map { String(decoding: $0, as: UTF8.self) }
}

extension BidiParagraph {
    fileprivate func levels(of scalars: [Unicode.Scalar]) -> [UInt8] {
        var end = 0
        return scalars.compactMap { scalar in
            end += UTF8.width(scalar)
            return runs.first { $0.end >= end }?.level
        }
    }
}
