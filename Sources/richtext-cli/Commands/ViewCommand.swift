import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem
import RichTextViewer

extension Command {
    static let view: Command = Command(
        name: "view", synopsis: "[options] [FILE|FOLDER...]",
        help: "Read in the interactive viewer, where ? shows the keys",
        options: Inputs.options + TerminalSetup.options + Settings.options + [.watch],
        ignoredOptions: render.options + [.json]
    ) { arguments, reporter in
        guard !File.output.isTerminal else { return try ViewCommand(arguments, reporter: reporter).run() }
        var arguments = arguments
        arguments[.to] = Job.Format.terminal.rawValue
        try RenderCommand.run(arguments, reporter: reporter)
    }
}

/// `richtext view`: connects the viewer to the terminal, to signals and to the input.
struct ViewCommand {
    private let arguments: Arguments
    let inputs: Inputs
    let settings: Settings
    let setup: TerminalSetup

    init(_ arguments: Arguments, reporter: Reporter) throws {
        self.arguments = arguments
        inputs = try Inputs(arguments, reporter: reporter)
        try inputs.expandFolders()
        settings = try Settings(arguments)
        setup = try TerminalSetup(arguments, settings, inputs, for: .viewer)
    }

    func run() throws {
        var watcher = arguments.has(.watch) ? try Watcher(inputs, arguments) : nil
        guard let documents = try load() else { return }
        inputs.reporter.flush()
        let terminal = try TerminalDevice()
        var viewer = Viewer(
            documents, columns: size.columns, rows: size.rows, widestPage: arguments.number(.width) ?? 100,
            usesVisualOrder: setup.renderer.target.usesVisualOrder)
        var painter = Painter(colors: setup.renderer.target.colors)
        var decoder = KeyDecoder()

        Signals.watch([SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])
        enter(terminal)
        defer { leave(terminal) }
        while true {
            try File.output.write(painter.paint(viewer))
            // A lone Escape is told from the start of a sequence by the pause after it.
            let idleTime = watcher == nil ? File.forever : Watcher.interval
            let ready = File.readable(
                among: [terminal.file, Signals.file], within: decoder.isWaiting ? 0.04 : idleTime)
            if ready[1], let signal = Signals.next() {
                if signal != SIGWINCH {
                    leave(terminal)
                    Signals.deliver(signal)
                    enter(terminal)
                }
                viewer.resize(columns: size.columns, rows: size.rows)
                painter.forget()
            }
            var typed = ByteBuffer()
            if ready[0], try !terminal.file.readSome(into: &typed, atMost: 1024) { return }
            for key in ready[0] ? decoder.keys(in: typed.array) : decoder.flush() {
                switch viewer.handle(key) {
                case .quit?: return
                case .open(let address)?:
                    do { try Subprocess.launch([Self.opener, address]) } catch {
                        viewer.message = error.description
                    }
                case nil: break
                }
            }
            if watcher?.hasChanged() ?? false { reload(&viewer) }
        }
    }

    #if canImport(Darwin)
    private static let opener: String = "open"
    #else
    private static let opener: String = "xdg-open"
    #endif

    private var size: (columns: Int, rows: Int) {
        TerminalDevice.size(of: .output).map { ($0.columns, $0.rows) } ?? (80, 24)
    }

    private func enter(_ terminal: TerminalDevice) {
        terminal.beginRawInput()
        try? File.output.write((setup.setsBidiMode ? BidiMode.off : "") + Painter.entering)
    }

    private func leave(_ terminal: TerminalDevice) {
        try? File.output.write(Painter.leaving + (setup.setsBidiMode ? BidiMode.on : ""))
        terminal.restore()
    }

    /// A file that is only half written leaves the last good page up.
    private func reload(_ viewer: inout Viewer) {
        let reporter = Reporter()
        reporter.held = []
        do {
            if let documents = try ViewCommand(arguments, reporter: reporter).load(),
                reporter.errorCount == 0
            {
                return viewer.reload(documents)
            }
        } catch {
            reporter.error(error)
        }
        // The file's name would leave little room for the cause.
        var cause = reporter.held?.first ?? ""
        if let path = inputs.paths.first(where: { cause.hasPrefix($0 + ": ") }) {
            cause.removeFirst(path.count + 2)
        }
        viewer.message = "Not reloaded: " + cause
    }
}
