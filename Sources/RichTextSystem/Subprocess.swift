import RichTextModel

/// Runs other programs by their arguments, with no shell in between.
package enum Subprocess {
    /// Runs a program to its end and returns its output. One that writes more than `limit` bytes is stopped.
    package static func output(of arguments: [String], limit: Int) throws(SystemError) -> (
        status: Int32, bytes: ByteBuffer
    ) {
        var bytes = ByteBuffer()
        let status = try stream(arguments) { chunk in
            bytes.append(chunk)
            return bytes.count <= limit
        }
        return (status, bytes)
    }

    /// Runs a program to its end, or until `receive` returns false, and returns its exit status.
    ///
    /// `input` is for secrets, which any user could read among the arguments. It must fit a pipe's buffer of 4 KB.
    static func stream(_ arguments: [String], input: String = "", receive: (ByteBuffer) -> Bool)
        throws(SystemError) -> Int32
    {
        var output: [Int32] = [-1, -1]
        var feed: [Int32] = [-1, -1]
        // A program that another thread starts meanwhile must not inherit the pipes, or they would stay open.
        let started = starting.withLock {
            Result { () throws(SystemError) in
                defer { for end in feed + [output[1]] { close(end) } }
                try SystemError.check("run \(arguments[0])") { min(pipe(&output), pipe(&feed)) }
                for end in output + feed { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
                try File(descriptor: feed[1], name: arguments[0]).write(input)
                return try start(arguments, input: feed[0], output: output[1])
            }
        }
        defer { close(output[0]) }
        let child = try started.get()
        let file = File(descriptor: output[0], name: arguments[0])
        var chunk = ByteBuffer()
        while (try? file.readSome(into: &chunk)) != nil, !chunk.isEmpty {
            guard receive(chunk) else {
                kill(child, SIGKILL)
                break
            }
            chunk.truncate(to: 0)
        }
        return wait(for: child)
    }

    /// Runs a program to its end with its output discarded, and returns its exit status.
    package static func run(_ arguments: [String]) throws(SystemError) -> Int32 {
        wait(for: try startQuietly(arguments))
    }

    /// Starts a program and doesn't wait for it.
    package static func launch(_ arguments: [String]) throws(SystemError) {
        let child = try startQuietly(arguments)
        WorkerThread { _ = wait(for: child) }?.detach()
    }

    private static func startQuietly(_ arguments: [String]) throws(SystemError) -> pid_t {
        try starting.withLock { () throws(SystemError) in try start(arguments, output: nil) }
    }

    /// The exit status, or 128 and the number of the signal that ended the program.
    private static func wait(for child: pid_t) -> Int32 {
        var status: Int32 = 0
        _ = try? SystemError.check("wait") { waitpid(child, &status, 0) }
        return status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F
    }

    private static let starting: Lock = Lock()

    private static func start(_ arguments: [String], input: Int32? = nil, output: Int32?) throws(SystemError)
        -> pid_t
    {
        #if canImport(Darwin)
        var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?)
        #else
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        // The program must not inherit the signals that this thread blocks or ignores.
        var none = sigset_t()
        var all = sigset_t()
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        for descriptor: Int32 in 0...2 {
            posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0)
        }
        if let input { posix_spawn_file_actions_adddup2(&actions, input, 0) }
        if let output { posix_spawn_file_actions_adddup2(&actions, output, 1) }

        let words = arguments.map { strdup($0) } + [nil]
        defer { for word in words { free(word) } }
        var child = pid_t()
        let code = posix_spawnp(&child, arguments[0], &actions, &attributes, words, environ)
        guard code == 0 else { throw SystemError("run \(arguments[0])", code: code) }
        return child
    }
}
