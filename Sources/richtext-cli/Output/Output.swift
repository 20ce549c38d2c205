import RichTextModel
import RichTextSystem

/// Standard output, or the file of `--output`.
struct Output {
    private let path: String?
    private let inputs: Inputs
    private let file: AtomicFile?
    private var lastByte: UInt8?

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
        if let file { try file.write(bytes) } else { try File.output.write(bytes) }
        lastByte = bytes.last
    }

    mutating func write(_ text: String) throws(SystemError) { try write(ByteBuffer(text.utf8)) }

    /// Puts the file in place. After a failure, that happens only where it has content and replaces nothing.
    mutating func finish() throws {
        try inputs.checkUnchanged()
        if let lastByte, lastByte != "\n" { try write("\n") }
        guard let file, let path else { return }
        let reporter = inputs.reporter
        let exists = FileStatus(path: path)?.isRegular == true
        if !reporter.hasFailed || (!exists && !isEmpty && !reporter.isStrict) {
            return try file.commit()
        }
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

extension [JSONObject] {
    /// A JSON array with each object on a line of its own.
    var jsonArray: String {
        isEmpty ? "[]\n" : "[\n" + map { JSONValue($0).json }.joined(separator: ",\n") + "\n]\n"
    }
}
