import RichTextModel
import RichTextRender

// The string operations after which markup is still markup, and the values in it are still text.
// Every other filter works on plain text, and gives plain text.
extension FilterCall {
    enum Occurrences { case all, first, last }

    /// Whether the value would mean something else if it were written as plain text.
    private func isMarkup(_ value: Value) -> Bool {
        guard language != .plain else { return false }
        switch value {
        case .encoded(let text, .own): return language.hasMarkup(text)
        case .encoded(_, let encoding): return encoding != .json
        case .pieces, .object: return true
        default: return false
        }
    }

    /// The parts of the input. Without markup, it is one.
    private var inputPieces: [Value] { isMarkup(input) ? input.renderedPieces : [.text(input.text)] }

    func joined(_ values: [Value]) -> Value {
        guard values.contains(where: isMarkup) else { return .text(values.map(\.text).joined()) }
        let pieces = values.flatMap { if case .pieces(let inner) = $0 { inner } else { [$0] } }
        return pieces.count == 1 ? pieces[0] : .pieces(pieces)
    }

    /// Changes the words, and not the tags around them.
    func changingWords(_ change: (String) -> String) -> Value {
        var isInTag = false
        return joined(
            inputPieces.map { piece in
                guard piece.holdsTags else { return isInTag ? piece : .text(change(piece.text)) }
                return piece.withSource(HTMLText.changingWords(in: piece.source, isInTag: &isInTag, change))
            })
    }

    func trimmed(start: Bool, end: Bool) -> Value {
        // Content in Markdown has no white space around it, so it needn't be rendered to be trimmed.
        var pieces = language == .markdown && isMarkup(input) ? input.ownPieces[...] : inputPieces[...]
        while start, let first = pieces.first, first.isString, first.isBlank { pieces.removeFirst() }
        while end, let last = pieces.last, last.isString, last.isBlank { pieces.removeLast() }
        if start, let first = pieces.first, first.isString {
            pieces[pieces.startIndex] = first.withSource(
                first.source.withBytes { $0[$0.trimmedRange.lowerBound..<$0.count].string })
        }
        if end, let last = pieces.last, last.isString {
            pieces[pieces.endIndex - 1] = last.withSource(
                last.source.withBytes { $0[0..<$0.trimmedRange.upperBound].string })
        }
        return joined(Array(pieces))
    }

    func split(at separator: Value) -> [Value] {
        guard separator.text != " " else { return input.text.words.map(Value.text) }
        guard !separator.text.isEmpty else { return input.text.unicodeScalars.map { .text(String($0)) } }
        var groups: [[Value]] = [[]]
        for piece in pieces(toSearchFor: separator) {
            let sources = piece.source.parts(around: piece.source.offsets(of: separator.text), separator.text)
            // The writer follows HTML, so only in Markdown could a part that ends in a link be completed by a value.
            let parts = sources.map {
                language == .markdown ? rescanned($0, from: piece) : piece.withSource($0)
            }
            groups[groups.count - 1].append(parts[0])
            groups += parts.dropFirst().map { [$0] }
        }
        while let last = groups.last, last.allSatisfy(\.isEmpty) { groups.removeLast() }
        return groups.map { joined($0.filter { !$0.isEmpty }) }
    }

    func replacingNewlines(with replacement: Value) throws -> Value {
        let unified = try replacing(.all, .own("\r\n"), with: .text("\n"))
        let next = FilterCall(input: unified, language: language, host: host, budget: budget)
        return try next.replacing(.all, .own("\n"), with: replacement)
    }

    func replacing(_ occurrences: Occurrences, _ search: Value, with replacement: Value) throws -> Value {
        let pieces = pieces(toSearchFor: search)
        var offsets = pieces.map { $0.source.places(of: search.text) }
        if occurrences != .all {
            let found = offsets.indices.filter { !offsets[$0].isEmpty }
            let chosen = occurrences == .first ? found.first : found.last
            offsets = offsets.enumerated().map { index, all in
                index != chosen ? [] : Array(occurrences == .first ? all.prefix(1) : all.suffix(1))
            }
        }
        try budget.check(size: offsets.reduce(0) { $0 + $1.count } * replacement.weight)
        return joined(
            try zip(pieces, offsets).flatMap { piece, offsets in
                try inserting(replacement, between: piece.source.parts(around: offsets, search.text), of: piece)
            })
    }

    /// Only the template's own text may be searched for in markup. A value could match a part of a tag.
    private func pieces(toSearchFor search: Value) -> [Value] {
        if case .encoded(_, .own) = search { inputPieces } else { [.text(input.text)] }
    }

    private func inserting(_ replacement: Value, between parts: [String], of piece: Value) throws -> [Value] {
        guard parts.count > 1 else { return [piece] }
        guard piece.isRendered else {
            if !piece.holdsTags, !isMarkup(replacement) {
                return [.text(parts.joined(separator: replacement.text))]
            }
            // The replacement stays a value of its own, so it is escaped for the place where it lands.
            return Array(parts.flatMap { [replacement, piece.holdsTags ? .own($0) : .text($0)] }.dropFirst())
        }
        var writer = EscapingWriter(language: language, policy: host.addressPolicy)
        writer.isFragment = true
        writer.write(literal: parts[0])
        for part in parts.dropFirst() {
            try writer.write(replacement)
            writer.write(literal: part)
        }
        try writer.finish()
        for address in writer.refusedAddresses { _ = host.allows(address: address) }
        return [rescanned(writer.bytes.string, from: piece, with: replacement)]
    }

    /// Rendered markup after it was cut. It is text if it has gained what neither it nor the replacement had.
    private func rescanned(_ source: String, from piece: Value, with replacement: Value = .nothing) -> Value {
        guard piece.isRendered else { return piece.withSource(source) }
        let before = MarkupParts(of: piece.source, in: language)
        let after = MarkupParts(of: source, in: language)
        let own = replacement.renderedPieces.filter(\.holdsTags).map(\.source).joined().lowercased()
        let hasNewNames = !after.names.subtracting(before.names).allSatisfy(own.includes)
        let hasRefusedAddress = !after.addresses.subtracting(before.addresses).allSatisfy(host.allows)
        let isSafe = !hasNewNames && !hasRefusedAddress && (before.hasLooseSigns || !after.hasLooseSigns)
        return isSafe ? piece.withSource(source) : .text(piece.withSource(source).text)
    }
}

extension Value {
    /// Whether the string is written without being escaped.
    fileprivate var holdsTags: Bool {
        if case .encoded(_, let encoding) = self { [.own, .html, .markdown].contains(encoding) } else { false }
    }

    /// Whether it is rendered content, with editors' text and addresses in it.
    fileprivate var isRendered: Bool {
        if case .encoded(_, let encoding) = self { encoding == .html || encoding == .markdown } else { false }
    }

    fileprivate var ownPieces: [Value] { if case .pieces(let pieces) = self { pieces } else { [self] } }

    /// A string of the same kind. A part of JSON is no longer JSON.
    fileprivate func withSource(_ source: String) -> Value {
        if case .encoded(_, let encoding) = self, encoding != .json {
            .encoded(source, encoding)
        } else {
            .text(source)
        }
    }
}

extension String {
    /// An empty string is found before and after each character.
    fileprivate func places(of search: String) -> [Int] {
        guard search.isEmpty else { return offsets(of: search) }
        return unicodeScalars.reduce(into: [0]) { $0.append($0[$0.count - 1] + UTF8.width($1)) }
    }

    /// What stands between the occurrences of `search` at `offsets`.
    fileprivate func parts(around offsets: [Int], _ search: String) -> [String] {
        withBytes { bytes in
            let starts = [0] + offsets.map { $0 + search.utf8.count }
            return zip(starts, offsets + [bytes.count]).map { bytes[$0..<$1].string }
        }
    }
}
