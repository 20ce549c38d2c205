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
        .filter("entry", "ID", \.entry, "Only the documents of this entry"),
        .filter("content-type", "ID", \.contentType, "Only entries of this content type"),
        .filter("field", "NAME", \.field, "Only this field"),
        .filter("locale", "CODE", \.locale, "This locale, with its fallbacks. Default: the space's default"),
        Option("all", "Every document: all locales, and linked entries too") { call, _ in
            (call.selection.includesLinked, call.selection.includesAllLocales) = (true, true)
        },
    ]

    private static let output: [Option] = [
        Option(
            "to", short: "t", value: .choice(Invocation.Format.allCases.map(\.rawValue)),
            "The format. Default: by the output's extension, else terminal, or markdown for a folder"
        ) { $0.chosenFormat = Invocation.Format(rawValue: $1) },
        .setting(
            "output", short: "o", .file, \.output,
            "Write to a file, which is replaced only once the new one is complete"),
        .setting(
            "out-dir", .folder, \.outputFolder,
            "Write a file for each entry and locale, with links between them"),
        .setting(
            "name", .text("TEMPLATE"), \.nameTemplate,
            "The names of those files, such as '${locale}/${slug}'. Default: the slug, else the id"),
        .flag("drafts", \.includesDrafts, "Write an export's drafts and archived entries to the folder too"),
        .flag(
            "jsonl", \.writesLines,
            "A line of JSON for each document, with its entry, contentType, field, locale, title and output"
        ),
        .flag("json", \.writesJSON, "With list and validate: write an array of objects"),
        .setting("config", .file, \.configurationFile, "How content types are shown, and a theme"),
        Option(
            "float", value: .choice(["auto", "left", "right", "none"]),
            "Where embeds float. auto floats a narrow one that has enough text after it"
        ) { $0.floats = ["left": .always(.left), "right": .always(.right), "none": .never][$1] ?? .automatic },
        .setting(
            "assets", .folder, \.assetFolder,
            "An export's downloaded files: to draw in the terminal, or to copy into the folder"),
        Option(
            "allow-scheme", value: .text("SCHEME"),
            "Link this scheme too, beside http, https, mailto and tel. Can be repeated"
        ) { $0.allowedSchemes.append($1.lowercased()) },
        .flag("watch", \.watches, "With view, --output or --out-dir: render again when the input changes"),
    ]

    private static let terminal: [Option] = [
        Option(
            "width", short: "w", value: .number(10...10_000),
            "The columns. Default: the terminal's, at most 100, or 80 in a pipe"
        ) { $0.width = Int($1) },
        Option(
            "color", value: .choice(["auto", "always", "never"]),
            "Colour and clickable links. auto honours NO_COLOR, CLICOLOR_FORCE and FORCE_COLOR"
        ) { $0.wantsColor = ["always": true, "never": false][$1] },
        .setting(
            "theme", .text("NAME", suggestions: Theme.builtIn.map(\.key)), \.theme,
            "default, dark, light, ascii, or a theme file"),
        Option(
            "images", value: .choice(["auto"] + PictureProtocol.allCases.map(\.rawValue) + ["none"]),
            "How pictures are drawn"
        ) { ($0.drawsPictures, $0.pictureProtocol) = ($1 != "none", PictureProtocol(rawValue: $1)) },
        .flag(
            "fetch-images", \.fetchesImages,
            "Download pictures from Contentful with curl. Without this, the network is never used"),
        Option(
            "allow-origin", value: .text("URL"),
            "Download from this origin too, such as https://cdn.example.com. Can be repeated"
        ) { call, url throws(UsageError) in call.allowedOrigins.append(try origin(url)) },
    ]

    private static let markup: [Option] = [
        .flag("standalone", \.isStandalone, "A whole HTML page, or Markdown with front matter"),
        .flag("toc", \.hasContents, "Add a table of contents"),
        .flag("heading-ids", \.hasHeadingIDs, "Give headings the anchors that GitHub would"),
        .setting(
            "link-target", .text("NAME", suggestions: ["_blank"]), \.linkTarget,
            "The target of external links in HTML"),
        .setting(
            "link-rel", .text("WORDS", suggestions: ["noopener", "nofollow"]), \.linkRel,
            "The rel of external links in HTML"),
        Option(
            "flavor", value: .choice(["contentful"]),
            "HTML exactly as Contentful's JavaScript renderer writes it"
        ) { call, _ in call.isContentfulFlavor = true },
    ]

    private static let general: [Option] = [
        .flag("strict", \.isStrict, "Fail on any warning"),
        .flag("quiet", short: "q", \.isQuiet, "Print no warnings"),
        Option(
            "jobs", short: "j", value: .number(1...256),
            "The cores to use. The output is the same for any number. Default: all"
        ) { $0.jobs = Int($1) ?? 1 },
        Option("completions", value: .choice(["bash", "zsh", "fish"]), "Print the completions for a shell") {
            $0.information = Completions.script(for: $1)
        },
        .information("man", "Print the manual page") { Manual.roff },
        .information("version", "Print the version") { "richtext \(Program.version)\n" },
        .information("help", short: "h", "Print this help") { Manual.help },
    ]

    private static func origin(_ url: String) throws(UsageError) -> String {
        let origin = url.hasSuffix("/") ? String(url.dropLast()) : url
        guard ["https://", "http://"].contains(where: origin.hasPrefix),
            origin.pieces(separatedBy: "/").count == 3
        else {
            throw UsageError("--allow-origin takes a scheme and a host, such as https://cdn.example.com")
        }
        return origin
    }
}
