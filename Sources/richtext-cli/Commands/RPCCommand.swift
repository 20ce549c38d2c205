import CMalloc
import RichTextModel
import RichTextPublishing
import RichTextRPC
import RichTextSystem

extension Command {
    static let rpc: Command = Command(
        name: "rpc", synopsis: "[options] [FILE...]",
        help: "Answer JSON-RPC requests on standard input, for a server in another language",
        options: [.config, .templates, .with, .theme]
            + Command.render.options.filter { Job.optionNames.contains($0.name) },
        run: RPCCommand.run)
}

/// `richtext rpc`: a reply for each line, until standard input ends.
private enum RPCCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard !(arguments.operands + arguments.values(of: .with)).contains("-") else {
            throw UsageError("with rpc, standard input is for the requests")
        }
        let settings = try Settings(arguments)
        let inputs = try Inputs(arguments, files: arguments.operands, reporter: reporter)
        inputs.need = .anyRecord
        try inputs.expandFolders()
        var job = inputs.job
        job.theme = settings.theme
        let service = RPCService(
            defaults: job, configuration: settings.configuration, linked: inputs.collectorWithLinkedFiles(),
            served: arguments.operands.isEmpty ? nil : inputs.read(), programVersion: Program.version)
        inputs.report(service.findings)
        guard reporter.errorCount == 0 else { return }
        reporter.flush()
        // A warning about the files is no reason to fail at the end, after every request has had its reply.
        reporter.isStrict = false
        keepFreedMemory()
        let dispatcher = service.dispatcher
        var lines = LineReader(.input, limit: inputs.limits.inputBytes)
        while let line = try lines.next() { try File.output.write(dispatcher.reply(to: line)) }
    }

    /// glibc would hand a large reply's memory back to the system, and fault it in again for the next. That costs a fifth.
    private static func keepFreedMemory() {
        #if canImport(Glibc)
        mallopt(M_MMAP_THRESHOLD, 2 << 20)
        mallopt(M_TRIM_THRESHOLD, 4 << 20)
        #endif
    }
}
