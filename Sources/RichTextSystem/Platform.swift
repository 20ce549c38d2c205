#if canImport(Darwin)
@_exported import Darwin
#else
@_exported import Glibc
#endif

/// The value of an environment variable, unless it is unset or empty.
package func environmentValue(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
}

/// Seconds on a clock that never goes back.
package var uptime: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}
