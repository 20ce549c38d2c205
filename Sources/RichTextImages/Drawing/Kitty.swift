import RichTextModel
import RichTextRender

/// kitty's placeholders: the picture is sent once, and cells of text then stand for its parts.
enum Kitty {
    /// The protocol has diacritics for this many rows and columns.
    static let maximumCells: Int = 297

    static func lines(png: ByteBuffer, identity: UInt64, columns: Int, rows: Int) -> [TerminalLine] {
        // The id travels as the cells' colour. Each size needs its own, since a placement has one size.
        let id = max((identity &+ UInt64(columns << 9 | rows) &* 0x9E37_79B9) & 0xFF_FFFF, 1)
        let style = TerminalStyle(foreground: .rgb(UInt8(id >> 16), UInt8(id >> 8 & 0xFF), UInt8(id & 0xFF)))
        let transmission = png.base64.withBytes { data in
            stride(from: 0, to: data.count, by: 4096).map { start in
                let end = min(start + 4096, data.count)
                let header = start == 0 ? "a=T,U=1,q=2,f=100,i=\(id),c=\(columns),r=\(rows)," : ""
                return "\u{1B}_G\(header)m=\(end < data.count ? 1 : 0);\(data[start..<end].string)\u{1B}\\"
            }.joined()
        }
        return diacritics.prefix(rows).enumerated().map { row, rowMark in
            let cells = TerminalLine.Span(
                diacritics.prefix(columns).map { "\u{10EEEE}\(rowMark)\($0)" }.joined(), style: style,
                role: .picture)
            return TerminalLine(row == 0 ? [TerminalLine.Span(transmission, role: .escape), cells] : [cells])
        }
    }

    /// The marks of combining class 230 in Unicode 6.0 that compose with nothing, as the protocol defines them.
    static let diacritics: [Unicode.Scalar] = {
        let ranges = """
            305 30D-30E 310 312 33D-33F 346 34A-34C 350-352 357 35B 363-36F 483-487 592-595 597-599 59C-5A1 5A8-5A9 \
            5AB-5AC 5AF 5C4 610-617 657-65B 65D-65E 6D6-6DC 6DF-6E2 6E4 6E7-6E8 6EB-6EC 730 732-733 735-736 73A 73D \
            73F-741 743 745 747 749-74A 7EB-7F1 7F3 816-819 81B-823 825-827 829-82D 951 953-954 F82-F83 F86-F87 \
            135D-135F 17DD 193A 1A17 1A75-1A7C 1B6B 1B6D-1B73 1CD0-1CD2 1CDA-1CDB 1CE0 1DC0-1DC1 1DC3-1DC9 1DCB-1DCC \
            1DD1-1DE6 1DFE 20D0-20D1 20D4-20D7 20DB-20DC 20E1 20E7 20E9 20F0 2CEF-2CF1 2DE0-2DFF A66F A67C-A67D \
            A6F0-A6F1 A8E0-A8F1 AAB0 AAB2-AAB3 AAB7-AAB8 AABE-AABF AAC1 FE20-FE26 10A0F 10A38 1D185-1D189 1D1AA-1D1AD \
            1D242-1D244
            """
        return ranges.split(separator: " ").flatMap { range in
            let ends = range.split(separator: "-").compactMap { UInt32($0, radix: 16) }
            return (ends[0]...ends[ends.count - 1]).compactMap(Unicode.Scalar.init)
        }
    }()
}
