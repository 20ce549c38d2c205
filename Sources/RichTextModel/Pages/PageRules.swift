/// What a project says about its pages, in place of guesses. One value serves a whole run.
package final class PageRules: Sendable {
    /// The settings of one content type. Its strings are the names of fields.
    package struct TypeRules: Sendable {
        package var title: String?
        package var body: String?
        /// The fields to show, in their order.
        package var parts: [String]?
        package var isHidden: Bool = false
        package var hasAddress: Bool = false
        /// Whether an entry is shown as a teaser or whole. Nil leaves it to what the entry looks like.
        package var isTeaser: Bool?

        package init() {}
    }

    package struct Settings: Sendable {
        package var rulesForType: @Sendable (Resource) -> TypeRules? = { _ in nil }
        /// The content types that are pages, where the project lists them.
        package var pageTypes: [String]?
        /// The id or the slug of the home page.
        package var home: String?
        /// Reads Markdown fields. Without one, they are plain text.
        package var markdownReader: (any SourceFormat)?
        package var limits: Limits = Limits()
        /// The entries that this run writes as pages, whether or not they have a slug.
        package var writtenPages: Set<String> = []
        /// Whether the caller reports the broken references in fields, so that a render needn't.
        package var callerChecksFields: Bool = false
        /// Whether a render lists the rich text fields that it shows.
        package var tracksShownFields: Bool = false

        package init() {}
    }

    package static let none: PageRules = PageRules(Settings())

    package let settings: Settings
    /// The entries whose Markdown has been read, by whether only its start was.
    let markdown: Cache<ResourceKey<Bool>, Resource> = Cache()
    /// By the content type of the page that they are on. The default rules, which outlive any run, keep none.
    let components: Cache<ResourceKey<String?>, Component>?

    package init(_ settings: Settings) {
        self.settings = settings
        components = settings.markdownReader == nil ? nil : Cache()
    }

    package subscript(entry: Resource) -> TypeRules? { settings.rulesForType(entry) }

    package func changing(_ change: (inout Settings) -> Void) -> PageRules {
        var changed = settings
        change(&changed)
        return PageRules(changed)
    }
}
