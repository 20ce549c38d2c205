import RichTextModel

/// Refuses the Markdown whose blocks cmark-gfm would need quadratic time or too much memory for.
///
/// It follows the block structure only roughly. Where it is unsure, it counts too much and not too little.
struct Guardrail {
    private let limits: Limits
    /// What counts towards `markdownPieces` so far.
    private(set) var pieces: Int = 0
    private var previousCells: Int = 0
    private var table: (columns: Int, cells: Int)?

    private var fence: (byte: UInt8, length: Int, indent: Int)?
    /// False once a line may be either a fence or part of something else.
    private var trustsFences: Bool = true
    private var mayBeInHTML: Bool = false

    init(limits: Limits) { self.limits = limits }

    mutating func check(_ line: ByteView, number: Int) -> ReadingError? {
        let indent = line.find(from: 0) { !($0 == " " || $0 == "\t") }
        if isInCode(line, indent: indent) { return nil }
        pieces += 1
        guard indent < line.count else {
            previousCells = 0
            table = nil
            mayBeInHTML = false
            return nil
        }

        let (depth, start) = containers(of: line, indent: indent)
        guard depth <= limits.markdownDepth else { return .tooDeep(limits, line: number) }
        let text = line[start..<line.count]
        if let error = checkTable(text, isContinuation: depth == 0 || line[indent] == ">", number: number) {
            return error
        }

        pieces += min(depth, (start - indent + 1) / 2)
        return pieces > limits.markdownPieces ? .tooManyPieces(limits, line: number) : nil
    }

    /// How many quotes and lists a line seems to be in, and where its text starts.
    private func containers(of line: ByteView, indent: Int) -> (depth: Int, start: Int) {
        var depth = 0
        var index = indent
        var hasMarker = false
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
            } else if line[index] != ">" {
                hasMarker = true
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
        table = (open.columns, open.cells + open.columns)
        // A cell needs about twice the memory of the other pieces.
        pieces += open.columns * 2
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
                fence = nil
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
    static func tooManyPieces(_ limits: Limits, line: Int) -> ReadingError {
        .limit(
            "markdownPieces", limits.markdownPieces, "the Markdown has too many lines, cells and markers",
            line: line)
    }

    static func tooDeep(_ limits: Limits, line: Int) -> ReadingError {
        .limit("markdownDepth", limits.markdownDepth, "lists and quotes are nested too deeply", line: line)
    }
}
