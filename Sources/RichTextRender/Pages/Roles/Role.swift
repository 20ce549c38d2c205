/// What the entries of a content type are on a site.
public enum TypeRole: String, Sendable, CaseIterable {
    /// Each has a page.
    case page
    /// They show where a page uses them. One that no published page reaches is left over.
    case component
    /// Nothing refers to them, and they show together on one page.
    case list
    /// Each is a label and a destination.
    case link
    /// They are the menu, the header, the footer or the site's title.
    case site
    /// They give a page's head.
    case head
    /// They show nowhere.
    case hidden
}

/// How a field shows.
public enum FieldRole: String, Sendable, CaseIterable {
    /// Nowhere.
    case hidden
    /// As the name of a page. In a component that has no heading, it is that.
    case title
    /// As the heading of a section.
    case heading
    /// As a small line with the heading.
    case kicker
    /// As a page's lead, and on its cards.
    case summary
    /// As the main text of a page. Where no field has this role, the longest text is that.
    case body
    /// As paragraphs, or as a list.
    case text
    /// As its name and its value.
    case detail
    /// As a quotation.
    case quote
    /// As a small line under a picture or a quotation.
    case caption
    /// As a price.
    case price
    /// As the large number of a statistic.
    case figure
    /// As a block of code.
    case code
    /// As pictures, or as links to other files.
    case picture
    /// As a small picture with the heading.
    case icon
    /// As the text alternative of the entry's picture.
    case alt
    /// As the words of a button.
    case label
    /// As the place where a button or the heading leads.
    case link
    /// In the page's address.
    case slug
    /// As the page's date.
    case date
    /// As the page's tags.
    case tags
    /// As the names of the page's authors or categories.
    case byline
    /// As the components that a page or a section is made of.
    case parts
    /// After a page's own text, under the field's name.
    case related
    /// In the page's head, for search engines.
    case head
}

/// A role with the reason for it.
struct Decision<Role: Sendable & Hashable>: Sendable, Hashable {
    let role: Role
    /// Why it has that role, in words that may change between versions.
    let reason: String

    init(_ role: Role, _ reason: String) {
        self.role = role
        self.reason = reason
    }
}
