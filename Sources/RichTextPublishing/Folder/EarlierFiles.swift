import RichTextModel

/// What the input of a run says about the files that earlier runs have written to its directory.
struct EarlierFiles: Sendable {
    /// What has become of the entry or the input that a page was made from.
    enum Fate {
        case present
        /// It is deleted, a draft or hidden, so readers must no longer get its page.
        case retracted
        /// The input doesn't have it, and doesn't say that it is gone.
        case absent
    }

    let record: FolderRecord
    /// The names of the files at the top of the directory that no run has written.
    var foreignNames: Set<String> = []
    private let source: RichTextSource
    private let configuration: ProjectConfiguration
    private var entries: [String: Resource] = [:]
    /// Whether each Markdown or HTML file is published.
    private var inputs: [String: Bool] = [:]
    /// Whether the pages that name no space are taken to be of the input's.
    private var ownsUnnamed: Bool = false

    /// `source` has passed the gate.
    init(_ record: FolderRecord, source: RichTextSource, configuration: ProjectConfiguration) {
        self.record = record
        self.source = source
        self.configuration = configuration
        guard !record.files.isEmpty else { return }
        for entry in source.whole.entries { entries[entry.record.id] = entry.record }
        for name in source.whole.documents.compactMap(\.inputName) { inputs[name] = false }
        for name in source.documents.compactMap(\.inputName) { inputs[name] = true }
        // A record of version 1.2 names no space, so an entry that both have shows that it is the same.
        ownsUnnamed = record.files.values.contains { $0.space == nil && entries[$0.entry ?? ""] != nil }
    }

    func isOfSameSpace(_ file: FolderRecord.File) -> Bool {
        file.space == source.resources.homeSpace || (file.space == nil && ownsUnnamed)
    }

    /// Nil for a file that is no page of an entry or of an input.
    func fate(of file: FolderRecord.File) -> Fate? {
        if let input = file.input { return inputs[input].map { $0 ? .present : .retracted } ?? .absent }
        guard let id = file.entry else { return nil }
        if source.deletedEntries.contains(id) { return .retracted }
        guard let entry = entries[id] else {
            return source.extent == .whole && isOfSameSpace(file) ? .retracted : .absent
        }
        let isDraft = [.draft, .archived].contains(entry.status(in: file.locale))
        let isUndelivered = file.locale.map(source.resources.locales.undelivered.contains) ?? false
        let isHidden = configuration[entry]?.isHidden ?? false
        let isWithheld = isDraft && source.resources.withholdsUnpublished
        return isWithheld || isUndelivered || isHidden ? .retracted : .present
    }

    /// The pages whose entries may well exist, though the input lacks them.
    var absentPages: [String] { record.files.filter { fate(of: $0.value) == .absent }.keys.sorted() }

    func hasRetractedPage(within selection: DocumentSelection) -> Bool {
        record.files.values.contains { selection.covers($0) && fate(of: $0) == .retracted }
    }
}

extension DocumentSelection {
    /// Whether the file is within this selection, so that a run which doesn't write it shows that it is stale.
    func covers(_ file: FolderRecord.File) -> Bool {
        admits(entry: file.entry, contentType: file.contentType)
            && (field ?? file.field)?.lowercased() == file.field?.lowercased()
            && (locale ?? file.locale)?.lowercased() == file.locale?.lowercased()
    }
}
