import RichTextModel

/// What the user should know before running an import that is valid.
struct ImportAdvice {
    let destination: Destination
    /// The entries that are written.
    let entries: [PendingEntry]
    let assets: NewAssets
    let newTagCount: Int

    var findings: [Finding] {
        [onExportWithoutDrafts, onDrafts, onLocales, onMixedAssets, onNewTags].compactMap(\.self)
            + entries.compactMap(onPublishing)
    }

    private var onExportWithoutDrafts: Finding? {
        let newCount = entries.count { $0.original == nil }
        guard destination.options.space != nil, newCount > 0,
            !destination.resources.records.contains(where: \.isUnpublished)
        else { return nil }
        let message = """
            the export has no draft at all, so \(counted(newCount, "new entry", plural: "new entries")) may \
            replace drafts that it left out; make it with contentful space export --include-drafts --include-archived
            """
        return Finding(.exportWithoutDrafts, message)
    }

    private var onDrafts: Finding? {
        let paths = entries.filter { !$0.isPartOfFile }.flatMap(\.files).filter(\.isDraft).map(\.path)
        guard destination.options.publishes, !paths.isEmpty else { return nil }
        let message =
            "\(counted(paths.count, "draft stays", plural: "drafts stay")) unpublished: \(paths.uniqued().listed(atMost: 10))"
        return Finding(.importFallback, message, severity: .note)
    }

    private var onLocales: Finding? {
        let used = Set(entries.flatMap(\.files).map(\.locale))
        let unknown = used.subtracting(destination.locales + [destination.defaultLocale]).sorted()
        guard !unknown.isEmpty else { return nil }
        return Finding(
            .importFallback, "the space must have these locales too: \(unknown.listed())", severity: .note)
    }

    private var onMixedAssets: Finding? {
        let remoteCount = assets.all.count - assets.uploads.count
        guard !assets.uploads.isEmpty, remoteCount > 0 else { return nil }
        let message = """
            with --upload-assets, contentful will log "Cannot open asset from filesystem" for the \
            \(counted(remoteCount, "asset")) with a web address, and then fetch from there
            """
        return Finding(.importFallback, message, severity: .note)
    }

    private var onNewTags: Finding? {
        guard newTagCount > 0 else { return nil }
        let message = """
            the file has \(counted(newTagCount, "new tag")); if it is imported twice, contentful will log an error \
            for each that exists by then, and go on
            """
        return Finding(.importFallback, message, severity: .note)
    }

    private func onPublishing(_ entry: PendingEntry) -> Finding? {
        guard destination.options.publishes, let file = entry.files.first, !entry.isPartOfFile else {
            return nil
        }
        let message: String
        if entry.isDraft {
            guard !entry.files.allSatisfy(\.isDraft) else { return nil }
            message = "entry \(entry.id) isn't published in any locale, because one of its files is a draft"
        } else if let original = entry.original, original.isUnpublished {
            message = "entry \(entry.id) is a draft in the space, and is published with all that it holds"
        } else if let original = entry.original,
            original.hasUnpublishedEdits || !original.locales(withStatus: "draft").isEmpty
        {
            message =
                "entry \(entry.id) has other edits or locales that aren't published, which are published with it"
        } else {
            return nil
        }
        return Finding(.importFallback, message, at: file.place())
    }
}
