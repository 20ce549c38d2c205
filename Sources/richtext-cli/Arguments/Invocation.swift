import RichTextImages
import RichTextModel
import RichTextRender
import RichTextSystem

/// What the arguments ask for.
struct Invocation {
    enum Command: String, CaseIterable { case render, view, list, validate }

    enum Format: String, CaseIterable {
        case terminal, html, markdown, text, json

        /// The extensions of files in the format, the usual one first.
        var suffixes: [String] {
            switch self {
            case .terminal: ["ansi"]
            case .html: ["html", "htm"]
            case .markdown: ["md", "markdown", "mdx"]
            case .text: ["txt", "text"]
            case .json: ["json", "jsonl", "ndjson"]
            }
        }

        /// Whether the format has whole pages and anchors.
        var isMarkup: Bool { self == .html || self == .markdown }

        init?(file: String) {
            guard let format = Self.allCases.first(where: { $0.suffixes.contains(Path.suffix(of: file)) })
            else { return nil }
            self = format
        }
    }

    var command: Command = .render
    var files: [String] = []
    /// Text to print in place of doing any work, such as the help.
    var information: String?

    var inputFormat: Format?
    var linkedFiles: [String] = []
    var selection: DocumentSelection = DocumentSelection()

    var chosenFormat: Format?
    var output: String?
    var outputFolder: String?
    var nameTemplate: String?
    var includesDrafts: Bool = false
    var writesLines: Bool = false
    var writesJSON: Bool = false
    var configurationFile: String?
    var watches: Bool = false

    var width: Int?
    /// Nil leaves it to the environment.
    var wantsColor: Bool?
    var theme: String?
    var floats: FloatPolicy = .automatic
    var drawsPictures: Bool = true
    /// Nil leaves it to the terminal.
    var pictureProtocol: PictureProtocol?
    var assetFolder: String?
    var fetchesImages: Bool = false
    var allowedOrigins: [String] = []

    var isStandalone: Bool = false
    var hasContents: Bool = false
    var hasHeadingIDs: Bool = false
    var isContentfulFlavor: Bool = false
    var linkTarget: String?
    var linkRel: String?
    var allowedSchemes: [String] = []

    var isStrict: Bool = false
    var isQuiet: Bool = false
    var jobs: Int = Thread.coreCount

    /// A folder is for a site or an index, so it gets Markdown unless it is told otherwise.
    var format: Format {
        guard command != .view else { return .terminal }
        let named = (output ?? nameTemplate).flatMap(Format.init(file:))
        return chosenFormat ?? named ?? (outputFolder == nil ? .terminal : .markdown)
    }

    init(arguments: [String]) throws(UsageError) {
        var rest = arguments[...]
        while let argument = rest.popFirst(), information == nil {
            if argument == "--" {
                files += exchange(&rest, with: [])
            } else if argument.hasPrefix("--") {
                let name = argument.dropFirst(2).prefix { $0 != "=" }
                let attached =
                    argument.count > name.count + 2 ? String(argument.dropFirst(name.count + 3)) : nil
                try apply(Option.named(String(name)), attached: attached, rest: &rest)
            } else if argument.hasPrefix("-"), argument != "-" {
                var letters = argument.dropFirst()
                while let letter = letters.popFirst() {
                    guard let option = Option.all.first(where: { $0.short == letter }) else {
                        throw Option.unknown(argument)
                    }
                    let attached =
                        option.value == nil || letters.isEmpty
                        ? nil : String(exchange(&letters, with: "").drop { $0 == "=" })
                    try apply(option, attached: attached, rest: &rest)
                }
            } else if files.isEmpty, command == .render, let named = Command(rawValue: argument),
                named != .render
            {
                command = named
            } else {
                files.append(argument)
            }
        }
        if information == nil { try checkCombination() }
    }

    private mutating func apply(_ option: Option, attached: String?, rest: inout ArraySlice<String>)
        throws(UsageError)
    {
        guard let kind = option.value else {
            guard attached == nil else { throw UsageError("--\(option.name) takes no value") }
            return try option.apply(&self, "")
        }
        guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
            throw UsageError("--\(option.name) needs a value: \(kind.placeholder)")
        }
        try option.apply(&self, kind.checked(value, for: option.name))
    }

    private mutating func checkCombination() throws(UsageError) {
        if files.isEmpty, File.input.isTerminal {
            throw UsageError("no input: name a file or pipe one in (see richtext --help)")
        }
        if files.isEmpty { files = ["-"] }
        if output == "-" { output = nil }
        if (files + linkedFiles).count(where: { $0 == "-" }) > 1 {
            throw UsageError("standard input can be read only once")
        }
        if writesJSON, command == .render {
            throw UsageError("--json goes with list and validate; to render as JSON, use --to json or --jsonl")
        }
        if outputFolder != nil, output != nil || writesLines {
            throw UsageError("--out-dir can't be combined with \(writesLines ? "--jsonl" : "--output")")
        }
        if nameTemplate != nil, outputFolder == nil { throw UsageError("--name goes with --out-dir") }
        guard watches else { return }
        if command != .view, output == nil, outputFolder == nil {
            throw UsageError("--watch goes with view, --output or --out-dir")
        }
        if (files + linkedFiles).contains("-") { throw UsageError("--watch needs a file, not standard input") }
    }
}
