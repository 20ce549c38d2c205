import RichTextModel

/// Measures text in terminal columns, a grapheme cluster at a time and runs of ASCII at once.
package enum DisplayWidth {
    /// A grapheme cluster. None is wider than two columns.
    struct Cluster {
        var end: Int
        var width: Int
        /// Whether it is an emoji of several scalars, which terminals give different widths.
        var isDisputed: Bool = false
    }

    package static func of(_ text: String) -> Int { text.withBytes(of) }

    package static func prefix(of text: String, fitting room: Int) -> String {
        text.withBytes { $0[0..<fit($0, from: 0, room: room).end].string }
    }

    /// The width of text without line breaks.
    static func of(_ text: ByteView) -> Int { fit(text, from: 0, room: .max / 2).width }

    /// The longest run of whole clusters from `start` that fits in `room` columns. A newline ends it too.
    static func fit(_ text: ByteView, from start: Int, room: Int) -> (end: Int, width: Int) {
        var index = start
        var used = 0
        while true {
            // One byte more than fits is looked at, because a mark there would belong to the last letter.
            let window = text[0..<min(text.count, index &+ room &- used &+ 1)]
            var stop = window.find(from: index) { $0.controlOrNonASCII }
            if stop == window.count || text[stop] == "\n" {
                let length = min(stop &- index, room &- used)
                return (index &+ length, used &+ length)
            }
            if stop > index, text[stop] >= 0xCC, ScalarProperties(text.scalar(at: stop).value).extendsCluster {
                stop &-= 1
            }
            used &+= stop &- index
            index = stop
            if text.hasHebrewLetter(at: index) {
                let run = hebrewRun(in: text, from: index, room: room &- used)
                index = run.end
                used &+= run.width
                if index == text.count || text[index] == "\n" { return (index, used) }
            }
            var current = Measured(text, at: index)
            repeat {
                // Looking the next scalar up serves twice: to end this cluster, and to start the next.
                var next = Measured(text, at: index &+ current.length)
                var cluster = Cluster(end: index &+ current.length, width: current.properties.width)
                if !(current.properties.standsAlone && next.properties.standsAlone) {
                    cluster = extended(cluster, base: current.properties, in: text)
                    next = Measured(text, at: cluster.end)
                }
                guard used &+ cluster.width <= room else { return (index, used) }
                index = cluster.end
                used = used &+ cluster.width
                current = next
            } while startsUncommonText(text, at: index)
        }
    }

    /// Whether what comes next, after a space or not, is neither ASCII nor Hebrew, which have quicker ways.
    @inline(__always)
    private static func startsUncommonText(_ text: ByteView, at index: Int) -> Bool {
        let first = text[index] == " " ? index &+ 1 : index
        return text[first] >= 0x80 && !text.hasHebrewLetter(at: first)
    }

    /// As many Hebrew letters and ASCII characters as fit. Each is one column wide, so they need no table.
    @inline(never)
    private static func hebrewRun(in text: ByteView, from start: Int, room: Int) -> (end: Int, width: Int) {
        let run = text.scalars(from: start, atMost: room) { $0.isHebrewLetterByte || $0.within(" ", "~") }
        // A mark that follows belongs to the last letter, which is then measured with it.
        guard run.count > 0, text[run.end] >= 0xCC,
            ScalarProperties(text.scalar(at: run.end).value).extendsCluster
        else { return (run.end, run.count) }
        return (text.scalarStart(before: run.end), run.count - 1)
    }

    private struct Measured {
        let properties: ScalarProperties
        let length: Int

        @inline(__always)
        init(_ text: ByteView, at index: Int) {
            let scalar = text.scalar(at: index)
            properties = ScalarProperties(scalar.value)
            length = scalar.length
        }
    }

    /// The cluster that starts at `start`, by UAX #29.
    @inline(__always)
    static func cluster(in text: ByteView, at start: Int) -> Cluster {
        let first = text.scalar(at: start)
        let base = ScalarProperties(first.value)
        let cluster = Cluster(end: start &+ first.length, width: base.width)
        // Nothing below U+0300 joins the scalar before it, unless that asks for it.
        return text[cluster.end] < 0xCC && base.clusterClass != .prepend
            ? cluster : extended(cluster, base: base, in: text)
    }

    private static func extended(_ cluster: Cluster, base: ScalarProperties, in text: ByteView) -> Cluster {
        var cluster = cluster
        var previous = base.clusterClass
        var isEmoji = previous == .pictographic
        var isFlag = false
        while cluster.end < text.count {
            let (value, length) = text.scalar(at: cluster.end)
            let next = ScalarProperties(value)
            var width = cluster.width + next.width
            switch (previous, next.clusterClass) {
            case (.control, _), (_, .control): return cluster
            case (_, .extend), (_, .zwj), (_, .spacingMark):
                if value == 0xFE0F && base.isEmojiBase || next.breakClass == .em && isEmoji {
                    width = 2
                    cluster.isDisputed = true
                }
                if previous == .zwj || next.clusterClass == .spacingMark { isEmoji = false }
            case (.zwj, .pictographic) where isEmoji: (width, cluster.isDisputed) = (2, true)
            case (.regionalIndicator, .regionalIndicator) where !isFlag:
                width = 2
                cluster.isDisputed = true
                isFlag = true
            case (.l, .l), (.l, .v), (.l, .lv), (.l, .lvt), (.lv, .v), (.lv, .t), (.v, .v), (.v, .t),
                (.lvt, .t), (.t, .t):
                break
            case (.prepend, _): isEmoji = next.clusterClass == .pictographic
            default: return cluster
            }
            // Terminals draw such a scalar in a cell of its own, and a line must be able to break there.
            guard width <= 2 else { return cluster }
            cluster.end = cluster.end + length
            cluster.width = width
            previous = next.clusterClass
        }
        return cluster
    }

    static func hasDisputedCluster(_ text: ByteView) -> Bool {
        var index = 0
        while case let stop = text.find(from: index, where: { $0.controlOrNonASCII }), stop < text.count {
            let cluster = cluster(in: text, at: stop)
            let first = text.scalar(at: stop).value
            // A terminal may not know an emoji yet that is newer than our tables.
            if cluster.isDisputed || first == 0xFE0F || ScalarProperties(first).isUnassignedPictograph {
                return true
            }
            index = cluster.end
        }
        return false
    }
}
