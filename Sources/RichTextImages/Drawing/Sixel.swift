import RichTextModel

/// Encodes a picture as sixels: bands of six rows, drawn once for each colour in them.
enum Sixel {
    /// Colours with five bits for each channel, and how often each occurs.
    private typealias Box = [(color: SIMD3<Int>, count: Int)]

    static func encode(_ bitmap: Bitmap) -> String {
        let (palette, indices) = palette(of: bitmap)
        var output = ByteBuffer("\u{1B}P0;1;0q\"1;1;\(bitmap.width);\(bitmap.height)".utf8)
        for (index, color) in palette.enumerated() {
            output.append("#\(index);2;\(color.x);\(color.y);\(color.z)")
        }

        for top in stride(from: 0, to: bitmap.height, by: 6) {
            var bands = [[UInt8]](repeating: [], count: palette.count)
            for y in top..<min(top + 6, bitmap.height) {
                for x in 0..<bitmap.width where bitmap[x, y].w >= 128 {
                    let index = Int(indices[key(bitmap[x, y])])
                    if bands[index].isEmpty { bands[index] = Array(repeating: 0, count: bitmap.width) }
                    bands[index][x] |= 1 << (y - top)
                }
            }
            if top > 0 { output.append(literal: "-") }
            for (index, band) in bands.enumerated() where !band.isEmpty {
                output.append("#\(index)")
                write(band, to: &output)
                output.append(literal: "$")
            }
        }
        return output.string + "\u{1B}\\"
    }

    private static func write(_ band: [UInt8], to output: inout ByteBuffer) {
        var start = 0
        while start < band.count {
            let end = band[start...].firstIndex { $0 != band[start] } ?? band.count
            if end == band.count, band[start] == 0 { return }
            if end - start > 3 { output.append("!\(end - start)") }
            for _ in 0..<(end - start > 3 ? 1 : end - start) { output.append(0x3F + band[start]) }
            start = end
        }
    }

    private static func key(_ pixel: Bitmap.Pixel) -> Int {
        Int(pixel.x >> 3) << 10 | Int(pixel.y >> 3) << 5 | Int(pixel.z >> 3)
    }

    /// Up to 255 colours in percent, chosen by median cut, and the index of the one for each key.
    private static func palette(of bitmap: Bitmap) -> (colors: [SIMD3<Int>], indices: [UInt8]) {
        var counts = [Int](repeating: 0, count: 1 << 15)
        for pixel in bitmap.pixels where pixel.w >= 128 { counts[key(pixel)] += 1 }
        func measured(_ box: Box) -> (box: Box, spread: SIMD3<Int>) {
            let colors = box.lazy.map(\.color)
            return (
                box, colors.reduce(.zero, pointwiseMax) &- colors.reduce(SIMD3(repeating: 31), pointwiseMin)
            )
        }
        let all: Box = counts.indices.filter { counts[$0] > 0 }.map {
            (SIMD3($0 >> 10, $0 >> 5 & 31, $0 & 31), counts[$0])
        }
        var boxes = all.isEmpty ? [] : [measured(all)]
        while boxes.count < 255,
            let widest = boxes.indices.max(by: { boxes[$0].spread.max() < boxes[$1].spread.max() }),
            boxes[widest].box.count > 1
        {
            let (box, spread) = boxes.remove(at: widest)
            let axis = (0..<3).max { spread[$0] < spread[$1] } ?? 0
            let sorted = box.sorted { $0.color[axis] < $1.color[axis] }
            boxes += [
                measured(Array(sorted[..<(sorted.count / 2)])), measured(Array(sorted[(sorted.count / 2)...])),
            ]
        }

        var indices = [UInt8](repeating: 0, count: 1 << 15)
        let colors = boxes.enumerated().map { index, entry in
            for (color, _) in entry.box { indices[color.x << 10 | color.y << 5 | color.z] = UInt8(index) }
            return entry.box.reduce(SIMD3<Int>.zero) { $0 &+ $1.color &* $1.count } &* 100
                / (31 * entry.box.reduce(0) { $0 + $1.count })
        }
        return (colors, indices)
    }
}
