import RichTextSystem

/// Gives glibc's malloc a larger cache for each thread, which makes a large input about 6% faster.
///
/// glibc reads that setting only from the environment, before `main`. So the program starts itself again, which takes a
/// millisecond or two and is worth it only for a large input.
enum MallocTuning {
    private static let smallestInput: Int = 16 << 20

    /// Returns only where there is no need, or where starting again fails. Call it before anything is read.
    static func restartIfWorthwhile(for arguments: [String]) {
        #if canImport(Glibc)
        guard getenv("GLIBC_TUNABLES") == nil else { return }
        let size = arguments.reduce(0) { $0 + (FileStatus(path: $1)?.size ?? 0) }
        guard size >= smallestInput, let program = realpath("/proc/self/exe", nil) else { return }
        defer { free(program) }
        setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=1024", 0)
        execv(program, CommandLine.unsafeArgv)
        #endif
    }
}
