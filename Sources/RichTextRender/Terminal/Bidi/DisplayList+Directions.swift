import RichTextModel

extension DisplayList {
    /// The embeddings and isolates of a text box.
    func controls(of item: Item) -> ArraySlice<DirectionControl> {
        controls[Int(item.controls.lowerBound)..<Int(item.controls.upperBound)]
    }

    /// Gives each box its direction and its side. Until then, each has the direction of its locale.
    mutating func resolveDirections() {
        hasRightToLeftText =
            text.bytes.withBytes { $0.hasRightToLeftText } || items.contains { $0.direction == .rightToLeft }
        guard hasRightToLeftText else { return }
        let own = firstStrongDirections()
        var parents: [Int] = []
        for index in items.indices {
            while let parent = parents.last, items[parent].end <= index { parents.removeLast() }
            inherit(at: index, own: own[index], from: parents.last.map { items[$0] })
            if items[index].end > index + 1 { parents.append(index) }
        }
    }

    private mutating func inherit(at index: Int, own: TextDirection?, from parent: Item?) {
        var item = items[index]
        let surrounding = parent?.direction ?? item.direction
        switch item.kind {
        case .code: item.direction = .leftToRight
        // The markers of a list, and the columns of a table, stay in line whatever one of them holds.
        case .item, .row, .column: item.direction = parent?.direction ?? own ?? surrounding
        default: item.direction = own ?? surrounding
        }
        item.isMirrored = item.direction == .rightToLeft
        switch (item.kind, parent?.kind) {
        // Text in another script still starts at its marker.
        case (.paragraph, .item?), (.label, .item?), (.heading, .item?):
            item.isMirrored = surrounding == .rightToLeft
        default: break
        }
        if item.kind.holdsText {
            item.isReordered =
                item.direction == .rightToLeft || text.bytes.withBytes { $0[item.text].hasRightToLeftText }
        }
        items[index] = item
    }

    /// For each box, the direction of the first strong letter in it or in its descendants.
    private func firstStrongDirections() -> [TextDirection?] {
        var directions = [TextDirection?](repeating: nil, count: items.count)
        for index in items.indices.reversed() {
            switch items[index].kind {
            case .code: break
            case .paragraph, .label, .heading: directions[index] = firstStrongDirection(in: items[index])
            default:
                var child = index + 1
                while child < items[index].end, directions[child] == nil { child = items[child].end }
                if child < items[index].end { directions[index] = directions[child] }
            }
        }
        return directions
    }

    /// What an isolate holds has no say.
    private func firstStrongDirection(in item: Item) -> TextDirection? {
        text.bytes.withBytes { bytes in
            var start = item.text.lowerBound
            var isolates = 0
            for control in controls(of: item) {
                let end = min(max(control.offset, start), item.text.upperBound)
                if isolates == 0, let direction = TextDirection.of(bytes[start..<end]) { return direction }
                if control.kind.opensIsolate { isolates += 1 }
                if control.kind == .pdi, isolates > 0 { isolates -= 1 }
                start = end
            }
            return isolates == 0 ? TextDirection.of(bytes[start..<item.text.upperBound]) : nil
        }
    }
}
