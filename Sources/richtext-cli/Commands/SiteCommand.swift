import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// `richtext --out-dir`: a file for each entry and locale.
struct SiteCommand {
    private let job: Job
    private let folder: String

    init(_ job: Job, folder: String) {
        self.job = job
        self.folder = folder
    }

    func run() throws {
        guard let source = Inputs(job: job).read() else { return }
        let call = job.invocation
        var selection = call.selection
        selection.includesAllLocales = true
        let plan = try plan(for: selection.documents(in: source), resources: source.resources)

        var rendering = job.renderingConfiguration
        let site = Site(
            plan, folder: folder, assetFolder: call.format == .terminal ? nil : call.assetFolder,
            base: rendering.inlineProvider)
        rendering.inlineProvider = site
        AtomicFile.removeUnfinishedOnInterrupt()
        var written = 0
        let missing = try site.write(
            with: job.pageWriter(rendering, terminal: nil), jobs: call.jobs, protecting: job.protectedFiles
        ) { warnings in
            written += 1
            job.reporter.warn(warnings)
            job.reporter.progress(written, of: plan.files.count)
        }
        for address in missing {
            job.reporter.warn("\(address) is not in \(call.assetFolder ?? ""), so it stays a remote address")
        }

        summarize(plan)
    }

    private func plan(for documents: [SourceDocument], resources: ResourceSet) throws(UsageError) -> SitePlan {
        let call = job.invocation
        let named = call.format.suffixes.first { $0 == call.nameTemplate.map(Path.suffix) }
        var options = SitePlan.Options(suffix: named ?? call.format.suffixes[0])
        (options.name, options.includesDrafts) = (call.nameTemplate, call.includesDrafts)
        do {
            return try SitePlan(
                documents, locale: call.selection.locale, resources: resources,
                configuration: job.configuration,
                options: options)
        } catch {
            throw UsageError(error.description)
        }
    }

    private func summarize(_ plan: SitePlan) {
        if !plan.otherFields.isEmpty, !(job.invocation.isStandalone && job.invocation.format.isMarkup) {
            let fields = plan.otherFields.prefix(10).joined(separator: ", ")
            let options = job.invocation.format.isMarkup ? "--standalone and --field" : "--field"
            job.reporter.note("each file holds one field, which leaves out \(fields) (see \(options))")
        }
        let (files, warnings) = (
            counted(plan.files.count, "document"), counted(job.reporter.warningCount, "warning")
        )
        let drafts = counted(plan.skippedCount, "draft or archived entry", plural: "draft or archived entries")
        let skipped = plan.skippedCount > 0 ? "; skipped \(drafts) (see --drafts)" : ""
        job.reporter.note("wrote \(files) to \(folder), with \(warnings)\(skipped)")
    }
}
