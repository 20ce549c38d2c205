import RichTextModel
import RichTextSystem

/// Tells whether the lossless files below a folder hold work that the space doesn't have yet.
///
/// A file's bytes alone can't: after an edit was imported, the file as it was first written is an undo.
package final class LosslessFiles: Sendable {
    /// What the front matter of a lossless file says about it.
    private struct Header {
        let subject: EditRecord.Subject
        let checksums: Checksums

        init?(_ bytes: ByteBuffer) {
            guard let top = FrontMatter(of: bytes), let id = top["id"]?.text, let checksums = top["checksums"]
            else {
                return nil
            }
            let version = top["version"]?.text.flatMap { Int($0) }
            subject = EditRecord.Subject(id: id, locale: top["locale"]?.text ?? "", version: version)
            self.checksums = Checksums(checksums.text ?? "")
        }
    }

    private let records: Monitor<[String: Result<EditRecord, any Error>]> = Monitor([:])

    package init() {}

    /// Whether anything would be lost with the file at `path`.
    ///
    /// `isAsWritten` says that its bytes are those which a run wrote. `successor` gives the file that takes its place.
    package func holdsWork(at path: String, isAsWritten: Bool, successor: () -> ByteBuffer?) throws -> Bool {
        let record = try record(beside: path)
        if isAsWritten, record.isEmpty { return false }
        guard let bytes = try? File.contents(of: path, limit: Limits().markdownBytes),
            let header = Header(bytes)
        else {
            return !isAsWritten
        }
        let touched = record.touchedFields(of: header.subject)
        if isAsWritten, touched.isEmpty { return false }

        guard let successor = successor(), let newer = Header(successor) else { return true }
        if Self.differOnlyInVersion(bytes, successor) { return false }
        let imported = record.checksums(
            ofFile: Self.name(of: path), hash: bytes.withBytes { FNV1a.of($0.buffer) })
        guard let held = isAsWritten ? header.checksums : imported else { return true }
        return (touched + held.fields).contains { field in
            let history =
                record.history(of: field, in: header.subject)
                ?? FieldMerge.History(base: header.checksums[field])
            let merge = FieldMerge.decide(
                mine: held[field], theirs: newer.checksums[field], version: newer.subject.version ?? 0,
                history: history)
            return merge.outcome != .keep
        }
    }

    /// Call it for a file that has been written anew or removed.
    package func forget(_ path: String, entry: String, locale: String) {
        guard (try? record(beside: path))?.isEmpty == false else { return }
        records.withLock { records in
            let folder = Self.folder(of: path)
            guard var record = try? records[folder]?.get() else { return }
            record.forget(
                file: Self.name(of: path), of: EditRecord.Subject(id: entry, locale: locale, version: nil))
            records[folder] = .success(record)
        }
    }

    package func saveRecords() throws {
        let loaded = records.withLock { $0.values.compactMap { try? $0.get() } }
        for record in loaded where record.isChanged { try record.save() }
    }

    private func record(beside path: String) throws -> EditRecord {
        let folder = Self.folder(of: path)
        let result = records.withLock { records in
            let result = records[folder] ?? Result { try EditRecord(in: folder) }
            records[folder] = result
            return result
        }
        return try result.get()
    }

    private static func name(of path: String) -> String { path.suffix(after: "/") ?? path }
    private static func folder(of path: String) -> String { String(path.dropLast(name(of: path).count + 1)) }

    /// Whether two files hold the same content, as an edited one and its successor do once the edit has arrived.
    private static func differOnlyInVersion(_ one: ByteBuffer, _ other: ByteBuffer) -> Bool {
        func content(of bytes: ByteBuffer) -> [String]? {
            guard let lines = try? SourceInput(name: "", buffer: bytes).text().trimmed.lines,
                let end = lines.firstIndex(where: { $0.hasPrefix("checksums:") })
            else { return nil }
            let values = lines[..<end].filter { !$0.hasPrefix("version:") && $0 != "# draft" }
            return values + lines[(end + 1)...]
        }
        guard let lines = content(of: other) else { return false }
        return lines == content(of: one)
    }
}
