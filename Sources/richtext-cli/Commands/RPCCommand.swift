import RichTextModel
import RichTextPublishing
import RichTextSystem

extension Command {
    static let rpc: Command = Command(
        name: "rpc", synopsis: "[options] [FILE...]",
        help: "Answer JSON-RPC requests on standard input, for a server in another language",
        options: [.config, .templates, .with, .theme] + RPCRequest.renderingOptions,
        run: RPCCommand.run)
}

/// `richtext rpc`: a reply for each line, until standard input ends.
private enum RPCCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        guard let service = try RPCService(arguments, reporter: reporter) else { return }
        reporter.flush()
        // A warning about the files is no reason to fail at the end, after every request has had its reply.
        reporter.isStrict = false
        let dispatcher = RPCDispatcher(methods: service.methods, limits: service.limits)
        var lines = LineReader(.input, limit: service.limits.inputBytes)
        while let line = try lines.next() { try File.output.write(dispatcher.reply(to: line)) }
    }
}
