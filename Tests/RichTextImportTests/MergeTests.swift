import RichTextImport
import TestSupport
import Testing

struct MergeTests {
    /// The file was written with `a`. Earlier imports used version 2.
    @Test(
        arguments: [
            ("a", "a", [], 2, .keep), ("b", "a", [], 2, .take), ("a", "c", [], 5, .keep),
            ("b", "b", [], 5, .keep),
            ("b", "c", [], 5, .conflict), ("b", "c", [], 2, .conflict), (nil, "a", [], 2, .take),
            ("b", nil, [], 5, .conflict), ("a", "b", ["b"], 3, .take), ("d", "b", ["b"], 3, .take),
            ("b", "a", ["b"], 2, .take), ("b", "a", ["b"], 4, .takeAgain), ("a", "c", ["b"], 4, .conflict),
        ] as [(String?, String?, [String], Int, FieldMerge.Outcome)])
    func decides(mine: String?, theirs: String?, sent: [String], version: Int, expected: FieldMerge.Outcome) {
        var history = FieldMerge.History(base: "a")
        history.sent = sent
        history.sentAtVersion = 2
        #expect(
            FieldMerge.decide(mine: mine, theirs: theirs, version: version, history: history).outcome
                == expected)
    }

    private struct Editor {
        var file = "start"
        var history = FieldMerge.History(base: "start")
        /// The values that have been in the file since it was written.
        var known = ["start"]
        /// The file's value when the space last had it, as far as an import has shown.
        var delivered = "start"
    }

    @Test(arguments: 0..<200) func everyEditOfTwoEditorsArrivesOrConflicts(seed: Int) {
        var random = SeededGenerator(seed: seed)
        var space = "start"
        var version = 1
        var editors = [Editor(), Editor()]
        for step in 0..<60 {
            let index = Int.random(in: 0...1, using: &random)
            var editor = editors[index]
            switch Int.random(in: 0..<6, using: &random) {
            case 0:
                editor.file = "edit \(step)"
                editor.known.append(editor.file)
            case 1: editor.file = editor.known.randomElement(using: &random) ?? ""
            case 2:
                editor = Editor(
                    file: space, history: FieldMerge.History(base: space), known: [space], delivered: space)
            default:
                let result = FieldMerge.decide(
                    mine: editor.file, theirs: space, version: version, history: editor.history)
                editor.history = result.history
                switch result.outcome {
                case .conflict: break
                case .keep:
                    #expect(editor.file == space || editor.file == editor.delivered, "an edit was dropped")
                    editor.delivered = editor.file
                case .take, .takeAgain:
                    #expect(editor.known.contains(space), "a value was overwritten unseen")
                    space = editor.file
                    version += 1
                    editor.delivered = editor.file
                }
            }
            editors[index] = editor
        }
    }
}
