import RichTextModel

/// What the user should know before running an import that is valid.
struct ImportAdvice {
    let destination: Destination
    /// The entries that are written.
    let entries: [PendingEntry]
    let assets: NewAssets
    let newTagCount: Int

    var findings: [Finding] {
        [onDrafts, onLocales, onMixedAssets, onNewTags].compactMap(\.self)
            + entries.compactMap(onPublishing)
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
        guard entry.isDraft, !entry.files.allSatisfy(\.isDraft) else { return nil }
        let message = "entry \(entry.id) isn't published in any locale, because one of its files is a draft"
        return Finding(.importFallback, message, at: file.place())
    }
}
