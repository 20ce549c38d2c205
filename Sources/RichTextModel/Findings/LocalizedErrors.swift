#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// Without these, `localizedDescription` would say only "error 1".

extension ReadingError: LocalizedError {
    /// The place and the cause.
    public var errorDescription: String? { description }
}

extension UnpublishedEdits: LocalizedError {
    /// The cause, and the entries.
    public var errorDescription: String? { description }
}

extension DocumentSelection.NoMatch: LocalizedError {
    /// What was asked for, and what the input has.
    public var errorDescription: String? { description }
}
