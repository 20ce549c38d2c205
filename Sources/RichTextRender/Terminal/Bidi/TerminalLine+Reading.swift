import RichTextModel

// Reading a line back in the order in which it was written, for the viewer's search and links.

extension TerminalLine {
    /// The indices of the spans that hold words, in the order in which they are read.
    package var readingOrder: [Int] {
        let words = spans.indices.filter { spans[$0].role == .text }
        guard words.contains(where: { spans[$0].order != .unchanged }) else { return words }
        // Boxes are numbered in the document's order, also where a table's columns run from the right.
        return words.sorted {
            (spans[$0].box, spans[$0].order.rank, $0) < (spans[$1].box, spans[$1].order.rank, $1)
        }
    }
}

extension TerminalLine.Span {
    /// Passes each scalar as it was written, with the index among this span's scalars of the one that shows it.
    package func forEachWrittenScalar(_ body: (Unicode.Scalar, _ index: Int) -> Void) {
        guard order.isReversed else {
            for (index, scalar) in text.unicodeScalars.enumerated() { body(scalar, index) }
            return
        }
        let scalars = Array(text.unicodeScalars)
        for cluster in clusters.reversed() {
            let shown = scalars[cluster.lowerBound].value
            let letters = ArabicShaping.letters(of: shown) ?? [BidiProperties(shown).mirrored]
            for letter in letters.compactMap(Unicode.Scalar.init) { body(letter, cluster.lowerBound) }
            for index in cluster.dropFirst() { body(scalars[index], index) }
        }
    }

    /// The indices of the scalars of each cluster.
    private var clusters: [Range<Int>] {
        text.withBytes { bytes in
            var clusters: [Range<Int>] = []
            var start = 0
            while start < bytes.count {
                let end = DisplayWidth.cluster(in: bytes, at: start).end
                let first = clusters.last?.upperBound ?? 0
                clusters.append(first..<first + (start..<end).count { bytes[$0] & 0xC0 != 0x80 })
                start = end
            }
            return clusters
        }
    }
}
