/// What any JavaScript renderer pays before it renders anything.
func nodeParsing(_ file: String) -> Run {
    Run("node, JSON.parse alone", ["node", "-e", "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))", file])
}

/// Whole runs of the program on one file, beside what other tools need for it.
func measureProgram(_ program: String, on file: String, titled title: String, rounds: Int, withPython: Bool)
    throws
{
    let python = """
        import json, sys, rich_text_renderer
        print(rich_text_renderer.RichTextRenderer().render(json.load(open(sys.argv[1]))))
        """
    var runs = ["html", "markdown", "terminal"].map {
        Run("richtext --to \($0)", [program, file, "--to", $0, "--color", "always"])
    }
    runs += [
        Run("richtext --to html --jobs 1", [program, file, "--to", "html", "--jobs", "1"]),
        Run("cat", ["cat", file]), nodeParsing(file),
    ]
    if withPython { runs.append(Run("Contentful's Python renderer", ["python3", "-c", python, file])) }
    try compare(runs, on: file, titled: title, rounds: rounds)
}
