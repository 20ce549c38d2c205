import RichTextModel
import RichTextRender
import RichTextSystem

/// Runs one call of the program, and turns what happens into an exit status.
enum Program {
    static let version: String = "1.0.0"

    static func run(arguments: [String]) -> Int32 {
        Signals.ignoreWriteFailures()
        let reporter = Reporter()
        do {
            let invocation = try Invocation(arguments: arguments)
            if let text = invocation.information {
                try File.output.write(text)
                return 0
            }
            (reporter.isQuiet, reporter.isStrict) = (invocation.isQuiet, invocation.isStrict)
            let job = try Job(invocation, reporter: reporter)
            switch invocation.command {
            case .view where File.output.isTerminal: try ViewCommand(job).run()
            case .render, .view: try RenderCommand(job).run()
            case .list: try ListCommand(job).run()
            case .validate: try ValidateCommand(job).run()
            }
        } catch let error as UsageError {
            reporter.error(error.message)
            return 2
        } catch let error as SystemError where error.code == EPIPE {
            // Whoever reads the output has seen enough.
        } catch {
            reporter.error(error)
        }
        return reporter.hasFailed ? 1 : 0
    }
}

/// A wrong call, which ends with status 2.
struct UsageError: Error {
    let message: String
    init(_ message: String) { self.message = message }
}

/// A failure that ends the run with status 1.
struct Failure: Error, CustomStringConvertible {
    let description: String
    init(_ description: String) { self.description = description }
}
