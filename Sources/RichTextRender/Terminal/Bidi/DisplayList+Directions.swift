import RichTextModel

extension DisplayList {
    /// The embeddings and isolates of a text box.
    func controls(ofItem index: Int) -> ArraySlice<DirectionControl> {
        let range = items[index].controls
        return range.isEmpty ? [] : controls[Int(range.lowerBound)..<Int(range.upperBound)]
    }

    /// Gives each box its direction and its side. Until then, each has the direction of its locale.
    mutating func resolveDirections() {
        hasRightToLeftText =
            text.bytes.withBytes { $0.hasRightToLeftText } || items.contains { $0.direction == .rightToLeft }
        guard hasRightToLeftText else { return }
        let own = ownDirections()
        var parents: [Int] = []
        for index in items.indices {
            while let parent = parents.last, items[parent].end <= index { parents.removeLast() }
            inherit(at: index, own: own[index], parent: parents.last)
            if items[index].end > index + 1 { parents.append(index) }
        }
    }

    private mutating func inherit(at index: Int, own: TextDirection?, parent: Int?) {
        let surrounding = items[parent ?? index].direction
        let direction: TextDirection =
            switch items[index].kind {
            case .code: .leftToRight
            // The markers of a list, and the columns of a table, stay in line whatever one of them holds.
            case .item where parent != nil, .row where parent != nil, .column where parent != nil: surrounding
            default: own ?? surrounding
            }
        var side = direction
        if let parent, case .item = items[parent].kind {
            switch items[index].kind {
            // Text in another script still starts at its marker.
            case .paragraph, .label, .heading: side = surrounding
            default: break
            }
        }
        let range = items[index].text
        items[index].direction = direction
        items[index].isMirrored = side == .rightToLeft
        items[index].isReordered =
            direction == .rightToLeft || text.bytes.withBytes { $0[range].hasRightToLeftText }
    }

    /// For each box, the direction of its own words or its descendants', by the rule of `TextDirection`.
    private func ownDirections() -> [TextDirection?] {
        var directions = [TextDirection?](repeating: nil, count: items.count)
        for index in items.indices.reversed() {
            switch items[index].kind {
            case .code: break
            case .paragraph, .label, .heading:
                let isTurned =
                    items[index].direction == .rightToLeft
                    && text.bytes.withBytes { TextDirection.isMostlyRightToLeft($0[items[index].text]) }
                directions[index] = isTurned ? .rightToLeft : firstStrongDirection(ofItem: index)
            default:
                let own = siblings(in: inside(index)).compactMap { directions[$0] }
                let isTurned = items[index].direction == .rightToLeft && own.contains(.rightToLeft)
                directions[index] = isTurned ? .rightToLeft : own.first
            }
        }
        return directions
    }

    /// What an isolate holds has no say.
    private func firstStrongDirection(ofItem index: Int) -> TextDirection? {
        let range = items[index].text
        return text.bytes.withBytes { bytes in
            var start = range.lowerBound
            var isolates = 0
            for control in controls(ofItem: index) {
                let end = min(max(control.offset, start), range.upperBound)
                if isolates == 0, let direction = TextDirection.of(bytes[start..<end]) { return direction }
                if control.kind.opensIsolate { isolates += 1 }
                if control.kind == .pdi, isolates > 0 { isolates -= 1 }
                start = end
            }
            return isolates == 0 ? TextDirection.of(bytes[start..<range.upperBound]) : nil
        }
    }
}
