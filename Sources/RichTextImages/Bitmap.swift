/// Pixels in rows from the top, each red, green, blue and a straight alpha.
struct Bitmap: Sendable, Equatable {
    typealias Pixel = SIMD4<UInt8>

    let width: Int
    let height: Int
    var pixels: [Pixel]

    init(width: Int, height: Int) {
        self.width = width
        self.height = height
        pixels = Array(repeating: .zero, count: width * height)
    }

    subscript(x: Int, y: Int) -> Pixel {
        get { pixels[y * width + x] }
        set { pixels[y * width + x] = newValue }
    }

    /// Each new pixel is the average of the area that it covers. Transparent pixels lend it no colour.
    func scaled(width newWidth: Int, height newHeight: Int) -> Bitmap {
        guard (newWidth, newHeight) != (width, height) else { return self }
        let columns = Self.coverage(of: width, by: newWidth)
        let rows = Self.coverage(of: height, by: newHeight)
        var result = Bitmap(width: newWidth, height: newHeight)
        var sums = [SIMD4<Float>](repeating: .zero, count: width)
        for (y, row) in rows.enumerated() {
            for x in 0..<width { sums[x] = .zero }
            for (source, weight) in row {
                for x in 0..<width {
                    let pixel = self[x, source]
                    sums[x] +=
                        SIMD4(Float(pixel.x), Float(pixel.y), Float(pixel.z), 1) * (Float(pixel.w) * weight)
                }
            }
            for (x, column) in columns.enumerated() {
                let sum = column.reduce(SIMD4<Float>.zero) { $0 + sums[$1.source] * $1.weight }
                guard sum.w > 0 else { continue }
                func byte(_ value: Float) -> UInt8 { UInt8(min(value + 0.5, 255)) }
                result[x, y] = Pixel(byte(sum.x / sum.w), byte(sum.y / sum.w), byte(sum.z / sum.w), byte(sum.w))
            }
        }
        return result
    }

    /// For each new position, the old ones that it covers, with weights that add up to one.
    private static func coverage(of old: Int, by new: Int) -> [[(source: Int, weight: Float)]] {
        (0..<new).map { index in
            let start = index * old
            let end = (index + 1) * old
            return (start / new...(end - 1) / new).map {
                ($0, Float(min(end, ($0 + 1) * new) - max(start, $0 * new)) / Float(old))
            }
        }
    }

    /// The picture turned upright, given its EXIF orientation from 1 to 8.
    func oriented(_ orientation: Int) -> Bitmap {
        guard (2...8).contains(orientation) else { return self }
        let swapsAxes = orientation >= 5
        let flipsX = [2, 3, 7, 8].contains(orientation)
        let flipsY = [3, 4, 6, 7].contains(orientation)
        var result = Bitmap(width: swapsAxes ? height : width, height: swapsAxes ? width : height)
        for y in 0..<result.height {
            for x in 0..<result.width {
                let (sourceX, sourceY) = swapsAxes ? (y, x) : (x, y)
                result[x, y] =
                    self[flipsX ? width - 1 - sourceX : sourceX, flipsY ? height - 1 - sourceY : sourceY]
            }
        }
        return result
    }
}
