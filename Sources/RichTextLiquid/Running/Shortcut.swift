import RichTextModel

/// An HTML template for a node as a flat list of steps, with the place of each value worked out beforehand.
///
/// Most such templates only put markup around `content` and a few properties of `node`. They run for every paragraph
/// and link, so a host saves most of their time by following these steps in place of running the template.
package struct Shortcut: Sendable {
    package struct Step: Sendable {
        package enum Kind: Sendable {
            case markup, content
            /// A property, to be escaped for text or for a quoted attribute.
            case text, attribute
            /// Goes on at `target`, unless the property is neither nil nor false.
            case branch
            case end
        }

        package let kind: Kind
        /// The markup, or the name of the property.
        package var words: String = ""
        package var target: Int = 0
    }

    /// Each `if` doubles the steps after it, since the places may differ between its branches.
    private static let maximumSteps: Int = 200

    package private(set) var steps: [Step] = []
    private let numbers: Set<String>
    private let addresses: Set<String>

    /// Nil where the template does anything more.
    ///
    /// `numbers` are the properties that are always whole numbers, and `addresses` those that have passed the policy.
    package init?(_ template: Template, numbers: Set<String>, addresses: Set<String>) {
        self.numbers = numbers
        self.addresses = addresses
        let writer = EscapingWriter(language: .html, policy: AddressPolicy(schemes: []))
        guard add(template.nodes[...], after: writer) else { return nil }
    }

    /// The writer gets a stand-in for each value, so that it can tell the place of the next.
    private mutating func add(_ nodes: ArraySlice<Node>, after start: EscapingWriter) -> Bool {
        var writer = start
        for index in nodes.indices {
            guard steps.count < Self.maximumSteps else { return false }
            let rest = nodes[(index + 1)...]
            switch nodes[index].kind {
            case .literal(let text):
                steps.append(Step(kind: .markup, words: text))
                writer.write(literal: text)
            case .output(let chain) where chain.filters.isEmpty:
                guard let step = step(for: chain.input, before: rest.first, in: &writer) else { return false }
                steps.append(step)
                writer.write(literal: "1")
            case .branches(let branches): return add(branches, then: rest, after: writer)
            default: return false
            }
        }
        steps.append(Step(kind: .end))
        return (try? writer.currentPlace()) == .htmlText
    }

    private mutating func add(_ branches: [Branch], then rest: ArraySlice<Node>, after writer: EscapingWriter)
        -> Bool
    {
        guard let branch = branches.first else { return add(rest, after: writer) }
        guard let condition = branch.condition else { return add(branch.body[...] + rest, after: writer) }
        guard case .truthy(let subject) = condition, let name = subject.propertyOfNode else { return false }
        let position = steps.count
        steps.append(Step(kind: .branch, words: name))
        guard steps.count < Self.maximumSteps, add(branch.body[...] + rest, after: writer) else { return false }
        steps[position].target = steps.count
        return add(Array(branches.dropFirst()), then: rest, after: writer)
    }

    private func step(for value: Expression, before next: Node?, in writer: inout EscapingWriter) -> Step? {
        guard let place = try? writer.currentPlace() else { return nil }
        if value.path == ["content"] {
            return place == .htmlText ? Step(kind: .content) : nil
        }
        guard let name = value.propertyOfNode else { return nil }
        switch place {
        case .htmlText: return Step(kind: .text, words: name)
        case .attribute: return Step(kind: .attribute, words: name)
        case .tag where numbers.contains(name): return Step(kind: .text, words: name)
        case .address(writer.bytes.count, isInTag: true) where addresses.contains(name):
            guard case .literal(let text) = next?.kind, text.utf8.first == writer.bytes.last else { return nil }
            return Step(kind: .attribute, words: name)
        default: return nil
        }
    }
}

extension Expression {
    /// The name in `node.NAME`.
    fileprivate var propertyOfNode: String? {
        guard let path, path.count == 2, path[0] == "node" else { return nil }
        return path[1]
    }
}
