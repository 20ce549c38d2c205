import RichTextModel
import RichTextPublishing
import RichTextRender

extension Job {
    /// The job that the command line describes.
    init(_ arguments: Arguments) throws(UsageError) {
        self.init()
        jobs = arguments.jobs
        for option in Option.all where Self.optionNames.contains(option.name) && arguments.has(option) {
            let value: JSONValue =
                switch option.name {
                case _ where option.value == nil: true
                case Option.allowScheme.name: JSONValue(arguments.values(of: option).map { JSONValue($0) })
                case Option.entry.name, Option.contentType.name, Option.field.name, Option.locale.name:
                    JSONValue(try arguments.single(option) ?? "")
                default: JSONValue(arguments[option] ?? "")
                }
            do { try set(option.name, to: value) } catch { throw UsageError(error) }
        }
    }
}

extension UsageError {
    init(_ error: SettingError) { self.init("--\(error.key) \(error.message)") }
}

extension Option {
    static let forMarkup: [Option] = [
        .standalone, .toc, .headingIDs, .highlight, .linkTarget, .linkRel, .flavor,
    ]

    static let edits: Option = Option(
        .input, "edits", "Let readers have the edits of published entries that aren't published yet")
    static let drafts: Option = Option(
        .input, "drafts", "Let readers have those edits, and drafts, draft locales and archived items too")
    fileprivate static let standalone: Option = Option(
        .markup, "standalone",
        "A whole HTML page, Markdown with front matter, or what a template for pages writes")
    fileprivate static let toc: Option = Option(.markup, "toc", "Add a table of contents")
    fileprivate static let headingIDs: Option = Option(
        .markup, "heading-ids", "Give headings the anchors that GitHub would")
    fileprivate static let highlight: Option = Option(
        .markup, "highlight", "Syntax colours in HTML, as classes")
    fileprivate static let linkTarget: Option = Option(
        .markup, "link-target", value: .text("NAME", suggestions: ["_blank"]),
        "The target of external links in HTML")
    fileprivate static let linkRel: Option = Option(
        .markup, "link-rel", value: .text("WORDS", suggestions: ["noopener", "nofollow"]),
        "The rel of external links in HTML")
    static let flavor: Option = Option(
        .markup, "flavor", value: .choice(Job.Flavor.allCases.map(\.rawValue)),
        "contentful is HTML exactly as Contentful's JavaScript renderer writes it. lossless is Markdown, written or read, that comes back as the same rich text"
    )
}
