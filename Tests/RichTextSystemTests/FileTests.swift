import RichTextModel
import RichTextSystem
import TestSupport
import Testing

struct FileTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test(arguments: [
        ("a/b.c/Name.tar.GZ", "a/b.c", "Name.tar", "gz"), ("name", ".", "name", ""),
        ("/top.md", "/", "top", "md"),
        ("~/a b#?%20.md", "~", "a b#?%20", "md"), ("../up/ü.json", "../up", "ü", "json"),
    ])
    func splitsPaths(path: String, folder: String, stem: String, suffix: String) {
        #expect([Path.folder(of: path), Path.stem(of: path), Path.suffix(of: path)] == [folder, stem, suffix])
    }

    @Test func findsOnlyFilesInsideAFolder() throws {
        try scratch.write("in/host.test/a b.png", [1])
        let outside = try scratch.write("outside", [2])
        symlink(outside, scratch.path + "/in/link")
        let found = ["//host.test/a%20b.png?w=1", "../outside", "link", "host.test"].map {
            Path.file(for: $0, inside: scratch.path + "/in") != nil
        }
        #expect(found == [true, false, false, false])
    }

    @Test func aFolderThatCantBeMadeNamesTheCause() throws {
        let file = try scratch.write("file", [])
        #expect(#expect(throws: SystemError.self) { try Path.createFolders(file + "/below") }?.code == ENOTDIR)
    }

    @Test(arguments: [false, true]) func aFileIsReplacedOnlyByCommit(commits: Bool) throws {
        let path = try scratch.write("file", "old".utf8)
        chmod(path, 0o600)
        do {
            let file = try AtomicFile(path)
            try file.write(ByteBuffer("new".utf8))
            #expect(try scratch.read("file") == "old")
            if commits { try file.commit() }
        }
        #expect(try scratch.read("file") == (commits ? "new" : "old"))
        #expect(try scratch.files() == ["file"])
        #expect(
            try Subprocess.output(of: ["ls", "-l", path], limit: 1_000).bytes.string.hasPrefix("-rw-------"))
    }

    @Test func copiesAFile() throws {
        let file = try AtomicFile(scratch.path + "/copy")
        try file.copy(from: scratch.write("original", "bytes".utf8))
        try file.commit()
        #expect(try scratch.read("copy") == "bytes")
    }

    @Test func temporaryFilesCanAllBeRemoved() throws {
        let files = TemporaryFiles()
        let file = try AtomicFile(scratch.path + "/file", temporaryFiles: files)
        #expect(try scratch.files().count == 1)
        files.removeAll {}
        #expect(try scratch.files() == [])
        extendLifetime(file)
    }

    @Test func aFinishedFileLeavesTheNextOneAlone() throws {
        let files = TemporaryFiles()
        var first: AtomicFile? = try AtomicFile(scratch.path + "/first", temporaryFiles: files)
        try first?.commit()
        let second = try AtomicFile(scratch.path + "/./second", temporaryFiles: files)
        let third = try AtomicFile(scratch.path + "/third", temporaryFiles: files)
        first = nil
        try second.commit()
        try third.commit()
        #expect(try scratch.files() == ["first", "second", "third"])
    }

    @Test func aLargeFileIsHeldOnce() throws {
        let path = try scratch.write("file", [UInt8](repeating: 0x61, count: 9 << 20))
        let bytes = try File.contents(of: path, limit: 1 << 30)
        #expect(bytes.count == 9 << 20)
        #expect(bytes.spareCapacity < 1 << 20)
    }

    @Test func readsOneBytePastALimit() throws {
        #expect(try File.contents(of: scratch.write("file", "abcdef".utf8), limit: 3).string == "abcd")
    }

    @Test func runsProgramsWithoutAShell() throws {
        #expect(try Subprocess.output(of: ["echo", "$HOME;"], limit: 100).bytes.string == "$HOME;\n")
        #expect(try Subprocess.run(["sh", "-c", "exit 3"]) == 3)
        #expect(try Subprocess.output(of: ["yes"], limit: 10).status == 128 + SIGKILL)
        #expect(throws: SystemError.self) { try Subprocess.run(["no-such-program"]) }
    }
}

struct LargeFileTests {
    @Test func aFileThatIsReadInHalvesComesWhole() throws {
        let scratch = try Scratch()
        let block = (0..<251).map(UInt8.init)
        let bytes = Array(repeatElement(block, count: 34_001).joined())
        let path = try scratch.write("large", bytes)
        #expect(try File.contents(of: path, limit: 1 << 30).array.elementsEqual(bytes))
    }
}
