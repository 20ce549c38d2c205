import RichTextModel
import RichTextSystem

/// One thing to measure. `seconds` takes one sample, and gives nil where the tool is missing or fails.
struct Subject {
    let label: String
    let seconds: () throws -> Double?
}

/// The best sample of each subject. They take turns, so that all meet a shared machine's quiet moments.
func bestTimes(of subjects: [Subject], rounds: Int) throws -> [Double?] {
    let samples = try (0..<rounds).map { _ in try subjects.map { try $0.seconds() } }
    return subjects.indices.map { index in samples.compactMap { $0[index] }.min() }
}

/// A program to run. `prepare` runs before each sample, and isn't timed.
struct Run {
    let label: String
    let arguments: [String]
    var prepare: () throws -> Void = {}

    init(_ label: String, _ arguments: [String], prepare: @escaping () throws -> Void = {}) {
        self.label = label
        self.arguments = arguments
        self.prepare = prepare
    }

    var subject: Subject {
        Subject(label: label) {
            try prepare()
            return time(of: arguments)
        }
    }
}

func remove(_ folder: String) throws { _ = try Subprocess.run(["rm", "-rf", folder]) }

/// Prints the best time and the peak memory of each run, under a title with the size of `file`.
func compare(_ runs: [Run], on file: String, titled title: String, rounds: Int) throws {
    let megabytes = Double(FileStatus(path: file)?.size ?? 0) / 1e6
    print(
        "\n\(title), \(megabytes < 5 ? "\(Int(megabytes * 1000)) KB" : "\(Int(megabytes)) MB"), whole process")
    for (run, seconds) in zip(runs, try bestTimes(of: runs.map(\.subject), rounds: rounds)) {
        guard let seconds else {
            print("  \(run.label): not installed, or it failed")
            continue
        }
        try run.prepare()
        printRow(
            run.label,
            [(seconds * 1000, "ms"), (megabytes / seconds, "MB/s"), (peakMemory(of: run.arguments), "MB peak")])
    }
}

/// The median time of `body`, after it has run as often again to warm up.
func medianTime(runs: Int, _ body: () throws -> Void) rethrows -> Double {
    let times = try (0..<runs * 2).map { _ in
        let start = uptime
        try body()
        return uptime - start
    }
    return times.suffix(runs).sorted()[runs / 2]
}

/// The time of one run of a program with its output discarded.
func time(of arguments: [String]) -> Double? {
    let start = uptime
    return (try? Subprocess.run(arguments)) == 0 ? uptime - start : nil
}

/// The number that a program prints.
func number(from arguments: [String]) -> Double? {
    (try? Subprocess.output(of: arguments, limit: 1024)).flatMap { Double($0.bytes.string.trimmed) }
}

/// A program's peak memory in megabytes, if GNU time is there to tell it.
func peakMemory(of arguments: [String]) -> Double? {
    let script = "\"$0\" -f %M \"$@\" 2>&1 >/dev/null | tail -n 1"
    return number(from: ["sh", "-c", script, "/usr/bin/time"] + arguments).map { $0 / 1024 }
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
