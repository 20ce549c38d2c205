/// Something that is wrong with content, or worth knowing about it. Reading, transforming, rendering and
/// validating all report these.
///
///     for finding in findings where finding.rule != .linkNotIncluded { log(finding.description) }
///
/// Decide by the `rule`. The words of a `message` may change between versions.
public struct Finding: Sendable, Hashable, CustomStringConvertible {
    /// How much a finding matters.
    public enum Severity: Sendable, Hashable, Comparable {
        /// Nothing is wrong, but the result may not be what was expected.
        case note
        /// The result is complete, but something in it is not as it was meant.
        case warning
        /// Some input could not be used, or would be refused.
        case error
    }

    /// The kind of finding.
    public var rule: Rule
    /// The cause in words, without the place.
    public var message: String
    /// How much it matters.
    public var severity: Severity
    /// Where it is, as far as that is known.
    public var place: Place

    /// The entry or asset that a broken or unresolved link leads to.
    public var target: ResourceLink?

    /// What findings have in common that differ only in a value, so that a report can fold them.
    package var kind: String?

    /// Whether it is a refusal to overwrite something, which the user may overrule.
    package var isForceable: Bool = false

    /// Creates a finding.
    public init(_ rule: Rule, _ message: String, severity: Severity = .warning, at place: Place = Place()) {
        self.rule = rule
        self.message = message
        self.severity = severity
        self.place = place
    }

    /// The finding in `document`. Its own line and path are kept.
    package func located(in document: SourceDocument) -> Finding {
        var finding = self
        finding.place = document.place
        finding.place.path = place.path
        if place.line != nil {
            finding.place.line = place.line
            finding.place.column = place.column
        }
        return finding
    }

    /// The place and the message.
    public var description: String {
        let place = place.description
        return place.isEmpty ? message : "\(place): \(message)"
    }
}

extension Finding {
    /// Where a finding is.
    public struct Place: Sendable, Hashable, CustomStringConvertible {
        /// The name of the input.
        public var file: String?
        /// The line in the input, counted from 1.
        public var line: Int?
        /// The column in Unicode scalars, counted from 1.
        public var column: Int?
        /// The id of the entry.
        public var entry: String?
        /// The name of the field.
        public var field: String?
        /// The locale.
        public var locale: String?
        /// The node within its document.
        public var path: NodePath?
        /// What a message calls the document, where entry, field and locale would say too much or too little.
        package var label: String?
        /// Which of a page's documents `path` is in.
        package var part: Int = 0
        /// Whether the file is a template, whose places are written as `FILE:LINE`.
        package var isSourceCode: Bool = false

        /// Creates a place.
        public init(
            file: String? = nil, line: Int? = nil, column: Int? = nil, entry: String? = nil,
            field: String? = nil, locale: String? = nil, path: NodePath? = nil
        ) {
            self.file = file
            self.line = line
            self.column = column
            self.entry = entry
            self.field = field
            self.locale = locale
            self.path = path
        }

        /// The parts that are known, such as `space.json: tides.body.de: content[2]`.
        public var description: String {
            if isSourceCode, let file, let line { return "\(file):\(line)" }
            let position = line.map { "line \($0)" + (column.map { ", column \($0)" } ?? "") }
            let document = label ?? [entry, field, locale].compactMap(\.self).joined(separator: ".")
            return [file, position, document, path?.description].compactMap(\.self).filter { !$0.isEmpty }
                .joined(separator: ": ")
        }
    }
}
