import RichTextModel

/// Refuses the Markdown that cmark-gfm would need quadratic time for, before it sees any.
///
/// It follows the block structure only roughly. Where it is unsure, it counts too much and not too little.
struct Guardrail {
    private let limits: Limits
    private var openers: Int = 0
    /// The sum of the squares of the openers in each paragraph, so that many near the limit are refused too.
    private var effort: Int = 0
    private var previousCells: Int = 0
    private var table: (columns: Int, cells: Int)?
    /// The indent of the last list marker since a blank line.
    private var listIndent: Int?
    private var fence: (byte: UInt8, length: Int, indent: Int)?
    /// False once a line may be either a fence or part of something else.
    private var trustsFences: Bool = true
    private var mayBeInHTML: Bool = false

    init(limits: Limits) { self.limits = limits }

    mutating func check(_ line: ByteView, number: Int) -> ReadingError? {
        let indent = line.find(from: 0) { !($0 == " " || $0 == "\t") }
        if isInCode(line, indent: indent) { return nil }
        guard indent < line.count else {
            (openers, previousCells, table, listIndent, mayBeInHTML) = (0, 0, nil, nil, false)
            return nil
        }

        let (depth, start) = containers(of: line, indent: indent)
        guard depth <= limits.markdownDepth else { return .tooDeep(limits, line: number) }
        let text = line[start..<line.count]
        if let error = checkTable(text, isContinuation: depth == 0 || line[indent] == ">", number: number) {
            return error
        }

        let (before, limit) = (openers, limits.markdownOpeners)
        openers += (0..<text.count).count { Self.isOpener(text, at: $0) }
        effort += openers * openers - before * before
        guard openers > limit || effort / 10 / max(limit, 1) > limit else { return nil }
        let cause = "a paragraph has too many brackets, markers and addresses"
        return .limit("markdownOpeners", limit, cause, line: number)
    }

    /// A run of one marker counts once.
    private static func isOpener(_ text: ByteView, at index: Int) -> Bool {
        switch text[index].ascii {
        case "[": true
        case "*", "_", "<", "`", "~", "@": text[index + 1] != text[index]
        case ".": text.has("www.", at: index - 3)
        case ":": text.has("://", at: index)
        default: false
        }
    }

    /// How many quotes and lists a line seems to be in, and where its text starts.
    private mutating func containers(of line: ByteView, indent: Int) -> (depth: Int, start: Int) {
        var (depth, index, hasMarker) = (0, indent, false)
        while true {
            var end = index
            while line[end].isDigit { end += 1 }
            let isMarker =
                end > index
                ? line[end] == "." || line[end] == ")"
                : line[end] == "-" || line[end] == "*" || line[end] == "+"
            if line.has("[^", at: index), case let close = line.find("]", from: index), line[close + 1] == ":" {
                end = close + 1
            } else if !(line[index] == ">" || isMarker && line[end + 1].isWhitespace) {
                break
            } else if line[index] != ">", !hasMarker {
                hasMarker = true
                if indent <= (listIndent ?? -2) + 5, end == index || listIndent != nil || openers == 0 {
                    (openers, listIndent) = (0, indent)
                }
            }
            depth += 1
            index = line.find(from: end + 1) { !($0 == " " || $0 == "\t") }
        }
        // A long rule of spaced dashes or stars is no list.
        if index >= line.count - 1,
            line.find(from: indent, where: { !($0 == line[indent].ascii || $0 == " ") }) == line.count,
            line[indent] != ">"
        {
            return (0, line.count)
        }
        return (depth + (hasMarker ? indent / 4 : 0), index)
    }

    private mutating func checkTable(_ text: ByteView, isContinuation: Bool, number: Int) -> ReadingError? {
        let cells = text.find("|") < text.count ? text.cells.count : 1
        defer { previousCells = cells }
        if table == nil, text.find("-") < text.count,
            text.find(from: 0, where: { !($0 == "-" || $0 == "|" || $0 == ":" || $0 == " " || $0 == "\t") })
                == text.count
        {
            if cells == previousCells, text.cells.allSatisfy({ text[$0].find("-") < $0.count }) {
                table = (cells, 0)
            }
        } else if table == nil {
            return nil
        }
        guard cells <= limits.markdownTableColumns else {
            return .limit(
                "markdownTableColumns", limits.markdownTableColumns, "a table has too many columns",
                line: number)
        }
        guard let open = table, isContinuation else {
            table = nil
            return nil
        }
        (table, openers) = ((open.columns, open.cells + open.columns), 0)
        return open.cells <= limits.tableCells
            ? nil : .limit("tableCells", limits.tableCells, "a table has too many cells", line: number)
    }

    /// Whether the line is surely inside a fence, where nothing is parsed.
    private mutating func isInCode(_ line: ByteView, indent: Int) -> Bool {
        let byte = line[indent]
        let end = byte == "`" || byte == "~" ? line.find(from: indent) { !($0 == byte.ascii) } : indent
        let isFence = end - indent >= 3 && indent < 4 && line[0] != "\t"
        if let open = fence {
            if indent < min(open.indent, line.count) { trustsFences = false }
            if isFence, byte == open.byte, end - indent >= open.length,
                (end..<line.count).allSatisfy({ line[$0].isWhitespace })
            {
                (fence, openers) = (nil, 0)
            }
            return trustsFences && open.indent == 0
        }
        if byte == "<" {
            mayBeInHTML = true
            // These blocks of HTML go on past blank lines, unless they end on the line that they start on.
            let name = line[indent..<min(indent + 9, line.count)].string.lowercased()
            if ["<pre", "<script", "<style", "<textarea", "<!", "<?"].contains(where: name.hasPrefix),
                !line.has("-->", at: line.count - 3)
            {
                trustsFences = false
            }
        }
        guard isFence, byte == "~" || line.find("`", from: end) == line.count else { return false }
        if mayBeInHTML { trustsFences = false }
        fence = (byte, end - indent, indent)
        return false
    }
}

extension ReadingError {
    static func tooDeep(_ limits: Limits, line: Int) -> ReadingError {
        .limit("markdownDepth", limits.markdownDepth, "lists and quotes are nested too deeply", line: line)
    }
}
