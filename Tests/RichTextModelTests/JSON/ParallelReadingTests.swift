import RichTextModel
import TestSupport
import Testing

struct ParallelReadingTests {
    private func read(_ json: String, jobs: Int) -> [String] {
        var collector = SourceCollector()
        collector.jobs = jobs
        collector.read(SourceInput(bytes: json.utf8), as: ContentfulReader())
        let source = collector.source
        return source.documents.map { $0.path + ($0.entry?.id ?? "") } + source.findings.map(\.description)
    }

    /// Entries of 20 KB. With `nests`, each holds a list that reads like the outer one, so most guesses are wrong.
    private func entries(_ range: Range<Int>, nests: Bool = false) -> String {
        let body = says(String(repeating: "wave ", count: 4_000)).json
        return range.map { number in
            let inner = nests ? #"{},{"sys":{"type":"Entry","id":"e\#(number)x"}}"# : ""
            return #"{"sys":{"type":"Entry","id":"e\#(number)"},"fields":{"body":\#(body),"list":[\#(inner)]}}"#
        }.joined(separator: ",")
    }

    @Test(arguments: [false, true]) func threadsGiveTheSameAsOne(nests: Bool) {
        let json = #"{"items":[\#(entries(0..<200, nests: nests))]}"#
        #expect(read(json, jobs: 4) == read(json, jobs: 1))
        #expect(read(json, jobs: 4).count == 200)
    }

    @Test func aGuessInALaterArrayIsNotTaken() {
        let json = #"{"items":[\#(entries(0..<20))],"others":[\#(entries(20..<200))]}"#
        #expect(read(json, jobs: 2) == read(json, jobs: 1))
        #expect(read(json, jobs: 2).last == "others[179].fields.bodye199")
    }

    @Test func elementsThatStartDifferentlyAreAllRead() {
        let odd = #"{"fields":{"body":\#(says(String(repeating: "tide ", count: 200_000)).json)}}"#
        let json = "[\(entries(0..<50)),\(odd) , \(odd),\(entries(50..<100)) ]"
        #expect(read(json, jobs: 3) == read(json, jobs: 1))
        #expect(read(json, jobs: 3).count == 102)
    }

    @Test(arguments: [",{]", " {}]", ",]"]) func aFaultBetweenTheGuessesIsFound(fault: String) {
        let json = "[\(entries(0..<70))\n\(fault),\(entries(70..<150))]"
        #expect(read(json, jobs: 2) == read(json, jobs: 1))
    }

    @Test func aLateFaultHasItsPlace() {
        let json = "[\(entries(0..<150)),\n{]"
        #expect(read(json, jobs: 2) == read(json, jobs: 1))
        #expect(read(json, jobs: 2)[0].contains("line 2"))
    }
}
