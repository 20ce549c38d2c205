import RichTextModel

/// Refuses the paragraphs that cmark-gfm would need quadratic time for, once it has found the blocks.
struct InlineGuardrail {
    private let limits: Limits
    private var pieces: Int
    /// The sum of the squares of the openers in each paragraph, so that many near the limit are refused too.
    private var effort: Int = 0

    init(limits: Limits, pieces: Int) {
        self.limits = limits
        self.pieces = pieces
    }

    /// Checks the text of a paragraph, a heading or a cell.
    mutating func check(_ text: ByteView, line: Int) throws(ReadingError) {
        var openers = 0
        var index = 0
        while case let stop = text.find(from: index, where: Self.mayOpen), stop < text.count {
            if Self.isOpener(text, at: stop) { openers += 1 }
            index = stop + 1
        }
        effort = effort + openers * openers
        pieces = pieces + openers
        let limit = limits.markdownOpeners
        guard openers <= limit, effort / 10 / max(limit, 1) <= limit else {
            throw .limit(
                "markdownOpeners", limit, "a paragraph has too many brackets, markers and addresses", line: line
            )
        }
        guard pieces <= limits.markdownPieces else { throw .tooManyPieces(limits, line: line) }
    }

    @inline(__always)
    private static func mayOpen(_ chunk: ByteChunk) -> ByteChunk.Matches {
        chunk == "[" || chunk == "*" || chunk.within("_", "`") || chunk == "<" || chunk == "~" || chunk == "@"
            || chunk == ":"
            || (chunk == "." && (chunk == "w").mayFollow)
    }

    /// A run of one marker counts once. An underscore inside a word opens nothing, and nor does a spaced marker.
    private static func isOpener(_ text: ByteView, at index: Int) -> Bool {
        let before = text[index - 1]
        let after = text[index + 1]
        return switch text[index].ascii {
        case "[": true
        case ".": text.has("www.", at: index - 3)
        case ":": text.has("://", at: index)
        case "_" where before.isAlphanumeric && after.isAlphanumeric: false
        case "*" where before == " " && after == " ": false
        default: after != text[index]
        }
    }
}
