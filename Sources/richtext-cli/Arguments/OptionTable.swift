import RichTextImages
import RichTextRender

extension Option {
    /// Every option, under its heading in the help.
    static let sections: [(title: String, options: [Option])] = [
        ("Input", input), ("Output", output), ("Terminal", terminal), ("HTML and Markdown", markup),
        ("General", general),
    ]

    private static let input: [Option] = [
        Option(
            "from", short: "f", value: .choice(["json", "markdown"]),
            "The input's format. Default: Markdown by its extension, else JSON or JSON Lines"
        ) { $0.inputFormat = Invocation.Format(rawValue: $1) },
        Option("with", value: .file, "More entries and assets to resolve links against. Can be repeated") {
            $0.linkedFiles.append($1)
        },
        Option("entry", value: .text("ID"), "Only the documents of this entry") { $0.selection.entry = $1 },
        Option("content-type", value: .text("ID"), "Only entries of this content type") {
            $0.selection.contentType = $1
        },
        Option("field", value: .text("NAME"), "Only this field") { $0.selection.field = $1 },
        Option("locale", value: .text("CODE"), "This locale, with its fallbacks. Default: the space's default")
        { $0.selection.locale = $1 },
        Option("all", "Every document: all locales, and linked entries too") { call, _ in
            (call.selection.includesLinked, call.selection.includesAllLocales) = (true, true)
        },
    ]

    private static let output: [Option] = [
        Option(
            "to", short: "t", value: .choice(Invocation.Format.allCases.map(\.rawValue)),
            "The format. Default: by the output's extension, else terminal, or markdown for a folder"
        ) { $0.chosenFormat = Invocation.Format(rawValue: $1) },
        Option(
            "output", short: "o", value: .file,
            "Write to a file, which is replaced only once the new one is complete"
        ) { $0.output = $1 },
        Option("out-dir", value: .folder, "Write a file for each entry and locale, with links between them") {
            $0.outputFolder = $1
        },
        Option(
            "name", value: .text("TEMPLATE"),
            "The names of those files, such as '${locale}/${slug}'. Default: the slug, else the id"
        ) { $0.nameTemplate = $1 },
        Option("drafts", "Write an export's drafts and archived entries to the folder too") { call, _ in
            call.includesDrafts = true
        },
        Option(
            "jsonl",
            "Write a line of JSON for each document, with its entry, contentType, field, locale, title and output"
        ) { call, _ in call.writesLines = true },
        Option("json", "With list and validate: write an array of objects") { call, _ in call.writesJSON = true
        },
        Option("config", value: .file, "How content types are shown, and a theme") {
            $0.configurationFile = $1
        },
        Option(
            "float", value: .choice(["auto", "left", "right", "none"]),
            "Where embeds float. auto floats a narrow one that has enough text after it"
        ) {
            $0.floats = ["left": .always(.left), "right": .always(.right), "none": .never][$1] ?? .automatic
        },
        Option(
            "assets", value: .folder,
            "An export's downloaded files: to draw in the terminal, or to copy into the folder"
        ) { $0.assetFolder = $1 },
        Option(
            "allow-scheme", value: .text("SCHEME"),
            "Link this scheme too, beside http, https, mailto and tel. Can be repeated"
        ) { $0.allowedSchemes.append($1.lowercased()) },
        Option("watch", "With view, --output or --out-dir: render again when the input changes") { call, _ in
            call.watches = true
        },
    ]

    private static let terminal: [Option] = [
        Option(
            "width", short: "w", value: .number(10...10_000),
            "The columns. Default: the terminal's, at most 100, or 80 in a pipe"
        ) { $0.width = Int($1) },
        Option(
            "color", value: .choice(["auto", "always", "never"]),
            "Colour and clickable links. auto honours NO_COLOR, CLICOLOR_FORCE and FORCE_COLOR"
        ) { $0.color = $1 },
        Option(
            "theme", value: .text("NAME", suggestions: Theme.builtIn.map(\.key)),
            "default, dark, light, ascii, or a theme file"
        ) { $0.theme = $1 },
        Option(
            "images", value: .choice(["auto"] + PictureProtocol.allCases.map(\.rawValue) + ["none"]),
            "How pictures are drawn"
        ) { $0.images = $1 },
        Option(
            "fetch-images",
            "Download pictures from Contentful with curl. Without this, the network is never used"
        ) { call, _ in call.fetchesImages = true },
        Option(
            "allow-origin", value: .text("URL"),
            "Download from this origin too, such as https://cdn.example.com. Can be repeated"
        ) { call, url throws(UsageError) in
            let origin = url.hasSuffix("/") ? String(url.dropLast()) : url
            guard ["https://", "http://"].contains(where: origin.hasPrefix),
                origin.pieces(separatedBy: "/").count == 3
            else {
                throw UsageError("--allow-origin takes a scheme and a host, such as https://cdn.example.com")
            }
            call.allowedOrigins.append(origin)
        },
    ]

    private static let markup: [Option] = [
        Option("standalone", "A whole HTML page, or Markdown with front matter") { call, _ in
            call.isStandalone = true
        },
        Option("toc", "Add a table of contents") { call, _ in call.hasContents = true },
        Option("heading-ids", "Give headings the anchors that GitHub would") { call, _ in
            call.hasHeadingIDs = true
        },
        Option(
            "link-target", value: .text("NAME", suggestions: ["_blank"]), "The target of external links in HTML"
        ) { $0.linkTarget = $1 },
        Option(
            "link-rel", value: .text("WORDS", suggestions: ["noopener", "nofollow"]),
            "The rel of external links in HTML"
        ) { $0.linkRel = $1 },
        Option(
            "flavor", value: .choice(["contentful"]),
            "HTML exactly as Contentful's JavaScript renderer writes it"
        ) { call, _ in call.isContentfulFlavor = true },
    ]

    private static let general: [Option] = [
        Option("strict", "Fail on any warning") { call, _ in call.isStrict = true },
        Option("quiet", short: "q", "Print no warnings") { call, _ in call.isQuiet = true },
        Option(
            "jobs", short: "j", value: .number(1...256),
            "The cores to use. The output is the same for any number. Default: all"
        ) { $0.jobs = Int($1) ?? 1 },
        Option("completions", value: .choice(["bash", "zsh", "fish"]), "Print the completions for a shell") {
            $0.information = Completions.script(for: $1)
        },
        Option("man", "Print the manual page") { call, _ in call.information = Manual.roff },
        Option("version", "Print the version") { call, _ in call.information = "richtext \(Program.version)\n"
        },
        Option("help", short: "h", "Print this help") { call, _ in call.information = Manual.help },
    ]
}
