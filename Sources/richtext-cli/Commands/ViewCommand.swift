import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem
import RichTextViewer

/// `richtext view`: connects the viewer to the terminal, to signals and to the input.
struct ViewCommand {
    private let job: Job
    private let setup: TerminalSetup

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
        let cause = reporter.held?.first ?? ""
        viewer.message =
            "Not reloaded: "
            + (job.inputPaths.first { cause.hasPrefix($0 + ": ") }.map { cause.dropFirst($0.count + 2) }
                ?? cause[...])
    }

    /// The chosen documents, and those of all other entries as the targets of links.
    private func load() throws -> [ViewerDocument]? {
        guard let source = Inputs(job: job).read() else { return nil }
        let chosen = try job.invocation.selection.documents(in: source)
        let listed = Set(chosen.map(\.entryNumber))
        let others = source.documents.filter { $0.entry != nil && !listed.contains($0.entryNumber) }
        let documents =
            chosen
            + DocumentSelection.choose(
                from: others, locale: try job.invocation.selection.knownLocale(in: source), source.resources)

        var rendering = job.renderingConfiguration
        rendering.allowedSchemes.insert(ViewerDocument.scheme)
        rendering.inlineProvider = DocumentLinks(documents, base: rendering.inlineProvider)
        var renderer = setup.renderer(rendering)
        renderer.target.isInteractive = true
        return documents.enumerated().map { [setup] index, document in
            let title =
                document.entry.flatMap(job.configuration.title)
                ?? (document.place.isEmpty ? "standard input" : document.place)
            let detail = [document.entry?.contentType, document.field, document.locale].compactMap(\.self)
                .joined(separator: " · ")
            return ViewerDocument(
                key: document.viewerKey, title: title, detail: detail, isListed: index < chosen.count
            ) {
                let parts = [Page.Part.document(document).documentPart(locale: nil, decodesAhead: false)]
                setup.pictures?.prefetch(parts, resources: source.resources, renderer: renderer)
                return renderer.record(parts, resources: source.resources)
            }
        }
    }
}

/// Gives each entry that has a document an address which the viewer opens itself.
private struct DocumentLinks: InlineProvider {
    private let documents: [String: [SourceDocument]]
    private let base: (any InlineProvider)?

    init(_ documents: [SourceDocument], base: (any InlineProvider)?) {
        self.documents = Dictionary(grouping: documents) { $0.entry?.id ?? "" }.filter { !$0.key.isEmpty }
        self.base = base
    }

    func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? {
        base?.inlines(for: resource, in: context)
    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        guard resource.kind == .entry, let all = documents[resource.id] else {
            return base?.address(for: resource, in: context)
        }
        let translated = all.filter { $0.locale == context.environment.locale }
        let longest = (translated.isEmpty ? all : translated).max { $0.value.byteCount < $1.value.byteCount }
        return longest.map {
            ViewerDocument.scheme + ":" + $0.viewerKey.percentEncoded(keeping: \.isAlphanumeric)
        }
    }
}

extension SourceDocument {
    fileprivate var viewerKey: String {
        entry.flatMap { $0.id.isEmpty ? nil : [$0.id, field ?? "", locale ?? ""].joined(separator: " ") }
            ?? place
    }
}
