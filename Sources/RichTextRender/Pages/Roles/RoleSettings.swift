import RichTextModel

/// The roles that a configuration gives, in place of guesses.
package struct RoleSettings: Sendable {
    /// The settings of one content type.
    package struct ContentType: Sendable {
        package var role: TypeRole?
        package var fields: [String: FieldRole] = [:]
        /// The only fields to show, in their order.
        package var parts: [String]?
        /// Whether the entries have an address, wherever that is served.
        package var hasAddress: Bool = false
        /// Whether an embedded entry is a teaser or is shown whole. By default a page is a teaser.
        package var isTeaser: Bool?

        package init() {}
    }

    /// The settings for an entry's content type.
    package var contentType: @Sendable (Resource) -> ContentType? = { _ in nil }
    /// The roles of fields in any content type.
    package var fieldsOfAllTypes: [String: FieldRole] = [:]
    /// The content types that are pages, where the configuration lists them.
    package var pageTypes: [String]?
    /// The id or the slug of the home page, which is a page whatever its type is.
    package var home: String?

    package init() {}
}
