import RichTextModel

/// An open file, pipe or terminal.
package struct File: Sendable {
    package let descriptor: Int32
    package let name: String

    package init(descriptor: Int32, name: String) {
        self.descriptor = descriptor
        self.name = name
    }

    package static let input: File = File(descriptor: 0, name: "standard input")
    package static let output: File = File(descriptor: 1, name: "standard output")
    package static let messages: File = File(descriptor: 2, name: "standard error")

    package static func open(_ path: String, flags: Int32 = O_RDONLY) throws(SystemError) -> File {
        let verb = flags & O_ACCMODE == O_RDONLY ? "read" : "write"
        return File(
            descriptor: try SystemError.check("\(verb) \(path)") { openPath(path, flags | O_CLOEXEC) },
            name: path)
    }

    /// A copy of the descriptor that a path such as `/dev/stdout` stands for.
    ///
    /// Opening that path would give the file behind it anew, at its start, even where the shell appends to it.
    static func inherited(named path: String) -> File? {
        let number = ["/dev/fd/", "/proc/self/fd/"].first(where: path.hasPrefix).flatMap {
            Int32(path.dropFirst($0.count))
        }
        guard let original = ["/dev/stdout": 1, "/dev/stderr": 2][path] ?? number,
            case let copy = dup(original), copy >= 0
        else { return nil }
        return File(descriptor: copy, name: path)
    }

    /// The bytes of a file. It gives one more than `limit` where the file is larger.
    package static func contents(of path: String, limit: Int) throws(SystemError) -> ByteBuffer {
        let file = try open(path)
        defer { file.close() }
        var bytes = ByteBuffer()
        try file.read(into: &bytes, upTo: limit + 1)
        return bytes
    }

    package var isTerminal: Bool { isatty(descriptor) == 1 }
    package var status: FileStatus? { FileStatus { fstat(descriptor, $0) } }

    package func close() { _ = closeDescriptor(descriptor) }

    /// NFS may report a full disk only here. The descriptor is released even after an error, so it isn't tried again.
    func closeAfterWriting() throws(SystemError) {
        guard closeDescriptor(descriptor) != 0 else { return }
        throw SystemError("write \(name)", code: errno)
    }

    /// Appends what one read gives, and returns false at the end.
    package func readSome(into bytes: inout ByteBuffer, atMost limit: Int = 256 << 10) throws(SystemError)
        -> Bool
    {
        let before = bytes.count
        try bytes.append(atMost: limit) { space throws(SystemError) in
            try retrying(isWrite: false, "read \(name)") {
                readDescriptor(descriptor, space.baseAddress, min(space.count, 1 << 30))
            }
        }
        return bytes.count > before
    }

    /// Appends until the end, or until `bytes` holds `count` bytes.
    package func read(into bytes: inout ByteBuffer, upTo count: Int) throws(SystemError) {
        if let status, status.isRegular { bytes.reserve(max(min(status.size + 1, count) - bytes.count, 0)) }
        while bytes.count < count {
            let room = bytes.spareCapacity > 0 ? bytes.spareCapacity : 256 << 10
            guard try readSome(into: &bytes, atMost: min(room, count - bytes.count)) else { return }
        }
    }

    package func write(_ bytes: ByteBuffer) throws(SystemError) {
        try bytes.withBytes { bytes throws(SystemError) in
            var written = 0
            while written < bytes.count {
                let rest = bytes[written..<bytes.count].buffer
                written += try retrying(isWrite: true, "write \(name)") {
                    writeDescriptor(descriptor, rest.baseAddress, min(rest.count, 1 << 30))
                }
            }
        }
    }

    package func write(_ text: String) throws(SystemError) { try write(ByteBuffer(text.utf8)) }

    /// A time to wait that has no end.
    package static let forever: Double = -1

    /// Waits until one of `files` has something to read, and returns those that have.
    package static func readable(among files: [File], within seconds: Double) -> [Bool] {
        ready(among: files, toWrite: false, within: seconds)
    }

    /// Uses `select`, because `poll` fails on macOS's /dev/tty. Its sets are bit arrays behind C macros.
    private static func ready(among files: [File], toWrite: Bool, within seconds: Double) -> [Bool] {
        let count = (files.map(\.descriptor).max() ?? -1) + 1
        var bits = [UInt8](repeating: 0, count: max(MemoryLayout<fd_set>.size, Int(count) / 8 + 8))
        for file in files { bits[Int(file.descriptor) / 8] |= 1 << (file.descriptor % 8) }
        let time = timeval(
            tv_sec: Int(seconds), tv_usec: suseconds_t(seconds.truncatingRemainder(dividingBy: 1) * 1e6))
        var timeout = seconds < 0 ? [] : [time]
        let found = bits.withUnsafeMutableBytes { memory in
            let set = memory.baseAddress?.assumingMemoryBound(to: fd_set.self)
            return timeout.withUnsafeMutableBufferPointer {
                select(count, toWrite ? nil : set, toWrite ? set : nil, nil, $0.isEmpty ? nil : $0.baseAddress)
            }
        }
        return files.map { found > 0 && bits[Int($0.descriptor) / 8] & 1 << ($0.descriptor % 8) != 0 }
    }

    /// Some parents, such as Node, hand over pipes that don't block.
    private func retrying(isWrite: Bool, _ action: @autoclosure () -> String, _ call: () -> Int)
        throws(SystemError) -> Int
    {
        while true {
            do { return try SystemError.check(action(), call) } catch {
                guard error.code == EAGAIN else { throw error }
                _ = Self.ready(among: [self], toWrite: isWrite, within: File.forever)
            }
        }
    }
}

// Inside `File`, its own methods would hide these.
private func openPath(_ path: String, _ flags: Int32) -> Int32 { open(path, flags, 0o666) }
private func closeDescriptor(_ descriptor: Int32) -> Int32 { close(descriptor) }
private func readDescriptor(_ descriptor: Int32, _ start: UnsafeMutableRawPointer?, _ count: Int) -> Int {
    read(descriptor, start, count)
}
private func writeDescriptor(_ descriptor: Int32, _ start: UnsafeRawPointer?, _ count: Int) -> Int {
    write(descriptor, start, count)
}
