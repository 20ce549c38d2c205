/// Bounds on the work that one input can cause. The defaults are far above real content.
///
/// Readers refuse input that passes a limit, with an error that names it. A renderer never fails: it
/// falls back to a plainer form and reports a diagnostic.
public struct Limits: Sendable, Hashable {
    /// The size of one JSON input, in bytes.
    public var inputBytes: Int = Int(clamping: 2 << 30 as Int64)
    /// How deep JSON arrays and objects may nest.
    public var jsonDepth: Int = 384
    /// How deep nodes may nest, counting on through embedded entries.
    public var nodeDepth: Int = 128
    /// The cells in one table.
    public var tableCells: Int = 1_000_000
    /// The largest `colspan` or `rowspan`, and the most columns that spans may add up to.
    public var tableSpan: Int = 1_000
    /// How deep entries may be embedded in each other.
    public var embedDepth: Int = 10
    /// The total size of what the embeds of one document bring in, in bytes of JSON.
    public var embeddedBytes: Int = 32 << 20
    /// How many times over a page may repeat its components, by their size. Small repeats are always free.
    public var componentRepeats: Int = 4
    /// The work in one run of a template. A step is a tag, a turn of a loop, or a few bytes that a filter handles.
    public var templateSteps: Int = 10_000_000
    /// How deep the blocks and partials of a template may nest.
    public var templateDepth: Int = 100
    /// The size of a template's output, and of each text that it makes, in bytes.
    public var templateBytes: Int = 256 << 20
    /// The size of one picture file, in bytes.
    public var pictureBytes: Int = 50 << 20
    /// The pixels in one picture.
    public var picturePixels: Int = 64_000_000
    /// The size of one Markdown input, in bytes.
    public var markdownBytes: Int = 16 << 20
    /// How deep Markdown lists and quotes may nest.
    public var markdownDepth: Int = 60
    /// The columns in one Markdown table.
    public var markdownTableColumns: Int = 200
    /// The brackets, emphasis markers and bare addresses in one Markdown paragraph.
    public var markdownOpeners: Int = 4_000

    /// The lines, list items, table cells and inline markers in one Markdown input, which bounds its memory.
    public var markdownPieces: Int = 2_000_000

    /// The values in one file's front matter, with each use of a YAML alias counted in full.
    public var frontMatterValues: Int = 100_000
    /// The size of one HTML input, in bytes.
    public var htmlBytes: Int = 32 << 20
    /// How deep HTML elements may nest.
    public var htmlDepth: Int = 256
    /// The elements in one HTML input.
    public var htmlElements: Int = 1_000_000
    /// The attributes of one HTML element.
    public var htmlAttributes: Int = 256

    /// Creates the default limits.
    public init() {}

    /// The key in a decoder's `userInfo` whose `Limits` value replaces the defaults.
    public static let userInfoKey: CodingUserInfoKey = CodingUserInfoKey(rawValue: "richtext.limits")!
}
