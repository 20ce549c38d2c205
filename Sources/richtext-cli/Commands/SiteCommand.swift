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
        var options = SitePlan.Options(
            suffix: call.nameTemplate.map(Path.suffix).flatMap { call.format.suffixes.contains($0) ? $0 : nil }
                ?? call.format.suffixes[0])
        (options.name, options.includesDrafts) = (call.nameTemplate, call.includesDrafts)
        let documents = try selection.documents(in: source)
        let plan: SitePlan
        do {
            plan = try SitePlan(
                documents, locale: selection.locale, resources: source.resources,
                configuration: job.configuration, options: options)
        } catch {
            throw UsageError(error.description)
        }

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

        if !plan.otherFields.isEmpty, !(call.isStandalone && [.html, .markdown].contains(call.format)) {
            job.reporter.note(
                "each file holds one field, which leaves out \(plan.otherFields.prefix(10).joined(separator: ", ")) (see --standalone and --field)"
            )
        }
        let skipped =
            "; skipped \(counted(plan.skippedCount, "draft or archived entry", plural: "draft or archived entries")) (see --drafts)"
        job.reporter.note(
            "wrote \(counted(written, "document")) to \(folder), with \(counted(job.reporter.warningCount, "warning"))"
                + (plan.skippedCount > 0 ? skipped : ""))
    }
}
