import RichTextModel
import RichTextSystem

/// Hebrew and Arabic against English. The documents are the same, but for the letters of their words.
func measureScripts(_ program: String) throws {
    let english = try corpusFile("chapter") { $0.document(blocks: 6_000) }
    let files = try [
        ("English", english),
        (
            "Hebrew",
            corpusFile("chapter-hebrew") {
                transliterated($0.document(blocks: 6_000), from: 0x5D0, letters: 27)
            }
        ),
        (
            "Arabic",
            corpusFile("chapter-arabic") {
                transliterated($0.document(blocks: 6_000), from: 0x627, letters: 20)
            }
        ),
    ]
    let formats = ["--bidi visual", "--bidi logical", "--to html"]
    print(
        "\nOne document in three scripts, whole process on one core: \(files.map(\.0).joined(separator: ", "))")
    for options in formats {
        let runs = files.map { name, file in
            Run(name, [program, file, "--jobs", "1", "--color", "always"] + options.pieces(separatedBy: " "))
        }
        let times = try bestTimes(of: runs.map(\.subject), rounds: 30)
        printRow("richtext \(options)", times.map { ($0.map { $0 * 1000 }, "ms") })
    }

    print("\nBrackets in one right-to-left paragraph, 100,000 and 1,000,000")
    let shapes = [
        "side by side": "(a) ", "nested 50 deep": repeated("(", 50) + "a" + repeated(")", 50),
        "never closed": "(a",
    ]
    for (index, (name, pattern)) in shapes.sorted(by: <).enumerated() {
        let runs = try [100_000, 1_000_000].map { count in
            let text = "א" + repeated(pattern, count / pattern.count { $0 == "(" || $0 == ")" })
            let file = try corpusFile("brackets-\(index)-\(count)") { _ in
                JSONValue(RichTextDocument([.paragraph([.text(text)])]))
            }
            return Run(name, [program, file, "--bidi", "visual"])
        }
        printRow(name, try bestTimes(of: runs.map(\.subject), rounds: 5).map { ($0.map { $0 * 1000 }, "ms") })
    }
}

private func repeated(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }

/// The document with a letter of another script for each small ASCII letter. Names, numbers and code stay.
private func transliterated(_ document: JSONValue, from first: UInt32, letters: UInt32) -> JSONValue {
    func transliterated(word: String) -> String {
        guard word.utf8.allSatisfy({ $0 < 0x80 && !(0x41...0x5A).contains($0) }) else { return word }
        let scalars = word.unicodeScalars.map {
            ("a"..."z").contains($0) ? Unicode.Scalar(first + $0.value % letters) ?? $0 : $0
        }
        return String(String.UnicodeScalarView(scalars))
    }
    func rewritten(_ node: JSONValue) -> JSONValue {
        guard var object = node.object else { return node }
        let isCode = object["marks"]?.array?.contains { $0["type"]?.string == "code" } ?? false
        if !isCode, let text = object["value"]?.string {
            object["value"] = JSONValue(
                text.pieces(separatedBy: " ").map(transliterated).joined(separator: " "))
        }
        if let content = object["content"]?.array { object["content"] = JSONValue(content.map(rewritten)) }
        return JSONValue(object)
    }
    return rewritten(document)
}
