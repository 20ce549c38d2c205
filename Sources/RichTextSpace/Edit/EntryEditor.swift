import RichTextImport
import RichTextModel

/// Puts the values of files into their entries, unless that would overwrite someone's work.
final class EntryEditor {
    typealias Edit = (file: SourceFile, values: [FieldValue])

    private let store: any ImportStore
    private let destination: Destination
    private let log: ImportLog
    /// By folder. Nil where a folder can't have one.
    private var records: [String: EditRecord?] = [:]
    /// The files without an edit that are newer than the export.
    private var newerFiles: [String] = []
    /// The files that hold an old value of a field that they haven't changed.
    private var olderFiles: [String] = []

    init(store: any ImportStore, destination: Destination, log: ImportLog) {
        self.store = store
        self.destination = destination
        self.log = log
    }

    var changedRecords: [EditRecord] { records.values.compactMap(\.self).filter(\.isChanged) }

    /// An import overwrites an entry whole, so it needs all that the entry holds. Where that is missing, this reports it.
    func hasWholeCopy(for file: SourceFile) -> Bool {
        let cause: String
        if let original = destination.entry(file.id) {
            let hasAllLocales = original.holdsAllLocales || original.fields.isEmpty
            if hasAllLocales, original.version != nil { return true }
            cause =
                original.holdsAllLocales
                ? "the copy that was given is from the Delivery API, which leaves out omitted fields and unpublished edits"
                : "the copy that was given has only one locale"
        } else {
            guard file.isEdit || file.version != nil else { return true }
            cause =
                destination.options.space == nil
                ? "the space was not given" : "the space that was given doesn't have it"
        }
        log.fail(.needsExport, "an import overwrites entry \(file.id) whole, and \(cause)", at: file.place())
        return false
    }

    func apply(_ allEdits: [Edit], to entry: PendingEntry) {
        guard isExportRecent(for: allEdits, entry), let edits = withoutCopies(allEdits) else { return }
        // A translation may repeat what its original sets in a field that isn't localised.
        let originals = edits.filter { $0.file.locale == destination.defaultLocale }
        let translations = edits.filter { $0.file.locale != destination.defaultLocale }
        for (file, values) in originals + translations {
            let current = entry.original.map { destination.resources.localized($0, in: file.locale) }
            for value in values { apply(value, of: file, to: entry, current: current?[value.name]) }
            noteImport(of: (file, values))
        }
        if let file = (originals + translations).first?.file { addTags(to: entry, from: file) }
    }

    /// A tag that an earlier import had, and that a later version of the entry lacks, may have been taken off.
    private func addTags(to entry: PendingEntry, from file: SourceFile) {
        let version = entry.original?.version
        for tag in entry.wantedTags.uniqued() {
            let key = "#" + tag
            guard let earlier = record(in: file.folder)?.history(of: key, in: file.subject) else {
                var history = FieldMerge.History(base: nil)
                history.sentAtVersion = version ?? 0
                records[file.folder]??.set(history, of: key, in: file.subject)
                entry.add(tag: tag)
                continue
            }
            let mayBeRemoved = !entry.tags.contains(tag) && earlier.sentAtVersion < version ?? 0
            if mayBeRemoved, !destination.options.forces {
                let message =
                    "an earlier import had the tag \(tag), and entry \(entry.id) lacks it now, so it stays off"
                log.warn(message, at: file.place())
            } else {
                entry.add(tag: tag)
            }
        }
    }

    private func noteImport(of edit: Edit) {
        guard let hash = edit.file.hash, isEdited(edit), record(in: edit.file.folder) != nil else { return }
        var held = Checksums("")
        for value in edit.values { held[value.name] = value.checksum }
        let name = edit.file.path.suffix(after: "/") ?? edit.file.path
        records[edit.file.folder]??.noteImport(ofFile: name, hash: hash, holding: held)
    }

    func finish() {
        if !newerFiles.isEmpty {
            let count = counted(newerFiles.count, "file")
            log.add(Finding(.needsExport, "the export is older than \(count): \(newerFiles.listed(atMost: 5))"))
        }
        let older = olderFiles.uniqued()
        if !older.isEmpty {
            let message = """
                the space has newer values than \(counted(older.count, "file")), and keeps them: \
                \(older.listed(atMost: 5))
                """
            log.add(Finding(.conflict, message, severity: .note))
        }
    }

    // MARK: Files

    private func isExportRecent(for edits: [Edit], _ entry: PendingEntry) -> Bool {
        guard let version = entry.original?.version,
            let newer = edits.first(where: { ($0.file.version ?? 0) > version })?.file
        else { return true }
        if edits.contains(where: isEdited) {
            let message = """
                the file is from version \(newer.version ?? 0) of entry \(entry.id), and the export has the older \
                version \(version), which an import would bring back
                """
            log.fail(.needsExport, message, at: newer.place())
        } else {
            newerFiles.append(newer.path)
        }
        return false
    }

    private func isEdited(_ edit: Edit) -> Bool {
        guard let checksums = edit.file.checksums else { return true }
        return edit.values.contains { $0.checksum != checksums[$0.name] }
    }

    /// Where two files give different values to one field in one locale, it reports that and returns nil.
    private func withoutCopies(_ edits: [Edit]) -> [Edit]? {
        guard edits.count > 1 else { return edits }
        // A page that was renamed may have left its old file behind. Then the file that has edits counts.
        let current = edits.filter { edit in
            let version = edit.file.version ?? 0
            let others = edits.filter {
                $0.file.locale == edit.file.locale && ($0.file.version ?? 0) != version
            }
            return isEdited(edit) || !others.contains { isEdited($0) || ($0.file.version ?? 0) > version }
        }
        var seen: [[String]: (checksum: String?, path: String)] = [:]
        for (file, values) in current {
            for value in values {
                let earlier = seen.updateValue((value.checksum, file.path), forKey: [file.locale, value.name])
                guard let earlier, earlier.checksum != value.checksum else { continue }
                let message = """
                    \(earlier.path) is for entry \(file.id) in \(file.locale) too, and its field \(value.name) differs; \
                    give a translation its own locale; for a new entry, take id, version and checksums out of the copy, \
                    and import it as lossless Markdown
                    """
                log.fail(.conflict, message, at: file.place(line: value.line))
                return nil
            }
        }
        return current
    }

    // MARK: Fields

    /// `current` is the field's value in the file's locale, or in the locale that stands in for that.
    private func apply(_ value: FieldValue, of file: SourceFile, to entry: PendingEntry, current: JSONValue?) {
        let own = entry.original?[value.name]?[file.locale]
        let place = file.place(line: value.line)
        let isTranslation = file.locale != destination.defaultLocale
        let isLocalized = destination.model(of: entry.contentType)?[value.name]?.isLocalized ?? true
        if isTranslation, !isLocalized {
            let shared = entry.fields[value.name]?[destination.defaultLocale]?.checksum
            let harmless = [nil, current?.checksum, file.checksums?[value.name], shared]
            guard !harmless.contains(value.checksum) else { return }
            let message = "the field \(value.name) is not localised, so it can't have a value in \(file.locale)"
            return log.fail(.importRefused, message, at: place)
        }

        switch outcome(for: value, of: file, in: entry, current: current, hasOwnValue: own != nil) {
        case .keep:
            if value.checksum == current?.checksum { entry.valuesFromFiles.insert([value.name, file.locale]) }
        case .take:
            entry.valuesFromFiles.insert([value.name, file.locale])
            guard value.value != nil || own != nil else { return }
            let restored = value.value.map { OriginalBlocks(own ?? current).restored(in: $0) }
            entry.set(value.name, to: restored, in: file.locale)
        case .takeAgain:
            let message = """
                an earlier import had an edit of the field \(value.name) of entry \(entry.id), and someone may have \
                undone it in the space since; to go by the space, delete the edit's file and write the folder again
                """
            log.refuse(
                .conflict, file.isEdit ? message : Self.messageOnUnseen(value.name, of: entry), at: place)
        case .conflict:
            let message = """
                the field \(value.name) of entry \(entry.id) was changed both here and in the space; move the file \
                out of its folder, write the folder again, and repeat the edit
                """
            log.refuse(
                .conflict, file.isEdit ? message : Self.messageOnUnseen(value.name, of: entry), at: place)
        }
    }

    private static func messageOnUnseen(_ field: String, of entry: PendingEntry) -> String {
        """
        the field \(field) of entry \(entry.id) has another value in the space, which this file may not know of; \
        to edit an entry, write it as lossless Markdown
        """
    }

    private func outcome(
        for value: FieldValue, of file: SourceFile, in entry: PendingEntry, current: JSONValue?,
        hasOwnValue: Bool
    ) -> FieldMerge.Outcome {
        let version = entry.original?.version
        let isTranslation = file.locale != destination.defaultLocale
        let isEmptyBody = value.value?.document?.content.isEmpty ?? false
        if !file.isEdit, !hasOwnValue, isEmptyBody { return .keep }

        let theirs = current?.checksum
        let decider = FieldDecider(
            file: file, mine: value.checksum, theirs: theirs, hasOwnValue: hasOwnValue, version: version,
            forces: destination.options.forces)
        let recorded = record(in: file.folder)?.history(of: value.name, in: file.subject)
        let written = file.checksums.map { FieldMerge.History(base: $0[value.name]) }
        let decision =
            written.map { decider.merge(recorded ?? $0, isTranslation: isTranslation) }
            ?? decider.moveIn(recorded)

        if recorded?.sent.contains(theirs) ?? false { entry.holdsEarlierImport = true }
        if decision.outcome == .keep, value.checksum != theirs { olderFiles.append(file.path) }
        if decision.history != recorded ?? written {
            records[file.folder]??.set(decision.history, of: value.name, in: file.subject)
        }
        return decision.outcome
    }

    private func record(in folder: String) -> EditRecord? {
        if let known = records[folder] { return known }
        var record: EditRecord?
        do { record = try store.editRecord(in: folder) } catch { log.fail(.badRecord, "\(error)") }
        records[folder] = .some(record)
        return record
    }
}
