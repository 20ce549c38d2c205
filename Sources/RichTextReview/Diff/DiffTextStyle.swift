import RichTextModel

/// Writes the lines of a diff for a terminal, with colours or else with brackets.
struct DiffTextStyle {
    /// The parameters of the escape sequence that sets a style.
    private enum Code: String {
        case plain = "39"
        case bold = "1"
        case dim = "2"
        case red = "31"
        case green = "32"
        case yellow = "33"
        case cyan = "36"
        case boldRed = "1;31"
        case boldGreen = "1;32"
        case struckRed = "31;9"
        case underlinedGreen = "32;4"
    }

    let isColored: Bool

    func heading(_ title: String, kind: SpaceDiff.Change.Kind) -> String {
        let code: Code =
            switch kind {
            case .added: .boldGreen
            case .removed: .boldRed
            case .changed: .bold
            }
        return styled("\(kind.rawValue): \(title)", code) + "\n"
    }

    func fieldName(_ name: String) -> String { " " + styled(name, .yellow) + "\n" }

    func line(_ line: DiffLine) -> String {
        let content = isColored ? colored(line) : bracketed(line.runs)
        return "  \(styled(line.kind.rawValue, .dim)) \(content)\n"
    }

    private func colored(_ line: DiffLine) -> String {
        line.runs.map { run in
            let text = styled(run.text, Self.code(for: run.kind, in: line.kind))
            return run.kind == .kept ? text : text + styled(run.note, .dim)
        }.joined()
    }

    /// Words within an edited line are struck out or underlined. For a whole line, its colour is enough.
    private static func code(for run: Run.Kind, in line: DiffLine.Kind) -> Code {
        switch (run, line) {
        case (.kept, .changed): .plain
        case (.kept, .moved): .cyan
        case (.kept, _): .dim
        case (.removed, .changed): .struckRed
        case (.removed, _): .red
        case (.added, .changed): .underlinedGreen
        case (.added, _): .green
        }
    }

    /// Neighbouring runs of one kind share a pair of brackets.
    private func bracketed(_ runs: [Run]) -> String {
        var text = ""
        for (index, run) in runs.enumerated() {
            guard run.kind != .kept else {
                text += Self.safe(run.text)
                continue
            }
            let isFirst = index == 0 || runs[index - 1].kind != run.kind
            let isLast = index == runs.count - 1 || runs[index + 1].kind != run.kind
            if isFirst { text += run.kind == .removed ? "[-" : "{+" }
            text += Self.safe(run.described)
            if isLast { text += run.kind == .removed ? "-]" : "+}" }
        }
        return text
    }

    private func styled(_ text: String, _ code: Code) -> String {
        let safe = Self.safe(text)
        guard isColored, !safe.isEmpty else { return safe }
        return "\u{1B}[\(code.rawValue)m\(safe)\u{1B}[0m"
    }

    /// The text on one line, and with nothing that could drive the terminal.
    private static func safe(_ text: String) -> String {
        ControlCharacters.neutralized(text.lines.joined(separator: "↵"))
    }
}
