import RichTextImport
import RichTextModel
import RichTextSystem

/// Removes or names the files that an earlier run wrote and this one doesn't.
struct Sweep {
    /// What the files of one page have in common, whatever they are called.
    private struct PageKey: Hashable {
        let source: String?
        let locale: String?
        /// A plain folder may hold a page in several formats, or a file for each field.
        let variant: [String?]
    }

    /// The directory, without symbolic links.
    private let root: String
    private let earlier: EarlierFiles
    private let folder: Folder
    private let losslessFiles: LosslessFiles
    private let protectedFiles: Set<FileStatus.Identity>
    /// The paths of this run's files by their folded form. Where a file system ignores case, an old name can be one.
    private let written: [String: String]
    private var successors: [PageKey: String] = [:]

    private var removed: [String] = []
    private var stale: [String] = []
    /// The obsolete pages that hold someone's work.
    private(set) var kept: [String] = []

    /// `written` has the files of this run.
    init(
        of root: String, after folder: Folder, written: [String: FolderRecord.File],
        losslessFiles: LosslessFiles,
        protectedFiles: Set<FileStatus.Identity>
    ) {
        self.root = root
        self.folder = folder
        self.losslessFiles = losslessFiles
        self.protectedFiles = protectedFiles
        self.written = Dictionary(written.keys.map { (UniquePaths.folded($0), $0) }) { first, _ in first }
        earlier = folder.earlier
        for (path, file) in written where file.role == .page { successors[key(of: file, at: path)] = path }
    }

    private var options: Folder.Options { folder.options }

    /// `leftovers` are the recorded files within the run's selection that it didn't write.
    mutating func run(over leftovers: [String: FolderRecord.File], updating record: inout FolderRecord) throws {
        var pages: [(path: String, file: FolderRecord.File)] = []
        var others: [(path: String, file: FolderRecord.File)] = []
        for (path, file) in leftovers.sorted(by: { $0.key < $1.key }) {
            if !isRemovable(path) {
                record.files[path] = nil
            } else if file.role == .page {
                pages.append((path, file))
            } else {
                others.append((path, file))
            }
        }
        for (path, file) in pages {
            try settle(path, file, isObsolete: isObsolete(page: file, at: path), in: &record)
        }
        // A page that stays may need its pictures.
        let arePagesLeft = !stale.isEmpty || !kept.isEmpty
        for (path, file) in others {
            try settle(path, file, isObsolete: isObsolete(file, arePagesLeft: arePagesLeft), in: &record)
        }
    }

    var notes: [Finding] {
        func note(_ rule: Finding.Rule, on paths: [String], _ words: (_ files: String) -> String) -> Finding? {
            guard !paths.isEmpty else { return nil }
            let message = "\(words(counted(paths.count, "file"))): \(paths.listed(atMost: 50))"
            return Finding(rule, message, severity: .note)
        }
        let onRemoved = note(.pruning, on: removed) { "removed \($0) of an earlier run" }
        let onStale =
            options.prunes
            ? note(.pruning, on: stale) { "kept \($0) of an earlier run, because of changes or missing input" }
            : note(.staleFiles, on: stale) { "an earlier run wrote \($0) that this one doesn't" }
        return [onRemoved, onStale].compactMap(\.self)
    }

    // MARK: Deciding

    /// Whether the user has said that the input is whole, and nothing shows that it isn't.
    private var prunes: Bool { options.prunes && (folder.extent != .partial || options.forces) }

    private func isObsolete(page: FolderRecord.File, at path: String) -> Bool {
        switch earlier.fate(of: page) {
        case .retracted: true
        case .present: prunes || options.site != nil || successors[key(of: page, at: path)] != nil
        case .absent, nil: prunes
        }
    }

    private func isObsolete(_ file: FolderRecord.File, arePagesLeft: Bool) -> Bool {
        if prunes { return true }
        switch file.role {
        case .list, .look: return options.site != nil
        case .asset: return !arePagesLeft && earlier.isOfSameSpace(file)
        default:
            return !arePagesLeft && options.site != nil && folder.extent == .whole
                && earlier.isOfSameSpace(file)
        }
    }

    private func key(of file: FolderRecord.File, at path: String) -> PageKey {
        PageKey(
            source: file.entry ?? file.input, locale: file.locale,
            variant: [file.field, path.suffix(after: ".")])
    }

    /// The record may have been tampered with, so a path counts only if it leads straight into the directory.
    private func isRemovable(_ path: String) -> Bool {
        guard Path.file(path, inside: root) == root + "/" + path,
            let status = FileStatus(path: root + "/" + path)
        else { return false }
        let namesake = written[UniquePaths.folded(path)].flatMap { FileStatus(path: root + "/" + $0) }
        return !protectedFiles.contains(status.identity) && namesake?.identity != status.identity
    }

    // MARK: Removing

    private mutating func settle(
        _ path: String, _ file: FolderRecord.File, isObsolete: Bool, in record: inout FolderRecord
    ) throws {
        guard isObsolete else { return stale.append(path) }
        let holdsContent = file.role?.holdsContent ?? false
        if try holdsWork(path, file), !(holdsContent && options.forces) {
            return holdsContent ? kept.append(path) : stale.append(path)
        }
        try Path.remove(path, inside: root)
        record.files[path] = nil
        removed.append(path)
    }

    private func holdsWork(_ path: String, _ file: FolderRecord.File) throws -> Bool {
        let target = root + "/" + path
        return try losslessFiles.holdsWork(at: target, isAsWritten: file.describes(fileAt: target)) {
            successors[key(of: file, at: path)].flatMap {
                try? File.contents(of: root + "/" + $0, limit: .max - 1)
            }
        }
    }
}
