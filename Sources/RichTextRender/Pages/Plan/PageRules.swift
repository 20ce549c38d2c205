import RichTextModel

/// What a project says about its pages, and what a run wants to know of them. One value serves a whole run.
package struct PageRules: Sendable {
    /// The settings in an object, so that the roles that follow from them can be kept under its identity.
    final class SharedSettings: Sendable {
        let value: RoleSettings

        init(_ value: RoleSettings) { self.value = value }
    }

    /// What is read again wherever an entry is embedded.
    final class Caches: Sendable {
        let components: Cache<ResourceKey, Component> = Cache()
        let summaries: Cache<ResourceKey, String?> = Cache()
    }

    package static let none: PageRules = PageRules(RoleSettings(), markdownReader: nil)

    let roles: SharedSettings
    /// Reads Markdown fields. Without one, they are plain text.
    package var markdownReader: (any SourceFormat)? { didSet { caches = Caches() } }
    package var limits: Limits = Limits()
    /// Whether the caller reports the broken references in fields, so that a render needn't.
    package var callerChecksFields: Bool = false
    /// Whether a render lists the rich text fields that it shows.
    package var tracksShownFields: Bool = false
    /// Nil for the default rules, which live as long as the process and would keep every entry alive.
    private(set) var caches: Caches?

    package init(_ roles: RoleSettings, markdownReader: (any SourceFormat)?) {
        self.roles = SharedSettings(roles)
        self.markdownReader = markdownReader
        caches = markdownReader == nil ? nil : Caches()
    }
}
