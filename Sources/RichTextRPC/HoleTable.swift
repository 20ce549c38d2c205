import RichTextModel
import RichTextRender

/// The holes of one page.
///
/// A hole's default and its content hold the same inner holes. They are made once and found again, since making them
/// twice would double the work with each level of nesting.
struct HoleTable {
    /// What tells an inner hole from the others of the same outer one.
    struct Key: Hashable {
        let callback: String
        /// An entry's id, or a node's words.
        let name: String
    }

    /// A hole that is being made.
    private struct Frame {
        /// The holes that its default has, in their order.
        var inner: [Key: ArraySlice<Int>] = [:]
        var isPastDefault: Bool = false
    }

    /// The JSON of the holes, with commas between them.
    private(set) var json: ByteBuffer = ByteBuffer()
    /// What the entries in the holes have brought in.
    var entryBytes: Int = 0
    private(set) var count: Int = 0
    private var frames: [Frame] = []

    var isInsideHole: Bool { !frames.isEmpty }

    /// Finds a hole again. A link in a paragraph, say, was made for the paragraph's default, and is now in its content.
    mutating func reuse(_ key: Key) -> Int? {
        guard let last = frames.indices.last, frames[last].isPastDefault else { return nil }
        return frames[last].inner[key]?.popFirst()
    }

    mutating func beginHole() { frames.append(Frame()) }

    mutating func endDefault() { frames[frames.count - 1].isPastDefault = true }

    /// Returns the hole's number.
    mutating func endHole(_ hole: ByteBuffer, key: Key) -> Int {
        frames.removeLast()
        if let outer = frames.indices.last, !frames[outer].isPastDefault {
            frames[outer].inner[key, default: []].append(count)
        }
        return addHole { $0.append(hole) }
    }

    /// Returns the hole's number.
    mutating func addHole(_ writeJSON: (inout ByteBuffer) -> Void) -> Int {
        if count > 0 { json.append(literal: ",") }
        writeJSON(&json)
        count += 1
        return count - 1
    }
}
