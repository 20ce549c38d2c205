import RichTextModel

/// Keeps the prefixes of open quotes and items, and puts blank lines between blocks.
///
/// Nothing is written until a block has content, so no block needs to know its neighbours.
struct BlockWriter {
    enum Container {
        case quote
        case list(isOrdered: Bool, startsAtOne: Bool)
        case item(number: Int?)
    }

    enum Block: Equatable {
        case paragraph, other, item
        case list(isOrdered: Bool, isAlternate: Bool)
    }

    /// What closing a container puts back.
    struct Outer {
        fileprivate let prefixLength: Int
        fileprivate let linesWritten: Int
        fileprivate let isAlternate: Bool
        fileprivate let isInItem: Bool
    }

    /// What every line starts with.
    private(set) var prefix: ByteBuffer = ByteBuffer()
    /// What the next line starts with: the prefix, with the markers that have not been written yet.
    private var firstPrefix: ByteBuffer = ByteBuffer()
    private var hasPendingMarkers: Bool = false
    /// The length of the prefix for a blank line that is due before the next line.
    private var pendingBlank: Int?
    /// The block before this one in the same container.
    private var previous: Block?
    /// Whether the current list uses `*` or `)`, to keep it apart from a list just before it.
    private var isAlternate: Bool = false
    private var isInItem: Bool = false
    private var linesWritten: Int = 0

    /// Asks for a blank line before the block, unless it is the first in its container.
    mutating func separate(_ block: Block, isTight: Bool = false) {
        if previous != nil, !isTight, pendingBlank == nil { pendingBlank = prefix.count }
        previous = block
    }

    /// Lets the next block follow without a blank line.
    mutating func keepNextTight() { previous = nil }

    mutating func beginLine(in output: inout ByteBuffer) {
        if let length = pendingBlank.take() {
            prefix.withBytes { output.append($0[0..<min(length, $0.count)]) }
            Self.endBareLine(in: &output)
        }
        if !firstPrefix.isEmpty { output.append(firstPrefix) }
        if hasPendingMarkers {
            firstPrefix.truncate(to: 0)
            firstPrefix.append(prefix)
            hasPendingMarkers = false
        }
        linesWritten += 1
    }

    mutating func writeLine(_ line: String, in output: inout ByteBuffer) {
        beginLine(in: &output)
        if line.isEmpty { return Self.endBareLine(in: &output) }
        output.append(line)
        output.append(literal: "\n")
    }

    private static func endBareLine(in output: inout ByteBuffer) {
        while output.last == " " { output.truncate(to: output.count - 1) }
        output.append(literal: "\n")
    }

    mutating func open(_ container: Container) -> Outer {
        let outer = Outer(
            prefixLength: prefix.count, linesWritten: linesWritten, isAlternate: isAlternate, isInItem: isInItem
        )
        switch container {
        case .quote:
            separate(.other)
            prefix.append(literal: "> ")
            firstPrefix.append(literal: "> ")
            isInItem = false
        case .list(let isOrdered, let startsAtOne):
            isAlternate = previous == .list(isOrdered: isOrdered, isAlternate: false)
            separate(.other, isTight: isInItem && previous == .paragraph && startsAtOne)
        case .item(let number):
            separate(.item, isTight: previous == .item)
            if let number { firstPrefix.append(number: number) }
            firstPrefix.append(
                literal: number == nil ? (isAlternate ? "* " : "- ") : (isAlternate ? ") " : ". "))
            prefix.append(spaces: firstPrefix.count - prefix.count)
            hasPendingMarkers = true
            isInItem = true
        }
        previous = nil
        return outer
    }

    mutating func close(_ container: Container, returningTo outer: Outer, in output: inout ByteBuffer) {
        let isEmpty = linesWritten == outer.linesWritten
        switch container {
        case .quote:
            if isEmpty { writeLine("", in: &output) }
            previous = .other
        case .list(let isOrdered, _):
            previous = .list(isOrdered: isOrdered, isAlternate: isAlternate)
        case .item:
            // A bare dash under a paragraph would underline it, and three in a row would be a rule.
            if isEmpty { writeLine(outer.isInItem ? "&nbsp;" : "", in: &output) }
            previous = .item
        }
        prefix.truncate(to: outer.prefixLength)
        firstPrefix.truncate(to: outer.prefixLength)
        isAlternate = outer.isAlternate
        isInItem = outer.isInItem
    }
}
