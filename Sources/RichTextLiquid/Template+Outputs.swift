import RichTextModel

extension Template {
    /// Whether it writes a variable such as `node.url` unchanged, whichever branches are taken. In doubt it is false.
    package func alwaysWrites(_ variable: String) -> Bool {
        let path = variable.pieces(separatedBy: ".")
        return !names.defined.contains(path[0]) && Self.nodes(nodes, write: path)
    }

    private static func nodes(_ nodes: [Node], write path: [String]) -> Bool {
        for node in nodes {
            switch node.kind {
            case .output(let chain) where chain.filters.isEmpty && chain.input.path == path: return true
            case .branches(let branches) where branches.contains(where: { $0.condition == nil }):
                if branches.allSatisfy({ Self.nodes($0.body, write: path) }) { return true }
            default: break
            }
            guard node.goesOn else { return false }
        }
        return false
    }
}

extension Node {
    /// Whether the template is sure to go on after it. Any other may hold a `break`.
    fileprivate var goesOn: Bool {
        switch kind {
        case .literal, .output, .assign: true
        case .branches(let branches): branches.allSatisfy { $0.body.allSatisfy(\.goesOn) }
        default: false
        }
    }
}

extension Expression {
    /// The names in `a.b.c`. It is nil for anything but such a variable.
    var path: [String]? {
        guard case .variable(let root, let members) = self else { return nil }
        let names = ([root] + members).compactMap { if case .name(let name) = $0 { name } else { nil } }
        return names.count == members.count + 1 ? names : nil
    }
}
