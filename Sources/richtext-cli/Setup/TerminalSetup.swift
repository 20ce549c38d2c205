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
        let colors = Self.colors(choice: call.color, isTerminal: isTerminal, environment: environmentValue)
        target = TerminalTarget(
            width: call.width ?? size.map { min($0.columns, 100) } ?? 80, colors: colors, theme: job.theme)
        target.movesCursor = isTerminal

        let folders =
            Set(call.files.filter { $0 != "-" && job.isMarkdown($0) }.map(Path.folder)).sorted()
        guard colors != .plain, call.images != "none",
            call.fetchesImages || call.assetFolder != nil || !folders.isEmpty
        else { return }

        let mayAsk = isTerminal && call.command != .view
        var style = PictureStyle(
            PictureProtocol(rawValue: call.images)
                ?? (isTerminal
                    ? .detect(environment: environmentValue) {
                        mayAsk ? (try? TerminalDevice().attributes()) ?? [] : []
                    } : .blocks))
        // Only pictures that are made of cells can scroll with the text.
        if call.command == .view, style.method != .kitty { style.method = .blocks }
        if style.method == .kitty { target.colors = .trueColor }
        style.cell = size?.cell ?? style.cell
        style.maximumRows = min(max((size?.rows ?? 100) - 4, 4), style.maximumRows)

        var downloader = Downloader()
        downloader.origins += call.allowedOrigins
        let columns = call.command == .view ? call.width ?? 100 : target.width
        pictures = PictureLibrary(
            style: style, columns: columns, assetFolder: call.assetFolder, markdownFolders: folders,
            downloader: call.fetchesImages ? downloader : nil,
            limits: job.limits)
    }

    func renderer(_ configuration: RenderingConfiguration) -> RichTextRenderer<TerminalTarget> {
        var renderer = RichTextRenderer(configuration: configuration, target: target)
        pictures?.install(in: &renderer)
        return renderer
    }

    private static func colors(choice: String, isTerminal: Bool, environment: (String) -> String?) -> ColorDepth
    {
        let term = environment("TERM") ?? ""
        let isForced = ["CLICOLOR_FORCE", "FORCE_COLOR"].contains { environment($0) ?? "0" != "0" }
        let isWanted =
            environment("NO_COLOR") == nil
            && (isForced || (isTerminal && term != "dumb" && environment("CLICOLOR") != "0"))
        guard choice == "always" || (choice == "auto" && isWanted) else { return .plain }
        if ["truecolor", "24bit"].contains(environment("COLORTERM")) { return .trueColor }
        return term.contains("256color") ? .ansi256 : .ansi16
    }
}
