/// Turns offsets into lines and columns, in linear time as long as the offsets rise.
package struct LineCounter {
    private var line: Int = 1
    private var lineStart: Int = 0
    private var counted: Int = 0

    package init() {}

    package mutating func line(of offset: Int, in bytes: ByteView) -> Int {
        if offset < counted { self = LineCounter() }
        let before = bytes[0..<offset]
        while case let end = before.find("\n", from: max(lineStart, counted)), end < offset {
            line = line + 1
            lineStart = end + 1
        }
        counted = offset
        return line
    }

    mutating func place(of offset: Int, in bytes: ByteView) -> (line: Int, column: Int) {
        let line = line(of: offset, in: bytes)
        let start = min(bytes.hasByteOrderMark(at: lineStart) ? lineStart + 3 : lineStart, offset)
        return (line, 1 + bytes[start..<offset].buffer.count { $0 & 0xC0 != 0x80 })
    }
}
