import RichTextModel
import RichTextSystem

/// The median time of `body` in seconds, after it has run as often again to warm up.
func medianTime(runs: Int, _ body: () throws -> Void) rethrows -> Double {
    let times = try (0..<runs * 2).map { _ in
        let start = uptime
        try body()
        return uptime - start
    }
    return times.suffix(runs).sorted()[runs / 2]
}

/// The median time of a program with its output discarded, or nil if it is missing or fails.
func medianTime(of arguments: [String], runs: Int) -> Double? {
    try? medianTime(runs: runs) {
        if try Subprocess.run(arguments) != 0 { throw SystemError("run \(arguments[0])") }
    }
}

/// A program's peak memory in megabytes, if GNU time is there to tell it.
func peakMemory(of arguments: [String]) -> Double? {
    let script = "\"$0\" -f %M \"$@\" 2>&1 >/dev/null | tail -n 1"
    return (try? Subprocess.output(of: ["sh", "-c", script, "/usr/bin/time"] + arguments, limit: 1024)).flatMap
    { Double($0.bytes.string.trimmed) }.map { $0 / 1024 }
}

/// Prints a label and some figures in columns.
func printRow(_ label: String, _ figures: [(value: Double?, unit: String)]) {
    let columns = figures.map { value, unit in
        let number =
            value.map { $0 < 100 ? String(($0 * 10).rounded() / 10) : String(Int($0.rounded())) } ?? "-"
        return String(repeating: " ", count: max(8 - number.count, 0)) + "\(number) \(unit)"
    }
    print("  " + label + String(repeating: " ", count: max(44 - label.count, 0)) + columns.joined())
}
