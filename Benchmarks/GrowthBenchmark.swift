import RichTextModel
import RichTextSystem

/// How time and memory grow from one space to another with ten times the entries.
///
/// The program runs on one core, so that its time is the work that it does.
func measureGrowth(_ program: String, from small: String, to large: String) throws {
    let folder = ".build/corpus/growth"
    let jobs: KeyValuePairs<String, (String) -> [String]> = [
        "--jsonl --to html": { [$0] }, "--to json": { [$0] }, "validate": { [$0] }, "diff": { [$0, $0] },
        "--flavor lossless --out-dir": { [folder, $0] }, "--site html --out-dir": { [folder, $0] },
    ]
    let megabytes = [small, large].map { (FileStatus(path: $0)?.size ?? 0) / 1_000_000 }
    print("\nSpaces of short articles, \(megabytes[0]) MB and \(megabytes[1]) MB, on one core")
    for (options, operands) in jobs {
        let runs = [small, large].map { space in
            Run(options, [program] + options.pieces(separatedBy: " ") + operands(space) + ["--jobs", "1"]) {
                try remove(folder)
            }
        }
        let times = try bestTimes(of: runs.map(\.subject), rounds: 5)
        try remove(folder)
        printRow(
            "richtext \(options)",
            times.map { ($0.map { $0 * 1000 }, "ms") } + [(peakMemory(of: runs[1].arguments), "MB peak")])
    }
    try remove(folder)
}
