import RichTextModel

/// The syntax of a file that is no markup, but that a program reads.
package enum PlainSyntax: Sendable {
    /// Prose, in which nothing is special.
    case none
    /// A rule on each line, as in `_redirects`.
    case lines
    case json

    /// `suffix` is the file's extension without its dot.
    package init(suffix: String) {
        switch suffix {
        case "txt", "md": self = .none
        case "json", "webmanifest": self = .json
        default: self = .lines
        }
    }

    /// Keeps a value from starting a line or ending a string.
    func append(_ value: Value, to bytes: inout ByteBuffer) {
        switch (self, value) {
        case (.none, _), (_, .encoded(_, .json)): bytes.append(value.text)
        case (.lines, _): bytes.append(value.text.lines.joined(separator: " "))
        case (.json, _): value.text.withBytes { bytes.append(jsonStringBody: $0) }
        }
    }
}
