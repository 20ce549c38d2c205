import RichTextModel
import RichTextSystem

/// Makes the names of files from content. They stay in their folder, and suit every common file system.
enum FileName {
    /// Leaves room in the 255 bytes of a name for an id, a locale and an extension.
    private static let longest: Int = 120

    /// One part of a path, which may be empty. Whatever could have a meaning there becomes a hyphen.
    static func component(_ text: String, limit: Int = longest) -> String {
        var name = ""
        for scalar in text.unicodeScalars {
            guard name.utf8.count + UTF8.width(scalar) <= limit else { break }
            if isPlain(scalar), !(scalar == "." && (name.isEmpty || name.utf8.last == 0x2E)) {
                name.unicodeScalars.append(scalar)
            } else if !name.isEmpty, name.utf8.last != 0x2D {
                name += "-"
            }
        }
        while let last = name.utf8.last, last == "." || last == "-" { name.unicodeScalars.removeLast() }
        let stem = name.lowercased().pieces(separatedBy: ".")[0]
        let isDevice =
            ["con", "prn", "aux", "nul"].contains(stem)
            || (stem.count == 4 && ["com", "lpt"].contains(stem.prefix(3))
                && stem.utf8.dropFirst(3).allSatisfy(\.isDigit))
        return isDevice ? "_" + name : name
    }

    private static func isPlain(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return UInt8(scalar.value).isAlphanumeric || scalar == "_" || scalar == "." }
        return scalar.properties.isAlphabetic
            || [.decimalNumber, .nonspacingMark, .spacingMark].contains(scalar.properties.generalCategory)
    }

    /// The name for a copy of the file at `path`, with the same extension.
    static func ofCopy(of path: String) -> String {
        let stem = component(Path.stem(of: path))
        let ending = component(Path.suffix(of: path), limit: 16)
        return (stem.isEmpty ? "file" : stem) + (ending.isEmpty ? "" : "." + ending)
    }
}

extension SourceDocument {

    /// A file from a folder of inputs keeps its path, which a file system accepts already.
    var stemInInputFolder: String? {
        guard let path = origin.relativePath,
            path.pieces(separatedBy: "/").allSatisfy({ !["", ".", ".."].contains($0) })
        else { return nil }
        let suffix = Path.suffix(of: path)
        return suffix.isEmpty ? path : String(path.dropLast(suffix.count + 1))
    }

    /// The slug, else the id, else the title, else the name of the input. Without rich text, the title comes second.
    var usualStem: String {
        let entry = entry
        let slug = entry?.slug.map { $0 == "/" ? "index" : $0 }
        let title = subject == .blank ? entry?.title?.lowercased() : nil
        for case let name? in [slug, title, entry?.id] {
            let stem = FileName.component(name)
            if !stem.isEmpty { return stem }
        }
        let inputName = origin.name.contains(".") ? Path.stem(of: origin.name) : nil
        return [entry?.title, inputName].compactMap { $0.map { FileName.component($0) } }.first { !$0.isEmpty }
            ?? "document"
    }
}
