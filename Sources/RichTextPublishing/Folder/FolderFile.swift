import RichTextModel
import RichTextSystem

/// One file of a folder, ready to be written.
struct FolderFile: Sendable {
    enum Contents: Sendable {
        case bytes(ByteBuffer)
        case copy(of: String)

        func bytes(limit: Int = .max - 1) throws -> ByteBuffer {
            switch self {
            case .bytes(let bytes): bytes
            case .copy(let source): try File.contents(of: source, limit: limit)
            }
        }
    }

    /// What a file is for. That decides what becomes of it once someone has changed it, or no run writes it.
    enum Role: String, Sendable {
        /// An entry's or an input's page, or its copy in Markdown.
        case page
        /// A list, a feed or another file that is made from many pages.
        case list
        /// A stylesheet, a theme or a generator's settings, which are there to be changed.
        case look
        case asset

        /// Whether readers would go on getting old content if the file were kept.
        var holdsContent: Bool { self == .page || self == .list }
    }

    let path: String
    let contents: Contents
    let role: Role
    /// The document that a page is of.
    var body: SourceDocument?
}

/// A file that is no page of the input. It is made only when its turn comes.
struct GeneratedFile: Sendable {
    let path: String
    let make: @Sendable () throws -> FolderFile

    init(_ path: String, as role: FolderFile.Role, _ text: @escaping @Sendable () throws -> String) {
        self.path = path
        make = { FolderFile(path: path, contents: .bytes(ByteBuffer(try text().utf8)), role: role) }
    }

    init(_ file: FolderFile) {
        path = file.path
        make = { file }
    }
}
