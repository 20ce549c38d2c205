import Foundation
import RichTextModel
import TestSupport
import Testing

struct ResourceSetTests {
    private let document = RichTextDocument(["a", "b", "c", "gone"].map { .embed(entryLink($0)) })

    /// Each entry embeds `a` and has a picture of its own, and `c` links on to `cc`, `ccc` and so on.
    private func find(_ link: ResourceLink) -> Resource? {
        var fields: JSONObject = ["text": field(.embed(entryLink("a"))), "photo": linkJSON("Asset", "photo")]
        if link.id.hasPrefix("c") { fields["next"] = [linkJSON("Entry", link.id + "c")] }
        return link.id == "gone"
            ? nil : Resource(link.kind, id: link.id, fields: link.kind == .entry ? fields : [:])
    }

    @Test func fetchesInBatchesToADepth() async throws {
        var resources = ResourceSet([find(entryLink("b"))].compactMap(\.self))
        var batches: [[String]] = []
        try await resources.fetchMissing(for: document, depth: 3, batchSize: 2) { links in
            batches.append(links.map(\.id))
            return links.compactMap(find)
        }
        #expect(batches == [["a", "c"], ["gone"], ["photo"], ["cc"], ["ccc"]])
        #expect(resources.map(\.id) == ["a", "b", "c", "cc", "ccc", "photo"])
    }

    @Test func aChangedCopyHasItsOwnAnswers() throws {
        let original = try source(of: exportJSON([exported("a", ["title": "Old", "body": says("x")])]))
            .resources
        #expect(original.resource(for: entryLink("a"), locale: nil)?.title == "Old")
        #expect(original.resource(for: entryLink("b"), locale: nil) == nil)
        var changed = original
        for id in ["a", "b"] { changed.insert(Resource(.entry, id: id, fields: ["title": "New"])) }
        #expect(changed.resource(for: entryLink("a"), locale: nil)?.title == "New")
        #expect(changed.resource(for: entryLink("b"), locale: nil)?.title == "New")
        #expect(original.resource(for: entryLink("a"), locale: nil)?.title == "Old")
    }

    @Test func aCancelledFetchStops() async {
        let task = Task {
            var resources = ResourceSet()
            try await resources.fetchMissing(for: document, batchSize: 1) { links in
                #expect(!Task.isCancelled)
                withUnsafeCurrentTask { $0?.cancel() }
                return links.compactMap(find)
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test func aResourceComesBackFromItsJSON() throws {
        let export = try source(fixture: "export/input.json").resources
        var made = Resource(.entry, id: "e", contentType: "t", locale: "de", fields: ["text": says("a")])
        made.tags = ["x"]
        for resource in Array(export) + export.map({ export.localized($0, in: "de-DE") }) + [made] {
            #expect(try Resource(json: resource.json) == resource)
            #expect(try JSONDecoder().decode(Resource.self, from: JSONEncoder().encode(resource)) == resource)
        }
        #expect(throws: ReadingError.self) { try Resource(json: linkJSON("Entry", "e").json) }
    }

    @Test func mergingKeepsAllLocalesAndTheirFallbacks() throws {
        var resources = ResourceSet([Resource(.entry, id: "own")])
        resources.merge(try source(fixture: "export/input.json").resources)
        #expect(
            resources.resource(for: entryLink("tides"), locale: "de-CH")?["body"]?.document?.excerpt()
                .hasPrefix("Das Wasser") == true)
        #expect(resources.contains { $0.id == "own" })
    }

    @Test func anAssetsFileIsNoLink() {
        #expect(image("a", url: "//images.ctfassets.net/a.png").links(in: "file") == [])
    }

    @Test func countsWords() {
        #expect(
            RichTextDocument([
                .heading(level: 1, ["It's wo", .text("rd—two", marks: [.bold])]), .paragraph(["3 - 東京の"]),
            ]).wordCount == 7)
    }
}
