/// The pictures that an MDX file imports, so that `src={quay}` can be read without running anything.
struct MDXPictures {
    private var pathsByName: [String: String] = [:]

    /// Remembers a line such as `import quay from "./quay.png"`.
    mutating func note(statement: String) {
        let words = String(statement.prefix { $0 != ";" }).arguments
        guard words.count == 4, words[0] == "import", words[2] == "from" else { return }
        pathsByName[words[1]] = words[3].unquoted
    }

    /// The text with a path in place of each `src={…}` that names one. It is nil if none does.
    func resolved(in text: String) -> String? {
        text.replacingSpans(from: "src={", to: "}") { expression, _, _ in
            path(of: expression.trimmed).map { "src=\"\($0.replacing("\"", with: "%22"))\"" }
        }
    }

    /// Astro and Next.js write `quay` or `quay.src`. Docusaurus writes `require("./quay.png").default`.
    private func path(of expression: String) -> String? {
        if let path = pathsByName[expression.hasSuffix(".src") ? String(expression.dropLast(4)) : expression] {
            return path
        }
        let isCall = expression.hasPrefix("require(") || expression.hasPrefix("useBaseUrl(")
        let literal = isCall ? expression.spans(from: "(", to: ")").first?.trimmed ?? "" : expression
        let isPlainText = literal.unquoted != literal && !literal.unquoted.contains { "\"'`$".contains($0) }
        return isPlainText ? literal.unquoted : nil
    }
}
