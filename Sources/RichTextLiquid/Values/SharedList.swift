import RichTextModel

/// Names a list that all the pages of a run have, such as `site.pages`, or what filters have made of one.
///
/// Sorting all posts for a footer would otherwise make a site's time grow with the square of its size.
package struct SharedList: Sendable {
    /// What filters have picked from such lists, by name. One serves a whole run.
    package final class Picks: Sendable {
        /// Filters whose arguments differ on each page must not fill the memory.
        private static let mostIndices: Int = 4_000_000

        private let state: Monitor<(byName: [String: [Int]], count: Int)> = Monitor(([:], 0))

        package init() {}

        fileprivate subscript(name: String) -> [Int]? { state.withLock { $0.byName[name] } }

        fileprivate func keep(_ indices: [Int], as name: String) {
            state.withLock { state in
                guard state.count + indices.count < Self.mostIndices else { return }
                state.byName[name] = indices
                state.count += indices.count
            }
        }
    }

    /// The properties of an item that depend on the page which asks.
    private static let relativeProperties: [String] = ["url", "current"]

    private let name: String
    private let picks: Picks

    package init(_ name: String, in picks: Picks) {
        self.name = name
        self.picks = picks
    }

    /// The list that a filter makes of this one. It is nil where that may differ between pages.
    func filtered(by filter: String, _ arguments: [Value]) -> SharedList? {
        let property = arguments.first?.text.pieces(separatedBy: ".") ?? []
        guard !property.contains(where: Self.relativeProperties.contains) else { return nil }
        var parts: [JSONValue] = [JSONValue(name), JSONValue(filter)]
        for argument in arguments {
            switch argument {
            case .text, .encoded, .integer, .number, .bool, .nothing: parts.append(argument.json)
            case .object(let object) where object.identity != nil:
                parts.append([JSONValue(object.identity ?? "")])
            default: return nil
            }
        }
        return SharedList(JSONValue(parts).json, in: picks)
    }

    /// This list, as the items of its source that `pick` chooses the first time.
    func items(from source: Items, pick: () throws -> [Int]?) rethrows -> Value {
        var known = picks[name]
        if known == nil, let picked = try pick() {
            picks.keep(picked, as: name)
            known = picked
        }
        guard let indices = known else { return .nothing }
        return .lazyList(Items(count: indices.count, shared: self) { source[indices[$0]] })
    }
}
