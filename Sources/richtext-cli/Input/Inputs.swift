import RichTextImport
import RichTextModel
import RichTextSystem

/// Reads the job's files. One that can't be read is reported, and the rest still count.
struct Inputs {
    let job: Job

    /// All inputs as one pool. It is nil where they hold no document, which has then been reported.
    func read() -> RichTextSource? {
        var reader = readerWithLinkedFiles()
        for path in job.invocation.files { add(path, to: &reader, listsDocuments: true) }
        return finish(reader)
    }

    func readerWithLinkedFiles() -> SourceReader {
        var reader = SourceReader(limits: job.limits)
        for path in job.invocation.linkedFiles { add(path, to: &reader, listsDocuments: false) }
        return reader
    }

    /// What has been read, once its warnings are reported.
    func source(of reader: SourceReader) -> RichTextSource {
        let source = reader.source
        for warning in source.warnings { job.reporter.warn(warning.message) }
        return source
    }

    func finish(_ reader: SourceReader) -> RichTextSource? {
        let source = source(of: reader)
        guard source.documents.isEmpty else { return source }
        if job.reporter.errorCount == 0 {
            report(
                [reader.noRichText],
                in: job.invocation.files.count == 1 ? name(of: job.invocation.files[0]) : "")
        }
        return nil
    }

    private func name(of path: String) -> String {
        path != "-" ? path : job.invocation.files.count > 1 ? "standard input" : ""
    }

    private func add(_ path: String, to reader: inout SourceReader, listsDocuments: Bool) {
        let isMarkdown = listsDocuments && job.isMarkdown(path)
        let limit = isMarkdown ? job.limits.markdownBytes : job.limits.inputBytes
        var bytes = ByteBuffer()
        do {
            if !isMarkdown, path != "-", FileStatus(path: path)?.size ?? 0 > limit {
                return report([.inputTooLarge(job.limits)], in: path)
            }
            if path == "-" {
                try File.input.read(into: &bytes, upTo: limit + 1)
            } else {
                bytes = try mapped(path, limit: limit) ?? File.contents(of: path, limit: limit)
            }
        } catch {
            return job.reporter.error(error)
        }
        guard isMarkdown else {
            let errors = reader.read(
                bytes, name: name(of: path), listsDocuments: listsDocuments, lookahead: lookahead(in: bytes))
            return report(errors, in: name(of: path))
        }

        var importer = MarkdownImporter()
        importer.isForDisplay = job.invocation.format != .json && job.invocation.command != .validate
        do {
            let result = try importer.convert(bytes: bytes.array)
            for warning in result.warnings {
                job.reporter.warn((path == "-" ? "" : path + ": ") + warning.description)
            }
            reader.add(result.document, name: name(of: path))
        } catch {
            report([error], in: name(of: path))
        }
    }

    /// Has another core check the second half of a large input.
    func lookahead(in input: ByteBuffer) -> Lookahead.Cursor? {
        guard job.invocation.jobs > 1, input.count > 2 << 20 else { return nil }
        let (middle, limits, result) = (input.count / 2, job.limits, Monitor<Lookahead?>(nil))
        let helper = Thread {
            let checked = Lookahead(input, from: middle, limits: limits)
            result.withLock { $0 = checked }
        }
        return Lookahead.Cursor(from: middle) {
            helper?.join()
            return result.withLock { $0.take() }
        }
    }

    /// Only a run with a single output can still take back its result if the file turns out to have changed.
    private func mapped(_ path: String, limit: Int) -> ByteBuffer? {
        guard job.invocation.command != .view, job.invocation.outputFolder == nil,
            let file = MappedFile(path, limit: limit)
        else { return nil }
        job.mappedFiles.withLock { $0.append(file) }
        return file.bytes
    }

    func report(_ errors: [ReadingError], in name: String) {
        for error in errors { job.reporter.error(name.isEmpty ? error.description : "\(name): \(error)") }
    }
}
