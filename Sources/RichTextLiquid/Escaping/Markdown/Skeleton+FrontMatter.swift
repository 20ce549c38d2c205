import RichTextImport
import RichTextModel

extension Skeleton {
    /// The lines between the fences at the top, and where the text after the second fence starts.
    var frontMatter: (block: Range<Int>, bodyStart: Int)? {
        let fence = text(in: line(at: 0)).trimmed
        guard fence == "---" || fence == "+++" else { return nil }
        let blockStart = line(at: 0).upperBound + 1
        var start = blockStart
        while start < bytes.count {
            let current = line(at: start)
            let isFence = !bytes[start].isWhitespace && text(in: current).trimmed == fence
            if isFence { return (blockStart..<start, current.upperBound) }
            start = current.upperBound + 1
        }
        return nil
    }

    /// Writes each scalar that holds a value as a JSON string, which YAML and TOML both read.
    mutating func fillFrontMatter(in block: Range<Int>) throws(TemplateError) {
        guard let first = tokens.firstIndex(where: { block.contains($0.lowerBound) }) else { return }
        let isTOML = bytes[0] == "+"
        let source = text(in: block)
        guard let scalars = isTOML ? WrittenScalar.all(inTOML: source) : Self.scalars(inYAML: source, of: self)
        else {
            let message = "the front matter is not valid \(isTOML ? "TOML" : "YAML"), whatever its values are"
            throw TemplateError(message, file: values[first].file, line: values[first].line)
        }

        // A token that is in no scalar is in a comment, where only a line break could do harm.
        for number in tokens.indices where block.contains(tokens[number].lowerBound) {
            replace(token: number, with: values[number].text.percentEncoded { $0.isUnreserved || $0 == " " })
        }
        for scalar in scalars where !split(scalar.text).tokens.isEmpty {
            let start = block.lowerBound + scalar.range.lowerBound
            replace(start..<start + scalar.range.count, with: spelling(of: scalar, isTOML: isTOML))
        }
    }

    private func spelling(of scalar: WrittenScalar, isTOML: Bool) -> String {
        let text = withValues(scalar.text)
        guard scalar.isBare else { return JSONValue(text).json }
        let (tokens, rest) = split(scalar.text)
        if tokens.count == 1, tokens[0].before.isEmpty, rest.isEmpty {
            switch values[tokens[0].number].value {
            case .number, .bool, .encoded(_, .json): return text
            case .nothing where !isTOML: return "null"
            default: break
            }
        }
        let isDate = Timestamp(text) != nil && text.utf8.allSatisfy { $0.isDigit || "-:.+TZ".utf8.contains($0) }
        return isDate ? text : JSONValue(text).json
    }

    /// A line such as `title: {{ name }}: a guide` is no YAML, but it is plain what it means: all after the key is one text.
    private static func scalars(inYAML yaml: String, of skeleton: Skeleton) -> [WrittenScalar]? {
        if let scalars = WrittenScalar.all(inYAML: yaml) { return scalars }
        // Words of the same length stand in for such texts, so the ranges stay right.
        let mended = yaml.pieces(separatedBy: "\n").map { line in
            guard let colon = line.offsets(of: ": ").first, WrittenScalar.all(inYAML: line) == nil,
                !skeleton.split(line).tokens.isEmpty
            else { return line }
            let key = line.withBytes { $0[0..<colon + 2].string }
            return key + String(repeating: "x", count: line.utf8.count - key.utf8.count)
        }
        let standIn = mended.joined(separator: "\n")
        return WrittenScalar.all(inYAML: standIn)?.map { scalar in
            let written = yaml.withBytes { $0[scalar.range].string }
            let isMended = written != standIn.withBytes { $0[scalar.range].string }
            return isMended ? WrittenScalar(range: scalar.range, text: written.trimmed, isBare: false) : scalar
        }
    }
}
