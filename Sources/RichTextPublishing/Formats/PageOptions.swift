/// What HTML and Markdown can add around the rich text.
public struct PageOptions: Sendable, Hashable {
    /// Whether a page is a whole file: a web page, or Markdown with front matter.
    public var isStandalone: Bool = false
    /// Whether a table of contents comes first.
    public var hasContents: Bool = false

    /// Creates the options.
    public init(isStandalone: Bool = false, hasContents: Bool = false) {
        self.isStandalone = isStandalone
        self.hasContents = hasContents
    }

    func grouping(hasAnchors: Bool) -> PageGrouping {
        if isStandalone { return .standalone }
        return hasContents || hasAnchors ? .joined : .titled
    }
}
