import RichTextModel
import RichTextPublishing
import RichTextSystem

extension Command {
    static let templates: Command = Command(
        name: "templates", synopsis: "DIR",
        help: "Write the built-in site's templates into a folder, to start from. No file is overwritten",
        options: []
    ) { arguments, reporter in
        guard arguments.operands.count == 1, let directory = arguments.operands.first, directory != "-" else {
            throw UsageError("templates takes one folder to write to")
        }
        var kept: [String] = []
        for (name, text) in Templates.builtInFiles.sorted(by: { $0.key < $1.key }) {
            let path = directory + "/" + name
            guard FileStatus(path: path) == nil else {
                kept.append(name)
                continue
            }
            try Path.createFolders(Path.folder(of: path))
            let file = try AtomicFile(path, temporaryFiles: Signals.temporaryFiles)
            try file.write(ByteBuffer(text.utf8))
            try file.commit()
        }
        if !kept.isEmpty { reporter.note("kept \(counted(kept.count, "file")) of your own: \(kept.listed())") }
        let written = counted(Templates.builtInFiles.count - kept.count, "file")
        reporter.note("wrote \(written) to \(directory); use them with --templates \(directory)")
    }
}
