import RichTextModel
import RichTextPublishing
import RichTextSystem

/// Standard output, or the file of `--output`.
struct Output {
    private let job: Job
    private let file: AtomicFile?
    private var lastByte: UInt8?

    init(_ job: Job) throws {
        self.job = job
        if let path = job.invocation.output, let status = FileStatus(path: path),
            job.protectedFiles.contains(status.identity)
        {
            throw Site.WouldOverwrite(path: path)
        }
        if job.invocation.output != nil { AtomicFile.removeUnfinishedOnInterrupt() }
        file = try job.invocation.output.map { try AtomicFile($0) }
    }

    var isEmpty: Bool { lastByte == nil }

    mutating func write(_ bytes: ByteBuffer) throws(SystemError) {
        guard !bytes.isEmpty else { return }
        if let file { try file.write(bytes) } else { try File.output.write(bytes) }
        lastByte = bytes.last
    }

    mutating func write(_ text: String) throws(SystemError) { try write(ByteBuffer(text.utf8)) }

    /// Puts the file in place. After a failure, that happens only where it has content and replaces nothing.
    mutating func finish() throws {
        if let changed = job.mappedFiles.withLock({ $0.first(where: \.hasChanged) }) {
            throw Failure("\(changed.name) changed while it was being read")
        }
        if let lastByte, lastByte != "\n" { try write("\n") }
        guard let file, let path = job.invocation.output else { return }
        let exists = FileStatus(path: path)?.isRegular == true
        if !job.reporter.hasFailed || (!exists && !isEmpty && !job.reporter.isStrict) {
            return try file.commit()
        }
        if !isEmpty { job.reporter.note(exists ? "\(path) is left as it was" : "\(path) is not written") }
    }
}
