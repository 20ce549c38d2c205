import RichTextModel

/// Chooses where to cut a word that is wider than its line.
///
/// Thai, Lao, Khmer and Burmese put no spaces between words, so there this is how most lines end.
struct SyllableCutter {
    /// How many clusters a line may lose to end in a better place.
    private static let reach: Int = 8

    private enum Thai {
        static let letters: ClosedRange<UInt32> = 0xE01...0xE2E
        static let leadingVowels: ClosedRange<UInt32> = 0xE40...0xE44
        static let toneMarks: ClosedRange<UInt32> = 0xE48...0xE4B
        /// The mark that silences a letter at the end of a syllable.
        static let silencer: UInt32 = 0xE4C
        /// Sara a, sara am and mai yamok.
        static let syllableEnds: [UInt32] = [0xE30, 0xE33, 0xE46]
        /// Ro rua, lo ling, wo waen and o ang. After a bare consonant they share its vowel, or are that vowel.
        static let followers: [UInt32] = [0xE23, 0xE25, 0xE27, 0xE2D]
        /// The vowels that are written after, above or below their consonant.
        static let laterVowels: ClosedRange<UInt32> = 0xE30...0xE39
        static let roRua: UInt32 = 0xE23
        static let hoHip: UInt32 = 0xE2B
        static let saraII: UInt32 = 0xE35
        static let yoYak: UInt32 = 0xE22
        static let maiTaikhu: UInt32 = 0xE47
    }

    /// The text from the start of the line on.
    let text: ByteView

    /// The best place up to `limit`, which is the end of the last cluster that fits.
    func cut(before limit: Int) -> Int {
        let places = clusterEnds(upTo: limit).suffix(Self.reach).reversed().filter(allowsCut)
        // A short line can't spare as much for a better place as a long one can.
        let best = places.first { $0 * 3 >= limit * 2 && startsSyllable(at: $0) }
        return best ?? places.first ?? limit
    }

    private func clusterEnds(upTo limit: Int) -> [Int] {
        var ends: [Int] = []
        var index = 0
        while index < limit {
            index = DisplayWidth.cluster(in: text, at: index).end
            ends.append(min(index, limit))
        }
        return ends
    }

    /// Whether the spelling shows that a syllable of Thai or Lao starts here: the last has ended, or a vowel follows.
    private func startsSyllable(at index: Int) -> Bool {
        let next = folded(at: index)
        guard Thai.letters.contains(next) else { return Thai.leadingVowels.contains(next) }
        let sign = folded(at: index + text.scalar(at: index).length)
        return Thai.laterVowels.contains(sign) || Thai.toneMarks.contains(sign)
            || Thai.syllableEnds.contains(folded(at: text.scalarStart(before: index)))
    }

    private func allowsCut(at index: Int) -> Bool {
        var previousStart = text.scalarStart(before: index)
        if previousStart > 0, Thai.toneMarks.contains(folded(at: previousStart)) {
            previousStart = text.scalarStart(before: previousStart)
        }
        let previous = ScalarProperties(text.scalar(at: previousStart).value)
        let next = ScalarProperties(text.scalar(at: index).value)
        if previous.bindsNext || next.bindsPrevious { return false }
        if previous.isHangul || next.isHangul { return LineBreakRules(text: text).allowsBreak(at: index) }
        guard Thai.letters.contains(folded(at: index)) else { return true }
        return !continuesThaiSyllable(at: index, previousStart: previousStart)
    }

    /// Whether the consonant at `index` is part of the syllable before it.
    private func continuesThaiSyllable(at index: Int, previousStart: Int) -> Bool {
        let previous = folded(at: previousStart)
        let letter = folded(at: index)
        if previous == Thai.maiTaikhu || (previous == Thai.saraII && letter == Thai.yoYak) { return true }

        // Ho hip is often silent, and only sets the tone of the consonant after it.
        if previous == Thai.hoHip || (Thai.letters.contains(previous) && Thai.followers.contains(letter)) {
            return true
        }

        var end = DisplayWidth.cluster(in: text, at: index).end
        // On a ro rua, the mark silences the letter before it too.
        if folded(at: end) == Thai.roRua { end = DisplayWidth.cluster(in: text, at: end).end }
        return folded(at: text.scalarStart(before: end)) == Thai.silencer
    }

    /// The scalar at `index`, or for Lao its counterpart in Thai. The two blocks are laid out alike.
    private func folded(at index: Int) -> UInt32 {
        let scalar = text.scalar(at: index).value
        return (0xE80...0xEFF).contains(scalar) ? scalar - 0x80 : scalar
    }
}
