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
        let call = job.invocation
        var stream = try PageStream(job)
        if call.writesLines || !isOnePage {
            var mismatch: DocumentSelection.NoMatch?
            try Inputs(job: job).readInParts { source, isWhole in
                let documents: [SourceDocument]
                do throws(DocumentSelection.NoMatch) {
                    documents = try call.selection.documents(in: source)
                } catch {
                    mismatch = error
                    return
                }
                try stream.write(
                    pages(for: documents, isWhole: isWhole, followsOthers: stream.pageCount > 0),
                    resources: source.resources)
            }
            if let mismatch, stream.pageCount == 0 { throw mismatch }
        } else if let source = Inputs(job: job).read() {
            try stream.write([page(for: call.selection.documents(in: source))], resources: source.resources)
        }
        try stream.output.finish()
    }

    /// Whether all documents must be rendered together: inside one page, or with anchors that are unique among them.
    private var isOnePage: Bool {
        let call = job.invocation
        return call.format != .json
            && (call.hasContents
                || ([.html, .markdown].contains(call.format) && (call.isStandalone || call.hasHeadingIDs)))
    }

    private func pages(for documents: [SourceDocument], isWhole: Bool, followsOthers: Bool) -> [Page] {
        if job.invocation.writesLines || (isWhole && documents.count == 1) { return documents.map(Page.init) }
        return Page.titled(documents, followsOthers: followsOthers, job.configuration)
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
        return Page(parts: Page.titled(documents, followsOthers: false, job.configuration).flatMap(\.parts))
    }
}
