import RichTextModel
import RichTextSystem

/// Patterns for paths, as generators' settings have them.
enum Glob {
    /// `*` stays within a name, `**` stands for any folders, and `{a,b}` for either.
    static func matches(_ pattern: String, _ path: String) -> Bool {
        alternatives(in: pattern).contains { matches($0.pathParts[...], path.pathParts[...]) }
    }

    /// The same where `*` crosses slashes too, as Ruby's `fnmatch` has it.
    static func matchesAcrossFolders(_ pattern: String, _ path: String) -> Bool {
        fnmatch(pattern, path, 0) == 0
    }

    /// Whether lines in the form of `.gitignore` take in a file. The last line that matches decides.
    static func ignores(_ lines: [String], _ path: String) -> Bool {
        for line in lines.reversed() {
            var pattern = String(line.split(separator: " #").first ?? "").trimmed
            guard !pattern.isEmpty, !pattern.hasPrefix("#") else { continue }
            let isException = pattern.hasPrefix("!")
            if isException { pattern.removeFirst() }
            let anchored = pattern.dropLast().contains("/") ? pattern : "**/" + pattern
            let isInFolder = matches(anchored + "/*/**", path)
            if isInFolder || (!pattern.hasSuffix("/") && matches(anchored, path)) { return !isException }
        }
        return false
    }

    private static func matches(_ pattern: ArraySlice<String>, _ path: ArraySlice<String>) -> Bool {
        guard let first = pattern.first else { return path.isEmpty }
        if first == "**" {
            return (0...path.count).contains { matches(pattern.dropFirst(), path.dropFirst($0)) }
        }
        guard let name = path.first, fnmatch(first, name, 0) == 0 else { return false }
        return matches(pattern.dropFirst(), path.dropFirst())
    }

    private static func alternatives(in pattern: String) -> [String] {
        guard let end = pattern.firstIndex(of: "}"), let start = pattern[..<end].lastIndex(of: "{") else {
            return [pattern]
        }
        let choices = String(pattern[start..<end].dropFirst()).pieces(separatedBy: ",")
        return choices.flatMap { alternatives(in: pattern[..<start] + $0 + pattern[end...].dropFirst()) }
    }
}
