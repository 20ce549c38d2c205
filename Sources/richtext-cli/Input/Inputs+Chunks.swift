import RichTextModel
import RichTextSystem

extension Inputs {
    /// Hands over the pool, or several in turn where the only input is a long stream of bare documents in a pipe.
    ///
    /// From the first entry on, the rest is one pool, because a later line may delete that entry or withhold its fields.
    ///
    /// With `answersAtOnce`, a document is handed over as soon as it has arrived, where that changes nothing.
    func readInChunks(answersAtOnce: Bool, _ body: (RichTextSource, _ isWhole: Bool) throws -> Void) throws {
        let isPipe = files == ["-"] && !(File.input.status?.isRegular ?? true)
        guard isPipe, format(of: "-") is ContentfulReader else {
            if let source = read() { try body(source, true) }
            return
        }

        let start = collectorWithLinkedFiles()
        var pipe = PipeReader(limits: limits, answersAtOnce: answersAtOnce)
        // Every chunk's source starts with the findings of the linked files.
        var hasDocuments = false
        var reportedCount = 0
        let linkedCount = start.source.findings.count
        while let chunk = try pipe.nextChunk() {
            var collector = start
            collector.read(chunk, as: format(of: "-"))
            if collector.holdsSpace {
                while let next = try pipe.nextChunk() { collector.read(next, as: format(of: "-")) }
            }
            let isWhole = chunk.firstLine == nil || (collector.holdsSpace && chunk.firstLine == 1)
            guard !isWhole else {
                if let source = finish(&collector) { try body(source, true) }
                return
            }
            let source = collector.finish()
            report(source.findings.dropFirst(exchange(&reportedCount, with: linkedCount)))
            if source.isSync { hasDocuments = true }
            guard !source.documents.isEmpty else { continue }
            hasDocuments = true
            try body(source, false)
        }
        if !hasDocuments, reporter.errorCount == 0 {
            reporter.error("no rich text in any of the input's values")
        }
    }
}
