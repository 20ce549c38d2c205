import RichTextSystem

/// Whole runs of the program on one file, beside what other tools need for it.
func measureProgram(_ program: String, on file: String, titled title: String, rounds: Int, withPython: Bool)
    throws
{
    let megabytes = Double(FileStatus(path: file)?.size ?? 0) / 1e6
    let size = megabytes < 1 ? "\(Int(megabytes * 1000)) KB" : "\(Int(megabytes)) MB"
    print("\n\(title), \(size), whole process")

    let node = "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))"
    let python = """
        import json, sys, rich_text_renderer
        print(rich_text_renderer.RichTextRenderer().render(json.load(open(sys.argv[1]))))
        """
    var commands: [(label: String, arguments: [String])] = ["html", "markdown", "terminal"].map {
        ("richtext --to \($0)", [program, file, "--to", $0, "--color", "always"])
    }
    commands.append(("richtext --to html --jobs 1", [program, file, "--to", "html", "--jobs", "1"]))
    commands.append(("cat", ["cat", file]))
    commands.append(("node, JSON.parse alone", ["node", "-e", node, file]))
    if withPython { commands.append(("Contentful's Python renderer", ["python3", "-c", python, file])) }

    let subjects = commands.map { command in Subject(label: command.label) { time(of: command.arguments) } }
    for (command, seconds) in zip(commands, try bestTimes(of: subjects, rounds: rounds)) {
        guard let seconds else {
            print("  \(command.label): not installed, or it failed")
            continue
        }
        let memory = peakMemory(of: command.arguments)
        printRow(command.label, [(seconds * 1000, "ms"), (megabytes / seconds, "MB/s"), (memory, "MB peak")])
    }
}
