extension Finding {
    /// The kind of a finding, with an id that stays the same between versions. You can add your own.
    public struct Rule: Sendable, Hashable, CustomStringConvertible {
        /// The id, in lower case with hyphens.
        public let id: String

        /// Creates a rule.
        public init(_ id: String) { self.id = id }

        /// The rule for a kind of error or diagnostic, which is named as in `limitExceeded`.
        package init(camelCase name: String) {
            id = name.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
        }

        /// The id.
        public var description: String { id }
    }
}

// The rules that code has to name. docs/checking.md lists them all.
extension Finding.Rule {
    /// An input could not be opened or read.
    public static let unreadable: Self = Self("unreadable")
    /// An input is not valid in its format.
    public static let malformed: Self = Self("malformed")
    /// An input is an error response of Contentful's.
    public static let apiError: Self = Self("api-error")
    /// An input passes a limit, and is refused.
    public static let limitExceeded: Self = Self("limit-exceeded")
    /// Rendering reached a limit, and fell back to a plainer form.
    public static let limitReached: Self = Self("limit-reached")
    /// A renderer or a provider stopped a render.
    public static let renderFailed: Self = Self("render-failed")
    /// An entry is embedded in itself.
    public static let embedCycle: Self = Self("embed-cycle")
    /// An address has a scheme that isn't allowed.
    public static let refusedAddress: Self = Self("refused-address")
    /// An attribute's name is not valid in HTML.
    public static let refusedAttribute: Self = Self("refused-attribute")
    /// An asset has no file to show or link to.
    public static let assetWithoutAddress: Self = Self("asset-without-address")
    /// Code in Markdown holds what a site generator would run as a template.
    public static let templateInCode: Self = Self("template-in-code")
    /// A picture can't be drawn in the terminal.
    public static let picture: Self = Self("picture")
    /// A text has a mark that isn't known.
    public static let unknownMark: Self = Self("unknown-mark")
    /// Input that was read as JSON looks like Markdown.
    public static let markdownAsJSON: Self = Self("markdown-as-json")
    /// Input that was read as JSON looks like HTML.
    public static let htmlAsJSON: Self = Self("html-as-json")
    /// Two inputs would have one name in a folder.
    public static let sameName: Self = Self("same-name")
    /// A response has further pages, which were not read.
    public static let morePages: Self = Self("more-pages")
    /// A response has errors beside its content.
    public static let partialResponse: Self = Self("partial-response")
    /// Markup is wrong in a way that would lose text, which was kept.
    public static let malformedMarkup: Self = Self("malformed-markup")
    /// A file's front matter isn't valid, so only its plainest lines were read.
    public static let frontMatter: Self = Self("front-matter")
    /// A file's date can't be read, so its page has none.
    public static let unreadDate: Self = Self("unread-date")
    /// A page has content that only a browser could show, such as a formula that is only drawn.
    public static let contentLeftOut: Self = Self("content-left-out")
    /// A reader met markup that has no node, and kept its text.
    public static let markupSimplified: Self = Self("markup-simplified")
    /// Something that Contentful's schema has no place for got a plainer form.
    public static let schemaFallback: Self = Self("schema-fallback")
    /// A document breaks Contentful's schema.
    public static let schema: Self = Self("schema")
    /// A picture is at an origin that downloads aren't allowed from.
    public static let originNotAllowed: Self = Self("origin-not-allowed")
    /// Entries were left out, because they have no rich text in the default locale.
    public static let otherLocales: Self = Self("other-locales")
    /// Several entries went into one Markdown file, which so has no front matter.
    public static let severalEntries: Self = Self("several-entries")
    /// The pages of a folder leave out rich text fields other than the body.
    public static let otherFields: Self = Self("other-fields")
    /// The folder of assets lacks a file.
    public static let assetNotCopied: Self = Self("asset-not-copied")
    /// An input, or one value in it, holds no document.
    public static let noRichText: Self = Self("no-rich-text")
    /// Entries were left out, because they have no rich text.
    public static let entriesSkipped: Self = Self("entries-skipped")
    /// Nothing has the entry, the content type, the field or the locale that was asked for.
    public static let noMatch: Self = Self("no-match")
    /// Drafts and archived items were withheld.
    public static let draftsWithheld: Self = Self("drafts-withheld")
    /// Fields, locales or tags that the Delivery API doesn't serve were withheld.
    public static let notDelivered: Self = Self("not-delivered")
    /// The output would show edits that aren't published.
    public static let unpublishedEdits: Self = Self("unpublished-edits")
    /// A directory has files of an earlier run that this one doesn't write.
    public static let staleFiles: Self = Self("stale-files")
    /// Such files were removed, or had to be kept.
    public static let pruning: Self = Self("pruning")
    /// A directory's record of its files can't be used.
    public static let badRecord: Self = Self("bad-record")
    /// A configured address leads to an entry that has no page in the folder.
    public static let pageNotWritten: Self = Self("page-not-written")
    /// A configuration names a field or a content type that isn't there, or has a faulty template.
    public static let configuration: Self = Self("configuration")
    /// A template names what isn't there, or a file among the templates is not used.
    public static let template: Self = Self("template")
    /// A folder of inputs holds a site generator's layouts or its built site, which are no content.
    public static let foldersSkipped: Self = Self("folders-skipped")
    /// A check was asked for that the input doesn't allow.
    public static let notChecked: Self = Self("not-checked")
    /// A link to an entry has no address to lead to.
    public static let entryWithoutAddress: Self = Self("entry-without-address")
    /// A field's value has another type than the content model says, or the model has no such field.
    public static let fieldType: Self = Self("field-type")
    /// A required field has no value.
    public static let required: Self = Self("required")
    /// A value breaks one of its field's validations.
    public static let fieldRule: Self = Self("field-rule")
    /// A value is larger than Contentful allows in any field.
    public static let fieldSize: Self = Self("field-size")
    /// A file can't be imported as it stands.
    public static let importRefused: Self = Self("import-refused")
    /// The field that a conversion is to fill doesn't exist.
    public static let fieldMissing: Self = Self("field-missing")
    /// A file to import names no content type.
    public static let noContentType: Self = Self("no-content-type")
    /// An entry can't be updated without a whole copy of it as it is now.
    public static let needsExport: Self = Self("needs-export")
    /// Publishing an entry would publish someone else's edit or draft.
    public static let publishesOthersWork: Self = Self("publishes-others-work")
    /// A field was changed both in a file and in the space.
    public static let conflict: Self = Self("conflict")
    /// Something in a file has no place in its entry, or got a plainer form there.
    public static let importFallback: Self = Self("import-fallback")
    /// A link leads to an anchor that its page doesn't have.
    public static let brokenAnchor: Self = Self("broken-anchor")
    /// A link's address is malformed.
    public static let badAddress: Self = Self("bad-address")
    /// A picture has no description.
    public static let missingAlt: Self = Self("missing-alt")
    /// A link has no words.
    public static let emptyLink: Self = Self("empty-link")
    /// A heading is more than one level below the one before it.
    public static let headingSkip: Self = Self("heading-skip")
    /// A localised text has no value in the locale that is checked.
    public static let missingTranslation: Self = Self("missing-translation")
    /// Two published entries of one type have the same slug.
    public static let duplicateSlug: Self = Self("duplicate-slug")
    /// The rules that a check of a space goes by.
    package static let checked: [Self] = [
        brokenLink, brokenAnchor, badAddress, missingAlt, emptyLink, headingSkip, missingTranslation,
        duplicateSlug,
    ]
    /// A node has a type that isn't known.
    public static let unknownNode: Self = Self("unknown-node")
    /// A site lacks what needs its absolute address.
    public static let noBaseURL: Self = Self("no-base-url")
    /// Published rich text is on no page of a site.
    public static let notShown: Self = Self("not-shown")
    /// The input is only a part of a space, and the site has pages of the rest.
    public static let partialInput: Self = Self("partial-input")
    /// A stylesheet, a picture or a generator's settings are the user's own, and stay.
    public static let ownFileKept: Self = Self("own-file-kept")
    /// Output for the team holds drafts, and has no place to mark them.
    public static let notWithheld: Self = Self("not-withheld")
    /// A page was written or changed by someone else, and is neither replaced nor removed.
    public static let fileKept: Self = Self("file-kept")
    /// The target of a link was deleted or is not published.
    public static let brokenLink: Self = Self("broken-link")
    /// The target of a link may well exist, but the input doesn't include it.
    public static let linkNotIncluded: Self = Self("link-not-included")
}
