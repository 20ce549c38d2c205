import RichTextModel
import RichTextRender

/// What to read and how to write it, in the plain options of the command line.
///
///     let job = try Job(["to": "html", "standalone": true, "locale": "de-DE"])
///     let findings = try job.pipeline().run([SourceInput(bytes: response)], to: &page)
///
/// The program and each `rpc` request are jobs too, so all three make the same bytes.
public struct Job: Sendable {
    package enum Format: String, Sendable, CaseIterable {
        case terminal, html, markdown, text, json, hast

        /// The extensions that choose the format, the usual one first.
        package var suffixes: [String] {
            switch self {
            case .terminal: ["ansi"]
            case .html: ["html", "htm"]
            case .markdown: ["md", "markdown", "mdx"]
            case .text: ["txt", "text"]
            case .json: JSONFormat().suffixes
            case .hast: ["json"]
            }
        }
    }

    package enum Flavor: String, Sendable, CaseIterable { case contentful, lossless }

    /// The options that say what to read.
    package static let readingOptions: [String] = [
        "from", "select", "entry", "content-type", "field", "locale", "all", "flavor", "allow-scheme", "strict",
        "edits", "drafts",
    ]
    package static let optionNames: [String] =
        readingOptions + [
            "to", "chunks", "float", "width", "color", "bidi", "standalone", "toc", "heading-ids", "highlight",
            "link-target", "link-rel", "separator",
        ]

    /// The name of the reader. By default an input's extension chooses it.
    package private(set) var reader: String?
    /// The element to read in HTML.
    private(set) var selector: String?
    package var selection: DocumentSelection = DocumentSelection()
    package private(set) var flavor: Flavor?
    package private(set) var isStrict: Bool = false
    package private(set) var gate: Gate = Gate()
    private var acceptsEdits: Bool = false

    /// By default it is HTML, or text for passages.
    package var chosenFormat: Format?
    package private(set) var chunkLength: Int?
    package var rendering: RenderingConfiguration = RenderingConfiguration()
    private(set) var pageOptions: PageOptions = PageOptions()
    private(set) var hasHeadingIDs: Bool = false
    private(set) var highlights: Bool = false
    private(set) var linkTarget: String?
    private(set) var linkRel: String?
    /// What stands between the blocks of plain text.
    private(set) var separator: String?

    /// Each is nil where it is left to the terminal.
    package private(set) var width: Int?
    private(set) var usesColor: Bool?
    package private(set) var usesVisualOrder: Bool?
    package var theme: Theme?
    /// The renderer for a terminal that the caller has looked at. Without one, the options above make it.
    package var terminal: RichTextRenderer<TerminalTarget>?

    /// Whether the output is one file, which a site generator may read.
    package var isForFile: Bool = false
    /// Whether each document is a line of JSON.
    package var writesLines: Bool = false
    package var jobs: Int = 1

    package init() {}

    /// Creates a job from long options without their dashes, as `rpc` takes them. An error names the option.
    public init(_ options: JSONObject) throws(SettingError) {
        for (name, value) in options { try set(name, to: value) }
    }

    /// Null leaves an option as it is.
    package mutating func set(_ name: String, to value: JSONValue) throws(SettingError) {
        let option = OptionValue(name: name, json: value)
        switch name {
        case _ where value.isNull && Self.optionNames.contains(name): break
        case "from": reader = try option.choice(among: Readers.all.map(\.name))
        case "select": selector = try option.text()
        case "entry": selection.entry = try option.text()
        case "content-type": selection.contentType = try option.text()
        case "field": selection.field = try option.text()
        case "locale": selection.locale = try option.text()
        case "all":
            selection.includesLinked = try option.flag()
            selection.includesAllLocales = selection.includesLinked
        case "flavor": flavor = try option.choice()
        case "allow-scheme":
            let schemes = try option.texts().map { $0.lowercased() }
            rendering.allowedSchemes = RenderingConfiguration().allowedSchemes.union(schemes)
        case "strict": isStrict = try option.flag()
        case "edits":
            acceptsEdits = try option.flag()
            gate = Gate(includesDrafts: gate.includesDrafts, acceptsEdits: acceptsEdits)
        case "drafts": gate = Gate(includesDrafts: try option.flag(), acceptsEdits: acceptsEdits)
        case "to": chosenFormat = try option.choice()
        case "chunks": chunkLength = try option.number(in: 1...100_000_000)
        case "float":
            let sides: [String: FloatPolicy] = [
                "left": .always(.left), "right": .always(.right), "none": .never,
            ]
            rendering.floats = sides[try option.choice(among: ["auto", "left", "right", "none"])] ?? .automatic
        case "width": width = try option.number(in: 10...10_000)
        case "color":
            usesColor =
                ["always": true, "never": false][try option.choice(among: ["auto", "always", "never"])]
        case "bidi":
            usesVisualOrder =
                ["visual": true, "logical": false][try option.choice(among: ["auto", "visual", "logical"])]
        case "standalone": pageOptions.isStandalone = try option.flag()
        case "toc": pageOptions.hasContents = try option.flag()
        case "heading-ids": hasHeadingIDs = try option.flag()
        case "highlight": highlights = try option.flag()
        case "link-target": linkTarget = try option.text()
        case "link-rel": linkRel = try option.text()
        case "separator": separator = try option.text()
        default: throw .unknownKey(name, known: Self.optionNames)
        }
    }
}

/// The value that an option was given, which a command line has only as text.
private struct OptionValue {
    let name: String
    let json: JSONValue

    func flag() throws(SettingError) -> Bool {
        guard let flag = json.bool else { throw SettingError(name, "takes true or false") }
        return flag
    }

    func text() throws(SettingError) -> String {
        guard let text = json.text, json.bool == nil else {
            throw SettingError(name, "takes a string or a number")
        }
        return text
    }

    func texts() throws(SettingError) -> [String] {
        try (json.array ?? [json]).map { item throws(SettingError) in
            try OptionValue(name: name, json: item).text()
        }
    }

    func number(in range: ClosedRange<Int>) throws(SettingError) -> Int {
        let text = try text()
        if let number = Int(text), range.contains(number) { return number }
        throw SettingError(
            name, "takes a number from \(range.lowerBound) to \(range.upperBound), and not \"\(text)\"")
    }

    func choice(among choices: [String]) throws(SettingError) -> String {
        let text = try text()
        let full = ["md": "markdown", "txt": "text"][text] ?? text.lowercased()
        if choices.contains(full) { return full }
        throw SettingError(name, "takes \(choices.joined(separator: ", ")), and not \"\(text)\"")
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>() throws(SettingError) -> Choice? {
        Choice(rawValue: try choice(among: Choice.allCases.map(\.rawValue)))
    }
}
