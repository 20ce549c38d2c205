import RichTextModel

/// A mistake in a theme or a configuration file.
public struct SettingError: Error, Sendable, Hashable, CustomStringConvertible {
    /// The keys that lead to the mistake, such as `styles.link`.
    public let key: String
    /// What is wrong there.
    public let message: String

    package init(_ key: String, _ message: String) {
        self.key = key
        self.message = message
    }

    /// The error for a key that is none of `known`.
    package static func unknownKey(_ key: String, known: [String]) -> SettingError {
        SettingError(key, "there is no such setting; the choices are \(known.joined(separator: ", "))")
    }

    /// The key and the message.
    public var description: String { key.isEmpty ? message : "\(key): \(message)" }
}
