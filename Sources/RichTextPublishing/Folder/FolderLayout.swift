import RichTextModel
import RichTextRender

/// How a folder is arranged: which documents get a file, where that goes, and what else the folder holds.
protocol FolderLayout: Sendable {
    /// The source with a document for each page, and what is known of its entries.
    var source: RichTextSource { get }
    var context: PageContext { get }
    var selection: DocumentSelection { get }

    /// Claims a path for a page. `address` is where a site serves it, from the site's root.
    func place(_ body: SourceDocument, among paths: inout UniquePaths) -> PagePlace

    /// What the files hold, once every page has its place.
    func contents(for plan: FolderPlan) -> any FolderContents
}

struct PagePlace {
    let path: String
    var address: String?
    /// What the user should know about the place.
    var finding: Finding?
}

/// The files of a folder whose pages have been planned.
protocol FolderContents: Sendable {
    /// Set where the folder is a site.
    var siteMap: SiteMap? { get }
    func write(_ page: Page, to output: inout PageOutput) throws

    /// Where the copy of an asset or of another file goes, to be served at `path`.
    func pathOfCopy(at path: String) -> String
    /// How the file at `current` links to that at `path`. It is nil where the page is served from elsewhere.
    func address(of path: String, from current: String) -> String?
    /// The same for an address that stands in the text of a converted file.
    func writtenAddress(of path: String, from current: String) -> String?
    /// The files that are no page of the input.
    func otherFiles(shared: Page.Shared) -> [GeneratedFile]
    /// What is worth saying once all pages are written.
    func findings(after checks: RunChecks) -> [Finding]
}
