import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem
import RichTextViewer

/// `richtext view`: connects the viewer to the terminal, to signals and to the input.
struct ViewCommand {
    let job: Job
    let setup: TerminalSetup

    init(_ job: Job) {
        self.job = job
        setup = TerminalSetup(job)
    }

    func run() throws {
        var watcher = job.invocation.watches ? Watcher(job) : nil
        guard let documents = try load() else { return }
        let terminal = try TerminalDevice()
        var viewer = Viewer(
            documents, columns: size.columns, rows: size.rows, widestPage: job.invocation.width ?? 100)
        var (painter, decoder) = (Painter(colors: setup.target.colors), KeyDecoder())

        Signals.watch([SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])
        enter(terminal)
        defer { leave(terminal) }
        while true {
            try File.output.write(painter.paint(viewer))
            let ready = File.readable(
                among: [terminal.file, Signals.file],
                within: decoder.isWaiting ? 0.04 : watcher == nil ? -1 : Watcher.interval)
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
            if watcher?.hasChanged() == true { reload(&viewer) }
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
        try? File.output.write(Painter.entering)
    }

    private func leave(_ terminal: TerminalDevice) {
        try? File.output.write(Painter.leaving)
        terminal.restore()
    }

    /// A file that is only half written leaves the last good page up.
    private func reload(_ viewer: inout Viewer) {
        let reporter = Reporter()
        reporter.held = []
        do {
            if let documents = try ViewCommand(Job(job.invocation, reporter: reporter)).load(),
                reporter.errorCount == 0
            {
                return viewer.reload(documents)
            }
        } catch {
            reporter.error(error)
        }
        // The file's name would leave little room for the cause.
        var cause = reporter.held?.first ?? ""
        if let path = job.inputPaths.first(where: { cause.hasPrefix($0 + ": ") }) {
            cause.removeFirst(path.count + 2)
        }
        viewer.message = "Not reloaded: " + cause
    }
}
