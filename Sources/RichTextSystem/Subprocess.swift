import RichTextModel

/// Runs other programs by their arguments, with no shell in between.
package enum Subprocess {
    /// Runs a program to its end and returns its output. One that writes more than `limit` bytes is stopped.
    package static func output(of arguments: [String], limit: Int) throws(SystemError) -> (
        status: Int32, bytes: ByteBuffer
    ) {
        var ends: [Int32] = [-1, -1]
        // A program that another thread starts meanwhile must not inherit the pipe, or it would stay open.
        let started = starting.withLock { _ in
            Result { () throws(SystemError) in
                try SystemError.check("run \(arguments[0])") { pipe(&ends) }
                for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
                defer { close(ends[1]) }
                return try start(arguments, output: ends[1])
            }
        }
        defer { close(ends[0]) }
        let child = try started.get()
        var (bytes, status) = (ByteBuffer(), Int32(0))
        try? File(descriptor: ends[0], name: arguments[0]).read(into: &bytes, upTo: limit + 1)
        if bytes.count > limit { kill(child, SIGKILL) }
        try SystemError.check("run \(arguments[0])") { waitpid(child, &status, 0) }
        return (status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F, bytes)
    }

    /// Starts a program and doesn't wait for it.
    package static func launch(_ arguments: [String]) throws(SystemError) {
        let child = try starting.withLock { _ in
            Result { () throws(SystemError) in try start(arguments, output: nil) }
        }.get()
        _ = Thread { waitpid(child, nil, 0) }
    }

    private static let starting: Monitor<Void> = Monitor(())

    private static func start(_ arguments: [String], output: Int32?) throws(SystemError) -> pid_t {
        #if canImport(Darwin)
        var actions: posix_spawn_file_actions_t?
        #else
        var actions = posix_spawn_file_actions_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        for descriptor: Int32 in 0...2 {
            posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0)
        }
        if let output { posix_spawn_file_actions_adddup2(&actions, output, 1) }

        let words = arguments.map { strdup($0) } + [nil]
        defer { for word in words { free(word) } }
        var child = pid_t()
        let code = posix_spawnp(&child, arguments[0], &actions, nil, words, environ)
        guard code == 0 else { throw SystemError("run \(arguments[0])", code: code) }
        return child
    }
}
