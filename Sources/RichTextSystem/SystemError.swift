#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A call to the operating system that failed.
package struct SystemError: LocalizedError, CustomStringConvertible {
    /// What was being done, such as `read notes.json`.
    package let action: String
    package let code: Int32

    init(_ action: String, code: Int32 = errno) {
        self.code = code
        self.action = action
    }

    package var description: String { "can't \(action): \(String(cString: strerror(code)))" }

    package var errorDescription: String? { description }

    /// Runs a call of Foundation's, whose own errors don't name their cause in words.
    static func wrapping<Value>(_ action: @autoclosure () -> String, _ call: () throws -> Value)
        throws(SystemError) -> Value
    {
        do { return try call() } catch {
            let code = ((error as? CocoaError)?.underlying as? POSIXError)?.code.rawValue
            throw SystemError(action(), code: code ?? EIO)
        }
    }

    /// Repeats a call that a signal interrupted, and throws where it fails.
    @discardableResult
    package static func check<Result: SignedInteger>(_ action: @autoclosure () -> String, _ call: () -> Result)
        throws(SystemError) -> Result
    {
        while true {
            let result = call()
            if result >= 0 { return result }
            let code = errno
            if code != EINTR { throw SystemError(action(), code: code) }
        }
    }
}
