import RichTextModel

/// Refuses to publish what someone else has left unpublished. Contentful publishes an entry with all that it holds.
struct OthersWork {
    let destination: Destination
    let log: ImportLog

    func check(_ entries: [PendingEntry]) {
        guard destination.options.publishes, !destination.options.forces else { return }
        for entry in entries where !entry.isDraft {
            guard let original = entry.original, let work = unpublishedWork(in: original),
                !isAllOwn(entry, original: original)
            else { continue }
            let message =
                "entry \(entry.id) \(work), which would be published with your change; publish it in Contentful"
            log.refuse(.publishesOthersWork, message, at: entry.files[0].place())
        }
    }

    private func unpublishedWork(in original: Resource) -> String? {
        if original.isUnpublished { return "holds a draft" }
        if !original.locales(withStatus: .draft).isEmpty { return "has a draft locale" }
        return original.hasUnpublishedEdits ? "has other edits" : nil
    }

    private func isAllOwn(_ entry: PendingEntry, original: Resource) -> Bool {
        // A lossless file repeats what others wrote, so only the count of versions can tell.
        guard !entry.files.contains(where: \.isEdit) else {
            let published = original.system["publishedVersion"]?.int
            let hasOneEdit = published.map { original.version == $0 + 2 } ?? false
            return hasOneEdit && entry.holdsEarlierImport && original.locales(withStatus: .draft).isEmpty
        }
        let model = destination.model(of: entry.contentType)
        return entry.record.valuesByLocale.allSatisfy { field, locale, value in
            let isDefault = model?[field]?.definition["defaultValue"]?[locale ?? ""] == value
            return isDefault || entry.valuesFromFiles.contains([field, locale ?? ""])
        }
    }
}
