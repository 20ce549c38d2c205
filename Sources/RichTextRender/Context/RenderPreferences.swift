import RichTextModel

/// The key of a value of your own that flows up, from renderers to the caller.
public protocol RenderPreferenceKey {
    /// The type of the value.
    associatedtype Value: Sendable
    /// The value before anything is reported.
    static var defaultValue: Value { get }
    /// Combines the value so far with the next one, in document order.
    static func reduce(_ value: inout Value, with next: Value)
}

/// A field of an entry that is on a page. Without a name, it stands for all the entry's fields.
package struct ShownField: Sendable, Hashable {
    package let entry: String
    package let name: String?

    package init(entry: String, name: String?) {
        self.entry = entry
        self.name = name
    }
}

/// What renderers have reported so far.
public struct RenderPreferences: Sendable {
    package internal(set) var headingTitles: [(level: Int, text: String)] = []
    /// The addresses that were linked or loaded, in document order.
    public internal(set) var links: [String] = []
    var lookups: [(link: ResourceLink, target: Resource)] = []
    /// The entries that were shown as blocks, which may repeat.
    package internal(set) var embeddedEntries: [Resource] = []
    /// The rich text fields of entries that were shown in full.
    package internal(set) var shownFields: [ShownField] = []
    private var values: KeyedValues = KeyedValues()

    /// The targets of embeds and links, and what providers looked up, each once.
    public var resources: [Resource] {
        var seen: Set<ResourceLink> = []
        return lookups.filter { seen.insert($0.link).inserted }.map(\.target)
    }

    /// The headings, those of embedded entries too.
    public var headings: [OutlineHeading] { OutlineHeading.outline(of: headingTitles) }

    /// A value of your own.
    public subscript<Key: RenderPreferenceKey>(key: Key.Type) -> Key.Value {
        values[key, default: Key.defaultValue]
    }

    mutating func report<Key: RenderPreferenceKey>(_ key: Key.Type, _ next: Key.Value) {
        Key.reduce(&values[key, default: Key.defaultValue], with: next)
    }
}
