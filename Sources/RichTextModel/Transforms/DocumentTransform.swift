/// A change that is made to each document between reading and writing.
///
///     struct DropRules: DocumentTransform {
///         func apply(to document: inout RichTextDocument, in context: inout TransformContext) {
///             document = document.rewritten { $0 == .rule ? [] : [$0] }
///         }
///     }
///
/// One value serves every document, on any thread.
public protocol DocumentTransform: Sendable {
    /// Whether the transform is for this document. One that no transform is for is never held decoded.
    ///
    /// By default it is for all.
    func applies(to document: SourceDocument) -> Bool

    /// Changes the document.
    func apply(to document: inout RichTextDocument, in context: inout TransformContext)
}

extension DocumentTransform {
    /// True.
    public func applies(to document: SourceDocument) -> Bool { true }
}

/// What a transform can know about a document, and where it reports.
public struct TransformContext: Sendable {
    /// The entry that has the document as a field.
    public let entry: Resource?
    /// The document's locale.
    public let locale: String?
    /// The targets of links.
    public let resources: ResourceSet
    /// What has been reported so far.
    public private(set) var findings: [Finding] = []

    /// Creates a context, to apply a transform yourself.
    public init(entry: Resource? = nil, locale: String? = nil, resources: ResourceSet = ResourceSet()) {
        self.entry = entry
        self.locale = locale
        self.resources = resources
    }

    /// Reports something about the document. A pipeline adds the document's own place.
    public mutating func report(_ finding: Finding) { findings.append(finding) }
}

extension SourceDocument {
    /// Applies those of `transforms` that are for this document, in order, and returns what they report.
    public mutating func apply(_ transforms: [any DocumentTransform], resources: ResourceSet) -> [Finding] {
        let wanted = transforms.filter { $0.applies(to: self) }
        guard !wanted.isEmpty else { return [] }
        var changed = document
        var context = TransformContext(entry: entry, locale: locale, resources: resources)
        for transform in wanted { transform.apply(to: &changed, in: &context) }
        document = changed
        return context.findings.map { $0.located(in: self) }
    }
}
