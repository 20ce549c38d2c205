import CYAML
import RichTextModel

/// Builds values from libyaml's events.
struct YAMLReader {
    private struct Event {
        let type: yaml_event_type_t
        let line: Int
        var text: String = ""
        var isQuoted: Bool = false
        var anchor: String?
    }

    private let parser: UnsafeMutablePointer<yaml_parser_t>
    private let firstLine: Int
    private let limits: Limits
    /// Each anchor's value, and how many values it holds.
    private var anchors: [String: (value: FrontValue, count: Int)] = [:]
    private var count: Int = 0

    static func members(of yaml: String, firstLine: Int, limits: Limits) throws(ReadingError) -> [FrontMatter
        .Member]
    {
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        yaml_parser_initialize(parser)
        defer {
            yaml_parser_delete(parser)
            parser.deallocate()
        }
        return try ByteBuffer(yaml.utf8).withBytes { bytes throws(ReadingError) in
            yaml_parser_set_input_string(parser, bytes.buffer.baseAddress, bytes.count)
            var reader = YAMLReader(parser: parser, firstLine: firstLine, limits: limits)
            var event = try reader.next()
            while event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT {
                event = try reader.next()
            }
            guard event.type == YAML_MAPPING_START_EVENT else {
                throw ReadingError(.malformed, "the front matter has no keys", line: firstLine)
            }
            let members = try reader.members(depth: 0)
            // What follows the map must be valid too.
            for _ in 0..<2 { _ = try reader.next() }
            return members
        }
    }

    private func next() throws(ReadingError) -> Event {
        var raw = yaml_event_t()
        guard yaml_parser_parse(parser, &raw) == 1 else {
            let problem = parser.pointee.problem.map { String(cString: $0) } ?? "it can't be read"
            let advice = problem.hasPrefix("mapping values") ? "; put a text with a colon in quotes" : ""
            throw ReadingError(
                .malformed, "the front matter is not valid: \(problem)\(advice)",
                line: firstLine + parser.pointee.problem_mark.line)
        }
        defer { yaml_event_delete(&raw) }
        var event = Event(type: raw.type, line: firstLine + raw.start_mark.line)
        switch raw.type {
        case YAML_SCALAR_EVENT:
            event.text = String(
                decoding: UnsafeBufferPointer(start: raw.data.scalar.value, count: raw.data.scalar.length),
                as: UTF8.self)
            event.isQuoted = raw.data.scalar.plain_implicit == 0
            event.anchor = raw.data.scalar.anchor.map { String(cString: $0) }
        case YAML_ALIAS_EVENT: event.anchor = String(cString: raw.data.alias.anchor)
        case YAML_SEQUENCE_START_EVENT:
            event.anchor = raw.data.sequence_start.anchor.map { String(cString: $0) }
        case YAML_MAPPING_START_EVENT: event.anchor = raw.data.mapping_start.anchor.map { String(cString: $0) }
        default: break
        }
        return event
    }

    private mutating func members(depth: Int) throws(ReadingError) -> [FrontMatter.Member] {
        var members: [FrontMatter.Member] = []
        var merged: [FrontMatter.Member] = []
        while case let key = try next(), key.type != YAML_MAPPING_END_EVENT {
            guard key.type == YAML_SCALAR_EVENT else {
                throw ReadingError(.malformed, "a key in the front matter is not a text", line: key.line)
            }
            let value = try value(from: next(), depth: depth + 1)
            if key.text == "<<", !key.isQuoted {
                merged += Self.members(merging: value, line: key.line)
            } else {
                members.append(FrontMatter.Member(key: key.text, value: value, line: key.line))
            }
        }
        guard !merged.isEmpty else { return members }
        var keys = Set(members.map(\.key))
        return members + merged.filter { keys.insert($0.key).inserted }
    }

    /// The key `<<` brings in the members of a map, or of several. The map's own keys win, and then the first.
    private static func members(merging value: FrontValue, line: Int) -> [FrontMatter.Member] {
        switch value {
        case .map(let pairs): pairs.map { FrontMatter.Member(key: $0.key, value: $0.value, line: line) }
        case .list(let maps): maps.flatMap { members(merging: $0, line: line) }
        case .scalar: [FrontMatter.Member(key: "<<", value: value, line: line)]
        }
    }

    private mutating func value(from event: Event, depth: Int) throws(ReadingError) -> FrontValue {
        try limits.checkFrontMatter(depth: depth, valueCount: count, line: event.line)
        let before = count
        let result: FrontValue
        switch event.type {
        case YAML_ALIAS_EVENT:
            guard let (value, size) = anchors[event.anchor ?? ""] else {
                throw ReadingError(
                    .malformed,
                    "the alias *\(event.anchor ?? "") has no anchor; put a text that starts with * in quotes",
                    line: event.line)
            }
            result = value
            // An alias counts as all that it repeats. A large one counts for more still, because a chain of aliases can
            // nest deeper than the text does, where the limit on depth doesn't see it.
            count += size + size * size / 100
        case YAML_MAPPING_START_EVENT: result = .map(try members(depth: depth).map { ($0.key, $0.value) })
        case YAML_SEQUENCE_START_EVENT:
            var items: [FrontValue] = []
            while case let item = try next(), item.type != YAML_SEQUENCE_END_EVENT {
                items.append(try value(from: item, depth: depth + 1))
            }
            result = .list(items)
        default:
            result = .scalar(event.text, isQuoted: event.isQuoted)
            count = count + event.text.utf8.count / 256
        }
        count += 1
        try limits.checkFrontMatter(depth: depth, valueCount: count, line: event.line)
        if let anchor = event.anchor, event.type != YAML_ALIAS_EVENT {
            anchors[anchor] = (result, count - before)
        }
        return result
    }
}
