import RichTextModel
import RichTextSystem

extension Inputs {
    /// Hands over the pool, or several in turn where the only input is a long stream of values in a pipe.
    func readInParts(_ body: (RichTextSource, _ isWhole: Bool) throws -> Void) throws {
        guard job.invocation.files == ["-"], !job.isMarkdown("-"), File.input.status?.isRegular == false else {
            if let source = read() { try body(source, true) }
            return
        }
        let start = readerWithLinkedFiles()
        var pipe = PipeReader(limits: job.limits, answersAtOnce: job.invocation.writesLines)
        var hasDocuments = false
        while let part = try pipe.nextPart() {
            var reader = start
            report(
                reader.read(part.bytes, firstLine: part.firstLine, lookahead: lookahead(in: part.bytes)), in: ""
            )
            guard part.firstLine != nil else {
                if let source = finish(reader) { try body(source, true) }
                return
            }
            let source = source(of: reader)
            guard !source.documents.isEmpty else { continue }
            hasDocuments = true
            try body(source, false)
        }
        if !hasDocuments, job.reporter.errorCount == 0 {
            job.reporter.error("no rich text in any of the input's values")
        }
    }
}
