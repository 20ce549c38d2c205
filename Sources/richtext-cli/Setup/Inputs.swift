import RichTextImport
import RichTextModel
import RichTextSystem

/// Reads the job's files. One that can't be read is reported, and the rest still count.
struct Inputs {
    /// A stream of several values that is longer than this is read in parts, each a pool of its own.
    private static let partSize: Int = 12 << 20

    let job: Job

    /// All inputs as one pool. It is nil where they hold no document, which has then been reported.
    func read() -> RichTextSource? {
        var reader = readerWithLinkedFiles()
        for path in job.invocation.files { add(path, to: &reader, listsDocuments: true) }
        return finish(reader)
    }

    /// Hands over the pool, or several in turn where the only input is a long stream of values in a pipe.
    func readInParts(_ body: (RichTextSource, _ isWhole: Bool) throws -> Void) throws {
        guard job.invocation.files == ["-"], !job.isMarkdown("-"), File.input.status?.isRegular == false else {
            return try read().map { try body($0, true) } ?? ()
        }
        let start = readerWithLinkedFiles()
        var (pending, line, hasDocuments, isOpen) = (ByteBuffer(), 1, false, true)
        var goal = Self.partSize
        while isOpen {
            // A program that sends a document and waits for its line gets it at once.
            var isIdle = false
            while isOpen, pending.count < goal, !isIdle {
                isOpen = try File.input.readSome(into: &pending)
                isIdle =
                    isOpen && job.invocation.writesLines && pending.last == "\n" && pending.count < 1 << 20
                    && isSelfContained(pending)
            }
            guard
                let end = !isOpen || isIdle || pending.count > job.limits.inputBytes
                    ? pending.count : Self.endOfLastValue(in: pending)
            else {
                goal = min(goal * 2, job.limits.inputBytes + 1)
                continue
            }
            var part = exchange(&pending, with: ByteBuffer())
            if isOpen, !isIdle { pending.reserve(Self.partSize + (1 << 20)) }
            part.withBytes { pending.append($0[end..<$0.count]) }
            part.truncate(to: end)
            goal = Self.partSize

            let isWhole = !isOpen && line == 1
            guard isWhole || end > 0 else { break }
            var reader = start
            report(reader.read(part, firstLine: isWhole ? nil : line, lookahead: lookahead(in: part)), in: "")
            if isWhole { return try finish(reader).map { try body($0, true) } ?? () }
            guard end <= job.limits.inputBytes else { return }
            var counter = LineCounter()
            line += part.withBytes { counter.line(of: end, in: $0) } - 1
            let source = reader.source
            for warning in source.warnings { job.reporter.warn(warning) }
            hasDocuments = hasDocuments || !source.documents.isEmpty
            if !source.documents.isEmpty { try body(source, false) }
        }
        if !hasDocuments, job.reporter.errorCount == 0 {
            job.reporter.error("no rich text in any of the input's values")
        }
    }

    /// Whether nothing more has arrived, and nothing that may still come could change how these values render.
    private func isSelfContained(_ bytes: ByteBuffer) -> Bool {
        guard !File.readable(among: [.input], within: 0.002)[0] else { return false }
        var reader = SourceReader(limits: job.limits)
        guard reader.read(bytes).isEmpty, case let documents = reader.source.documents else { return false }
        return !documents.isEmpty
            && documents.allSatisfy { $0.entry == nil && $0.value.storedDocument?.mayHoldLinks == false }
    }

    /// A line that ends in `}` and is followed by one that starts with `{` can't be inside any JSON value.
    private static func endOfLastValue(in bytes: ByteBuffer) -> Int? {
        (1..<bytes.count).last {
            bytes[$0] == "{" && bytes[$0 - 1] == "\n"
                && (bytes[$0 - 2] == "}" || (bytes[$0 - 2] == "\r" && bytes[$0 - 3] == "}"))
        }
    }

    private func readerWithLinkedFiles() -> SourceReader {
        var reader = SourceReader(limits: job.limits)
        for path in job.invocation.linkedFiles { add(path, to: &reader, listsDocuments: false) }
        return reader
    }

    private func finish(_ reader: SourceReader) -> RichTextSource? {
        let source = reader.source
        for warning in source.warnings { job.reporter.warn(warning) }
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
                return report([.limit("inputBytes", limit, "the input is too large")], in: path)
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
            let (document, warnings) = try importer.convert(bytes: bytes.array)
            for warning in warnings {
                job.reporter.warn((path == "-" ? "" : path + ": ") + warning.description)
            }
            reader.add(document, name: name(of: path))
        } catch {
            report([error], in: name(of: path))
        }
    }

    /// Has another core check the second half of a large input.
    private func lookahead(in input: ByteBuffer) -> Lookahead.Cursor? {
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

    private func report(_ errors: [ReadingError], in name: String) {
        for error in errors { job.reporter.error(name.isEmpty ? error.description : "\(name): \(error)") }
    }
}
