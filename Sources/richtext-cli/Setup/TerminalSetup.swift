import RichTextImages
import RichTextModel
import RichTextRender
import RichTextSystem

/// What the options, the environment and the terminal itself say about width, colour and pictures.
struct TerminalSetup {
    /// Where the rendered text goes.
    enum Destination { case standardOutput, viewer, elsewhere }

    static let options: [Option] = [.width, .color, .bidi, .images, .fetchImages, .allowOrigin]

    private(set) var renderer: RichTextRenderer<TerminalTarget>
    private(set) var pictures: PictureLibrary?
    /// Whether the terminal must be told to leave the order of the text alone.
    let setsBidiMode: Bool

    init(_ arguments: Arguments, _ settings: Settings, _ inputs: Inputs, for destination: Destination)
        throws(UsageError)
    {
        let isTerminal = destination != .elsewhere && File.output.isTerminal
        let size = isTerminal ? TerminalDevice.size(of: .output) : nil
        let hasColor = Self.hasColor(arguments, isTerminal: isTerminal)
        var target = TerminalTarget(
            width: inputs.job.width ?? size.map { min($0.columns, 100) } ?? 80,
            colors: hasColor ? Self.colorDepth : .plain, theme: settings.theme)
        target.movesCursor = isTerminal
        let takesEscapes = isTerminal && environmentValue("TERM") != "dumb"
        target.usesVisualOrder = inputs.job.usesVisualOrder ?? (takesEscapes && !BidiMode.isStuckOn)
        setsBidiMode = takesEscapes && target.usesVisualOrder
        renderer = RichTextRenderer(configuration: inputs.job.rendering, target: target)

        renderer.configuration.highlighter = hasColor ? BuiltInHighlighter() : nil
        let downloader = try Self.downloader(arguments)
        let converted = inputs.files.filter { $0 != "-" && !(inputs.format(of: $0) is ContentfulReader) }
        let folders = Set(converted.map(Path.folder)).sorted()
        guard hasColor, arguments[.images] != "none",
            downloader != nil || settings.assetFolder != nil || !folders.isEmpty
        else { return }

        let chosen = arguments[.images].flatMap(PictureProtocol.init)
        var style = PictureStyle(
            Self.pictureProtocol(chosen, isViewer: destination == .viewer, isTerminal: isTerminal))
        style.cell = size?.cell ?? style.cell
        style.maximumRows = min(max((size?.rows ?? 100) - 4, 4), style.maximumRows)
        if style.method == .kitty { renderer.target.colors = .trueColor }
        pictures = PictureLibrary(
            style: style, columns: destination == .viewer ? arguments.number(.width) ?? 100 : target.width,
            assetFolder: settings.assetFolder, documentFolders: folders, downloader: downloader,
            limits: inputs.limits)
        pictures?.install(in: &renderer)
    }

    private static func downloader(_ arguments: Arguments) throws(UsageError) -> PictureDownloader? {
        var downloader = PictureDownloader()
        for url in arguments.values(of: .allowOrigin) {
            guard ["https://", "http://"].contains(where: url.hasPrefix),
                url == url.origin || url == url.origin + "/", !url.origin.hasSuffix("/")
            else {
                throw UsageError("--allow-origin takes a scheme and a host, such as https://cdn.example.com")
            }
            downloader.origins.append(url.origin)
        }
        return arguments.has(.fetchImages) ? downloader : nil
    }

    static func hasColor(_ arguments: Arguments, isTerminal: Bool) -> Bool {
        if let choice = ["always": true, "never": false][arguments[.color]] { return choice }
        guard environmentValue("NO_COLOR") == nil,
            !["0", "false"].contains(environmentValue("FORCE_COLOR")?.lowercased())
        else { return false }
        let isForced = ["CLICOLOR_FORCE", "FORCE_COLOR"].contains { environmentValue($0) ?? "0" != "0" }
        return isForced
            || (isTerminal && environmentValue("TERM") != "dumb" && environmentValue("CLICOLOR") != "0")
    }

    private static var colorDepth: ColorDepth {
        if ["truecolor", "24bit"].contains(environmentValue("COLORTERM")) { return .trueColor }
        return (environmentValue("TERM") ?? "").contains("256color") ? .ansi256 : .ansi16
    }

    private static func pictureProtocol(_ chosen: PictureProtocol?, isViewer: Bool, isTerminal: Bool)
        -> PictureProtocol
    {
        func detect() -> PictureProtocol {
            .detect(environment: environmentValue) {
                isViewer ? [] : (try? TerminalDevice().attributes()) ?? []
            }
        }
        let method = chosen ?? (isTerminal ? detect() : .blocks)
        // Only pictures that are made of cells can scroll with the text.
        return isViewer && method != .kitty ? .blocks : method
    }
}

extension Option {
    static let width: Option = Option(
        .terminal, "width", short: "w", value: .number(10...10_000),
        "The columns. Default: the terminal's, at most 100, or 80 in a pipe")
    static let color: Option = Option(
        .terminal, "color", value: .choice(["auto", "always", "never"]),
        "Colour and clickable links. auto honours NO_COLOR, CLICOLOR_FORCE and FORCE_COLOR")
    static let bidi: Option = Option(
        .terminal, "bidi", value: .choice(["auto", "visual", "logical"]),
        "Right-to-left text: visual reorders and mirrors it, and logical leaves it alone, as auto does in a pipe"
    )
    static let images: Option = Option(
        .terminal, "images", value: .choice(["auto"] + PictureProtocol.allCases.map(\.rawValue) + ["none"]),
        "How pictures are drawn")
    fileprivate static let fetchImages: Option = Option(
        .terminal, "fetch-images",
        "Download pictures from Contentful with curl. Without this, rendering never uses the network")
    fileprivate static let allowOrigin: Option = Option(
        .terminal, "allow-origin", value: .text("URL"),
        "Download from this origin too, such as https://cdn.example.com. Can be repeated")
}
