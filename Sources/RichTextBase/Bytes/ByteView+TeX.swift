extension ByteView {
    /// Whether text between dollars has characters that mean one thing in TeX and another in Markdown.
    ///
    /// The reader of Markdown takes such text as a formula, so the writer must escape its first dollar.
    package var looksLikeTeX: Bool {
        (0..<count).contains { index in
            let isInWord = self[index - 1].isAlphanumeric && self[index + 1].isAlphanumeric
            return self[index] == "_" ? !isInWord : "\\*{<~".utf8.contains(self[index])
        }
    }
}
