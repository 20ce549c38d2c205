import Foundation
import RichTextModel
import TestSupport
import Testing

/// Compares whole folders and sites with one file each, which lists every path and its text.
///
/// `make goldens` writes those files anew.
struct FolderGoldenTests {
    private static let options = [
        "folder": "--standalone", "html": "--site html --base-url https://example.com/docs/",
        "hugo": "--site hugo", "mkdocs": "--site mkdocs",
    ]

    @Test(arguments: ["blog/input.json", "components/input.json", "notes/input"], options.keys.sorted())
    func matches(input: String, kind: String) throws {
        let scratch = try Scratch()
        let run = try scratch.run(
            "cp -r \"$FIXTURES/\(input)\" . && richtext input* --out-dir out \(Self.options[kind] ?? "")")
        var actual = run.messages
        for path in try scratch.files(in: "out") {
            // Stylesheets and layouts are the same for every input.
            let isFixed = path.hasSuffix(".css") || path.hasPrefix("themes/")
            actual += "\n== \(path)\n" + (isFixed ? "" : try scratch.read("out/" + path))
        }

        let name = input.pieces(separatedBy: "/")[0]
        try compare(actual, with: "\(name)/expected.\(kind).txt")
    }
}

/// Compares a text with a fixture byte for byte, or writes the fixture where that is asked for.
func compare(_ actual: String, with path: String) throws {
    let file = URL(filePath: fixture(path))
    if ProcessInfo.processInfo.environment["REFRESH_GOLDENS"] != nil { try Data(actual.utf8).write(to: file) }
    #expect(Data(actual.utf8) == (try Data(contentsOf: file)), "\(actual)")
}
