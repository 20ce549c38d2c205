import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// `richtext`: renders to standard output, a file or a folder, once or whenever the input changes.
struct RenderCommand {
    private let job: Job

    init(_ job: Job) { self.job = job }

    func run() throws {
        guard job.invocation.watches else { return try renderOnce() }
        var watcher = Watcher(job)
        while true {
            job.reporter.reset()
            do {
                try RenderCommand(Job(job.invocation, reporter: job.reporter)).renderOnce()
                if let path = job.invocation.output, !job.reporter.hasFailed {
                    job.reporter.note("wrote \(path)")
                }
            } catch {
                job.reporter.error(error)
            }
            while !watcher.hasChanged() { _ = File.readable(among: [], within: Watcher.interval) }
        }
    }

    private func renderOnce() throws {
        if let folder = job.invocation.outputFolder { return try SiteCommand(job, folder: folder).run() }
        var stream = try PageStream(job)
        if job.invocation.writesLines || !isOnePage {
            var mismatch: DocumentSelection.NoMatch?
            try Inputs(job: job).readInParts { source, isWhole in
                let documents: [SourceDocument]
                do throws(DocumentSelection.NoMatch) {
                    documents = try job.documents(in: source)
                } catch {
                    mismatch = error
                    return
                }
                if isWhole { noteUntranslated(in: source, chosen: documents) }
                try stream.write(
                    pages(for: documents, isWhole: isWhole, followsOthers: stream.pageCount > 0),
                    resources: source.resources)
            }
            if let mismatch, stream.pageCount == 0 { throw mismatch }
        } else if let source = Inputs(job: job).read() {
            let documents = try job.documents(in: source)
            noteUntranslated(in: source, chosen: documents)
            try stream.write([page(for: documents)], resources: source.resources)
        }
        try stream.output.finish()
    }

    /// Says so where entries are left out because their rich text is in other locales than the default.
    private func noteUntranslated(in source: RichTextSource, chosen: [SourceDocument]) {
        var selection = job.invocation.selection
        guard selection.locale == nil, !selection.includesAllLocales, source.resources.locales.all.count > 1
        else { return }
        selection.includesAllLocales = true
        let matching = (try? selection.documents(in: source)) ?? []
        let missing = Set(matching.compactMap(\.entryID)).subtracting(chosen.compactMap(\.entryID))
        guard !missing.isEmpty else { return }
        let entries = counted(missing.count, "entry", plural: "entries")
        job.reporter.note("left out \(entries) with rich text only in other locales (see --locale and --all)")
    }

    /// Whether all documents must be rendered together: in one page, or with anchors unique among them.
    private var isOnePage: Bool {
        let call = job.invocation
        if call.format.isMarkup, call.isStandalone || call.hasHeadingIDs { return true }
        return call.hasContents && call.format != .json
    }

    private func pages(for documents: [SourceDocument], isWhole: Bool, followsOthers: Bool) -> [Page] {
        if job.invocation.writesLines || (isWhole && documents.count == 1) { return documents.map(Page.init) }
        return Page.titled(documents, followsOthers: followsOthers)
    }

    private func page(for documents: [SourceDocument]) -> Page {
        let isOneEntry = documents.allSatisfy {
            $0.entry != nil && $0.entryNumber == documents[0].entryNumber && $0.locale == documents[0].locale
        }
        if documents.count == 1 || (isOneEntry && job.invocation.isStandalone),
            let body = Page.body(among: documents, job.configuration)
        {
            return Page(body)
        }
        if job.invocation.isStandalone, job.invocation.format == .markdown,
            documents.contains(where: { $0.entry != nil })
        {
            job.reporter.note(
                "one file can't have the front matter of several entries (see --out-dir and --entry)")
        }
        return Page(parts: Page.titled(documents, followsOthers: false).flatMap(\.parts))
    }
}
