// Live preview appends invisible characters to texts, which tell the editor the field that each came from.

extension String {
    /// The text without runs of four or more such characters. Shorter runs are ordinary in emoji and in Persian.
    package var removingSourceMaps: String {
        func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
            [0x200B...0x200D, 0x2060...0x2063, 0xFEFF...0xFEFF, 0x1D173...0x1D17A].contains {
                $0.contains(scalar.value)
            }
        }
        guard utf8.contains(where: { $0 >= 0xE2 }) else { return self }
        var result = String.UnicodeScalarView()
        var run: [Unicode.Scalar] = []
        for scalar in unicodeScalars {
            guard scalar.value < 0x200B || !isInvisible(scalar) else {
                run.append(scalar)
                continue
            }
            if run.count < 4 { result += run }
            run.removeAll()
            result.append(scalar)
        }
        return String(run.count < 4 ? result + run : result)
    }
}
