/// Why input could not be read, and where.
public struct ReadingError: Error, Sendable, Hashable, CustomStringConvertible {
    /// The class of a failure.
    public struct Kind: Sendable, Hashable {
        /// The name of the class.
        public let name: String

        /// The input is not well-formed, or not in an encoding that can be read.
        public static let malformed: Kind = Kind(name: "malformed")
        /// The input passes one of the `Limits`.
        public static let limitExceeded: Kind = Kind(name: "limitExceeded")
        /// The input is an error that Contentful sent in place of content.
        public static let apiError: Kind = Kind(name: "apiError")
        /// The input is JSON, but holds no document.
        public static let noRichText: Kind = Kind(name: "noRichText")
    }

    /// The class of the failure.
    public let kind: Kind
    /// The cause in words, without the place.
    public let message: String
    /// The line, counted from 1, if the failure has a place.
    public package(set) var line: Int?
    /// The column in Unicode scalars, counted from 1, if it is known.
    public let column: Int?
    private let rule: Finding.Rule

    /// Creates an error. Its finding has `rule`, or else a rule that is named after `kind`.
    public init(
        _ kind: Kind, _ message: String, line: Int? = nil, column: Int? = nil, rule: Finding.Rule? = nil
    ) {
        self.rule = rule ?? Finding.Rule(camelCase: kind.name)
        self.kind = kind
        self.message = message
        self.line = line
        self.column = column
    }

    /// The refusal of input that passes the limit called `name`.
    package static func limit(
        _ name: String, _ value: Int, _ cause: String, line: Int? = nil, column: Int? = nil
    ) -> ReadingError {
        ReadingError(.limitExceeded, "\(cause) (the limit \(name) is \(value))", line: line, column: column)
    }

    package static func inputTooLarge(_ limits: Limits) -> ReadingError {
        .limit("inputBytes", limits.inputBytes, "the input is too large")
    }

    static func notUTF8(_ subject: String, line: Int, column: Int? = nil) -> ReadingError {
        let advice = "if its encoding is UTF-16 or Windows-1252, save it as UTF-8 or convert it with iconv"
        return ReadingError(.malformed, "\(subject) is not valid UTF-8; \(advice)", line: line, column: column)
    }

    /// The error as a finding.
    public var finding: Finding {
        Finding(rule, message, severity: .error, at: Finding.Place(line: line, column: column))
    }

    /// The place and the cause.
    public var description: String {
        guard let line else { return message }
        return "line \(line)\(column.map { ", column \($0)" } ?? ""): \(message)"
    }
}
