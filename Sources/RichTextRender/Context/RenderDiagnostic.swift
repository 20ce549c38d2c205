import RichTextModel

/// Something that could not be rendered as it was meant. The text around it is unharmed.
public struct RenderDiagnostic: Sendable, Hashable, CustomStringConvertible {
    /// The class of a diagnostic. Renderers can add their own.
    public struct Kind: Sendable, Hashable {
        /// The name of the class.
        public let name: String
        /// Creates a class.
        public init(_ name: String) { self.name = name }

        /// The target of a link or an embed isn't there.
        public static let unresolvedLink: Kind = Kind("unresolvedLink")
        /// A node has a type that no renderer knows.
        public static let unknownNode: Kind = Kind("unknownNode")
        /// A text has a mark that no renderer knows.
        public static let unknownMark: Kind = Kind("unknownMark")
        /// An address has a scheme that isn't allowed.
        public static let refusedAddress: Kind = Kind("refusedAddress")
        /// An entry is embedded in itself.
        public static let embedCycle: Kind = Kind("embedCycle")
        /// An asset has no file to show or link to.
        public static let assetWithoutAddress: Kind = Kind("assetWithoutAddress")
        /// Code in Markdown holds what a site generator would run as a template.
        public static let templateInCode: Kind = Kind("templateInCode")
        /// A renderer or a provider failed a render that can't throw.
        public static let renderFailed: Kind = Kind("renderFailed")
        /// One of the `Limits` was reached.
        public static let limitReached: Kind = Kind("limitReached")
    }

    /// The class.
    public let kind: Kind
    /// The cause in words, on one line and without control characters.
    public let message: String
    /// The first node that had this cause. Within an embedded entry, it is the embed.
    public internal(set) var path: NodePath
    /// Which of a page's documents the path is in.
    package let part: Int
    /// Set where the kind alone would be too coarse a rule.
    var rule: Finding.Rule?
    var target: ResourceLink?
    /// A note is among a rendering's `findings`, but not among its `diagnostics`.
    var isNote: Bool = false

    /// The diagnostic as a warning. Its rule is named after its kind: `unknownNode` gives `unknown-node`.
    ///
    /// An unresolved link has the rule `broken-link` or `link-not-included`.
    public var finding: Finding {
        let place = Finding.Place(path: path.indices.isEmpty ? nil : path)
        var finding = Finding(
            rule ?? Finding.Rule(camelCase: kind.name), message, severity: isNote ? .note : .warning, at: place)
        finding.target = target
        return finding
    }

    /// The path and the message.
    public var description: String { "\(path): \(message)" }
}
