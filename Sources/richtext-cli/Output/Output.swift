import RichTextModel
import RichTextSystem

/// Standard output, or the file of `--output`.
struct Output {
    private let path: String?
    private let inputs: Inputs
    private let file: AtomicFile?
    private var lastByte: UInt8?
    /// Whether standard output is a terminal, and gets text in visual order.
    var setsBidiMode: Bool = false

    /// `others` are files that were read beside the inputs.
    init(_ arguments: Arguments, of inputs: Inputs, protecting others: [String] = []) throws {
        path = arguments.outputFile
        self.inputs = inputs
        file = try path.map { path in
            try WouldOverwrite.check(
                path, against: inputs.protectedFiles.union(others.compactMap { FileStatus(path: $0)?.identity })
            )
            return try AtomicFile(path, followsLinks: true, temporaryFiles: Signals.temporaryFiles)
        }
    }

    var isEmpty: Bool { lastByte == nil }

    mutating func write(_ bytes: ByteBuffer) throws(SystemError) {
        guard !bytes.isEmpty else { return }
        if let file {
            try file.write(bytes)
        } else if setsBidiMode {
            try BidiMode.write(bytes)
        } else {
            try File.output.write(bytes)
        }
        lastByte = bytes.last
    }

    mutating func write(_ text: String) throws(SystemError) { try write(ByteBuffer(text.utf8)) }

    /// Writes in chunks, so that a long report is never held whole.
    mutating func write(lines: some Sequence<String>) throws(SystemError) {
        try write(pieces: lines.lazy.map { $0 + "\n" })
    }

    /// Writes a JSON array with each object on a line of its own.
    mutating func write(array objects: some Sequence<JSONObject>) throws(SystemError) {
        try write("[")
        try write(pieces: objects.enumerated().lazy.map { ($0 == 0 ? "\n" : ",\n") + JSONValue($1).json })
        try write(lastByte == UInt8(ascii: "[") ? "]\n" : "\n]\n")
    }

    private mutating func write(pieces: some Sequence<String>) throws(SystemError) {
        var chunk = ByteBuffer()
        for piece in pieces {
            chunk.append(piece)
            guard chunk.count >= 64 << 10 else { continue }
            try write(chunk)
            chunk.truncate(to: 0)
        }
        try write(chunk)
    }

    /// Puts the file in place. After a failure, that happens only where it has content and replaces nothing.
    mutating func finish() throws {
        try inputs.checkUnchanged()
        if let lastByte, lastByte != "\n" { try write("\n") }
        guard let file, let path else { return }
        let reporter = inputs.reporter
        let exists = FileStatus(path: path)?.isRegular ?? false
        let keepsPartialOutput = !exists && !isEmpty && !reporter.isStrict
        if !reporter.hasFailed || keepsPartialOutput { return try file.commit() }
        if !isEmpty { reporter.note(exists ? "\(path) is left as it was" : "\(path) is not written") }
    }
}

extension Option {
    static let output: Option = Option(
        .output, "output", short: "o", value: .file,
        "Write to a file, which is replaced only once the new one is complete")
    static let json: Option = Option(
        .output, "json", "With list, validate, check and diff: write an array of objects")
}

extension Arguments {
    /// Nil for standard output.
    var outputFile: String? { self[.output] == "-" ? nil : self[.output] }
}
