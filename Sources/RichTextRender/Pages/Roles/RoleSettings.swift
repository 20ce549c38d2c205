import RichTextModel

/// The roles that a configuration gives, in place of guesses.
///
/// It is an object, so that the roles which follow from it can be kept under its identity.
package final class RoleSettings: Sendable {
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

    static let none: RoleSettings = RoleSettings(fieldsOfAllTypes: [:], pageTypes: nil, home: nil) { _ in nil }

    /// The roles of fields in any content type.
    let fieldsOfAllTypes: [String: FieldRole]
    /// The content types that are pages, where the configuration lists them.
    let pageTypes: [String]?
    /// The id or the slug of the home page, which is a page whatever its type is.
    let home: String?
    /// The settings for an entry's content type.
    let contentType: @Sendable (Resource) -> ContentType?

    package init(
        fieldsOfAllTypes: [String: FieldRole], pageTypes: [String]?, home: String?,
        contentType: @escaping @Sendable (Resource) -> ContentType?
    ) {
        self.fieldsOfAllTypes = fieldsOfAllTypes
        self.pageTypes = pageTypes
        self.home = home
        self.contentType = contentType
    }
}
