import RichTextImages
import RichTextModel
import RichTextRender
import RichTextSystem

/// What the options, the environment and the terminal itself say about width, colour and pictures.
struct TerminalSetup {
    private(set) var target: TerminalTarget
    private(set) var pictures: PictureLibrary?

    init(_ job: Job) {
        let call = job.invocation
        let isTerminal =
            call.output == nil && call.outputFolder == nil && !call.writesLines && File.output.isTerminal
        let size = isTerminal ? TerminalDevice.size(of: .output) : nil
        let hasColor = call.wantsColor ?? Self.environmentWantsColor(isTerminal: isTerminal)
        target = TerminalTarget(
            width: call.width ?? size.map { min($0.columns, 100) } ?? 80,
            colors: hasColor ? Self.colorDepth : .plain,
            theme: job.theme)
        target.movesCursor = isTerminal

        let folders = Set(call.files.filter { $0 != "-" && job.isMarkdown($0) }.map(Path.folder)).sorted()
        guard hasColor, call.drawsPictures, call.fetchesImages || call.assetFolder != nil || !folders.isEmpty
        else { return }
        var style = PictureStyle(Self.pictureProtocol(for: call, isTerminal: isTerminal))
        style.cell = size?.cell ?? style.cell
        style.maximumRows = min(max((size?.rows ?? 100) - 4, 4), style.maximumRows)
        if style.method == .kitty { target.colors = .trueColor }
        var downloader = Downloader()
        downloader.origins += call.allowedOrigins
        pictures = PictureLibrary(
            style: style, columns: call.command == .view ? call.width ?? 100 : target.width,
            assetFolder: call.assetFolder, markdownFolders: folders,
            downloader: call.fetchesImages ? downloader : nil,
            limits: job.limits)
    }

    func renderer(_ configuration: RenderingConfiguration) -> RichTextRenderer<TerminalTarget> {
        var renderer = RichTextRenderer(configuration: configuration, target: target)
        pictures?.install(in: &renderer)
        return renderer
    }

    private static func environmentWantsColor(isTerminal: Bool) -> Bool {
        guard environmentValue("NO_COLOR") == nil else { return false }
        let isForced = ["CLICOLOR_FORCE", "FORCE_COLOR"].contains { environmentValue($0) ?? "0" != "0" }
        return isForced
            || (isTerminal && environmentValue("TERM") != "dumb" && environmentValue("CLICOLOR") != "0")
    }

    private static var colorDepth: ColorDepth {
        if ["truecolor", "24bit"].contains(environmentValue("COLORTERM")) { return .trueColor }
        return environmentValue("TERM")?.contains("256color") == true ? .ansi256 : .ansi16
    }

    private static func pictureProtocol(for call: Invocation, isTerminal: Bool) -> PictureProtocol {
        let isViewer = call.command == .view
        func detect() -> PictureProtocol {
            .detect(environment: environmentValue) {
                isViewer ? [] : (try? TerminalDevice().attributes()) ?? []
            }
        }
        let method = call.pictureProtocol ?? (isTerminal ? detect() : .blocks)
        // Only pictures that are made of cells can scroll with the text.
        return isViewer && method != .kitty ? .blocks : method
    }
}
