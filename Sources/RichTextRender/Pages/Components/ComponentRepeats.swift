import RichTextModel

/// Counts the components on a page, so that it stays in proportion to the entries that it reaches.
struct ComponentRepeats: Sendable {
    /// What a page may repeat however small it is, such as one button on each of a hundred cards.
    private static let freeBytes: Int = 64 << 10

    private var seen: Set<String> = []
    private var firstBytes: Int = 0
    private var repeatedBytes: Int = 0

    var isEmpty: Bool { seen.isEmpty }

    /// Counts an entry, and returns whether the page can afford it.
    mutating func admits(_ entry: Resource, factor: Int) -> Bool {
        // Adding up a long list on each use would take quadratic time.
        let size = entry.fields.reduce(256) {
            $0 + ($1.value.array.map { $0.count * 64 } ?? $1.value.byteCount)
        }
        guard !entry.id.isEmpty, !seen.insert(entry.id).inserted else {
            firstBytes += size
            return true
        }
        guard repeatedBytes + size <= Self.freeBytes + firstBytes * min(factor, 1 << 20) else { return false }
        repeatedBytes += size
        return true
    }
}

extension RenderContext {
    mutating func admitsRepeat(of entry: Resource) -> Bool {
        if repeats.admits(entry, factor: limits.componentRepeats) { return true }
        warn(
            limit: "componentRepeats", limits.componentRepeats,
            "components repeat too often, and the rest are only named")
        return false
    }
}

/// What one render of a page hands to the next, where a format renders the page block by block.
package final class PageMemory: Sendable {
    private let state: Monitor<(anchors: Anchors, repeats: ComponentRepeats)> = Monitor(
        (Anchors(), ComponentRepeats()))

    package init() {}

    /// The anchor for a heading that the format writes by itself.
    package func anchor(for heading: String) -> String { state.withLock { $0.anchors.next(for: heading) } }

    func take() -> (anchors: Anchors, repeats: ComponentRepeats) {
        state.withLock { exchange(&$0, with: (Anchors(), ComponentRepeats())) }
    }

    func keep(anchors: Anchors, repeats: ComponentRepeats) { state.withLock { $0 = (anchors, repeats) } }
}
