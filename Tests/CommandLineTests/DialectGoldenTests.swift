import Foundation
import RichTextModel
import TestSupport
import Testing

/// Compares what each CMS's export becomes, as a folder and as an import, with a file. `make goldens` writes those anew.
struct DialectGoldenTests {
    @Test(arguments: ["datocms", "payload", "prismic", "sanity", "storyblok", "strapi"])
    func matches(system: String) throws {
        let scratch = try Scratch()
        try scratch.run("cp -r \"$FIXTURES/dialects/\(system)/input\" .")
        var pages = try scratch.run("richtext input/*json --standalone --assets input --out-dir out").messages
        for path in try scratch.files(in: "out") {
            pages += "\n== \(path)\n" + (try scratch.read("out/" + path))
        }
        try compare(pages, with: "dialects/\(system)/expected.folder.txt")

        let run = try scratch.run("richtext import input --create-model --publish --assets uploads")
        try compare(run.messages + run.output, with: "dialects/\(system)/expected.import.txt")
        // Every link leads to an entry or an asset of the import.
        let imported = try RichTextSource(json: run.output).resources
        let values = imported.flatMap(\.valuesByLocale).map(\.value)
        let links = values.flatMap { $0.document?.links ?? $0.links }
        #expect(links.filter { imported.record(for: $0) == nil } == [])
    }
}
