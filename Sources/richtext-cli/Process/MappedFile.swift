import RichTextModel
import RichTextSystem

/// A large file that is read with mmap, which saves copying it and zeroing memory for the copy.
///
/// If it is truncated meanwhile, the missing part reads as zeros. So check `hasChanged` after reading.
final class MappedFile: Sendable {
    let bytes: ByteBuffer
    private let file: File
    private let status: FileStatus

    /// Returns nil for a file that is small, larger than `limit`, or can't be mapped.
    init?(_ path: String, limit: Int) {
        guard let found = FileStatus(path: path), found.isRegular, found.size > 1 << 20,
            let file = try? File.open(path)
        else { return nil }
        guard let status = file.status, status.size <= limit,
            let start = mmap(nil, status.size, PROT_READ, MAP_PRIVATE, file.descriptor, 0), start != MAP_FAILED
        else {
            file.close()
            return nil
        }
        _ = Self.faultHandler
        bytes = ByteBuffer(borrowing: start, count: status.size) { munmap(start, status.size) }
        self.file = file
        self.status = status
    }

    deinit { file.close() }

    var name: String { file.name }
    var hasChanged: Bool { file.status != status }

    /// Reading past the end of a mapped file raises SIGBUS. The handler maps zeros there.
    private static let faultHandler: Void = {
        let handler:
            @convention(c) (Int32, UnsafeMutablePointer<siginfo_t>?, UnsafeMutableRawPointer?) -> Void = {
                number, info, _ in
                #if canImport(Darwin)
                let address = Int(bitPattern: info?.pointee.si_addr)
                #else
                let address = Int(bitPattern: info?.pointee._sifields._sigfault.si_addr)
                #endif
                let size = Int(getpagesize())
                let page = UnsafeMutableRawPointer(bitPattern: address / size * size)
                if mmap(page, size, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANON, -1, 0) == MAP_FAILED {
                    signal(number, SIG_DFL)
                }
            }
        var action = sigaction()
        #if canImport(Darwin)
        action.__sigaction_u.__sa_sigaction = handler
        #else
        action.__sigaction_handler.sa_sigaction = handler
        #endif
        action.sa_flags = SA_SIGINFO
        sigaction(SIGBUS, &action, nil)
    }()
}
