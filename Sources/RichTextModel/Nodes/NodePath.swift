/// The place of a node in its document: its index in each `content` array on the way down.
public struct NodePath: Sendable, Hashable, CustomStringConvertible {
    /// The indices, outermost first. The document itself has none.
    public var indices: [Int]

    /// Creates a path.
    public init(_ indices: [Int] = []) { self.indices = indices }

    /// The path as JavaScript would write it, such as `content[0].content[2]`.
    public var description: String {
        indices.isEmpty ? "document" : indices.map { "content[\($0)]" }.joined(separator: ".")
    }
}
