#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension SettingError: LocalizedError {
    /// The key and the message.
    public var errorDescription: String? { description }
}
