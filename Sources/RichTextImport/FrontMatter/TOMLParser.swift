import RichTextModel

/// Parses TOML 1.0: tables, arrays of tables, dotted keys and inline tables. `TOMLScanner` reads its texts.
struct TOMLParser {
    /// A table while keys are still being added to it.
    private final class Table {
        enum Content {
            case value(FrontValue)
            case table(Table)
            case tables([Table])
        }

        private(set) var keys: [(name: String, line: Int)] = []
        private(set) var contents: [String: Content] = [:]

        func set(_ key: String, to content: Content, line: Int) {
            if contents.updateValue(content, forKey: key) == nil { keys.append((key, line)) }
        }

        var members: [FrontMatter.Member] {
            keys.compactMap { key, line in
                let value: FrontValue? =
                    switch contents[key] {
                    case .value(let value): value
                    case .table(let table): table.value
                    case .tables(let tables): .list(tables.map(\.value))
                    case nil: nil
                    }
                return value.map { FrontMatter.Member(key: key, value: $0, line: line) }
            }
        }

        var value: FrontValue { .map(members.map { ($0.key, $0.value) }) }
    }

    private var scanner: TOMLScanner
    private let limits: Limits
    private var valueCount: Int = 0

    init(_ text: String, firstLine: Int, limits: Limits) {
        scanner = TOMLScanner(text, firstLine: firstLine)
        self.limits = limits
    }

    /// All that can be read, and the first fault. A line with a fault is passed over, so that a draft stays one.
    mutating func members() -> (members: [FrontMatter.Member], fault: ReadingError?) {
        let root = Table()
        var current = root
        var fault: ReadingError?
        while scanner.skipBlankLines(), valueCount <= limits.frontMatterValues {
            let start = scanner
            do {
                if scanner.take("[") {
                    current = try header(in: root)
                } else {
                    try pair(in: current, depth: 0)
                }
                try scanner.endLine()
            } catch {
                fault = fault ?? error
                // Reading the rest anew for each of many faults would take quadratic time.
                if scanner.line - start.line < 50 { scanner = start }
                scanner.skipLine()
            }
        }
        return (root.members, fault)
    }

    /// Reads `[a.b]` or `[[a.b]]` after its first bracket, and returns the table that it opens.
    private mutating func header(in root: Table) throws(ReadingError) -> Table {
        let isArray = scanner.take("[")
        let path = try keyPath(depth: 0)
        try scanner.expect(isArray ? "]]" : "]")
        guard isArray else { return try table(at: path[...], in: root) }

        let parent = try table(at: path.dropLast(), in: root)
        let name = path[path.count - 1]
        let added = Table()
        switch parent.contents[name] {
        case nil: parent.set(name, to: .tables([added]), line: scanner.line)
        case .tables(let earlier): parent.set(name, to: .tables(earlier + [added]), line: scanner.line)
        default: throw repeated(name)
        }
        return added
    }

    private func table(at path: ArraySlice<String>, in root: Table) throws(ReadingError) -> Table {
        var current = root
        for name in path {
            switch current.contents[name] {
            case .table(let table): current = table
            case .tables(let tables): current = tables[tables.count - 1]
            case .value: throw repeated(name)
            case nil:
                let added = Table()
                current.set(name, to: .table(added), line: scanner.line)
                current = added
            }
        }
        return current
    }

    private mutating func pair(in table: Table, depth: Int) throws(ReadingError) {
        let line = scanner.line
        let path = try keyPath(depth: depth)
        try scanner.expect("=")
        let parent = try self.table(at: path.dropLast(), in: table)
        let name = path[path.count - 1]
        guard parent.contents[name] == nil else { throw repeated(name) }
        parent.set(name, to: .value(try value(depth: depth + path.count)), line: line)
    }

    private mutating func keyPath(depth: Int) throws(ReadingError) -> [String] {
        var path: [String] = []
        repeat {
            path.append(try scanner.key())
            try count(depth: depth + path.count)
        } while scanner.take(".")
        return path
    }

    private mutating func value(depth: Int) throws(ReadingError) -> FrontValue {
        try count(depth: depth)
        if scanner.take("[") {
            var items: [FrontValue] = []
            while try hasElement(before: "]", isFirst: items.isEmpty) {
                items.append(try value(depth: depth + 1))
            }
            return .list(items)
        }
        if scanner.take("{") {
            let table = Table()
            while try hasElement(before: "}", isFirst: table.keys.isEmpty) { try pair(in: table, depth: depth) }
            return table.value
        }
        return try scanner.scalar()
    }

    /// Passes the comma before the next element, or else the closing bracket.
    private mutating func hasElement(before closer: String, isFirst: Bool) throws(ReadingError) -> Bool {
        scanner.skipBlankLines()
        guard isFirst || scanner.take(",") else {
            try scanner.expect(closer)
            return false
        }
        scanner.skipBlankLines()
        return !scanner.take(closer)
    }

    private mutating func count(depth: Int) throws(ReadingError) {
        valueCount += 1
        try limits.checkFrontMatter(depth: depth, valueCount: valueCount, line: scanner.line)
    }

    private func repeated(_ key: String) -> ReadingError {
        ReadingError(.malformed, "the front matter has the key \(key) twice", line: scanner.line)
    }
}
