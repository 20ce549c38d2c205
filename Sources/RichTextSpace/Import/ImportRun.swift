import RichTextModel

/// The steps of one import: read the files, gather their values into whole entries, and validate those.
struct ImportRun {
    private let destination: Destination
    private let store: any ImportStore
    private let log: ImportLog
    private let entries: PendingEntries = PendingEntries()
    private let assets: NewAssets
    private let tags: NewTags
    private let editor: EntryEditor

    private var options: SpaceImporter { destination.options }

    init(_ options: SpaceImporter, store: any ImportStore) {
        self.store = store
        destination = Destination(options)
        log = ImportLog(store: store, limits: options.limits)
        assets = NewAssets(store: store, destination: destination, log: log)
        tags = NewTags(in: destination.resources)
        editor = EntryEditor(store: store, destination: destination, log: log)
    }

    func run(progress: (_ done: Int, _ total: Int) -> Void) -> ImportFile {
        store.notes.forEach(log.add)
        let (read, foreignAssets) = readFiles(progress: progress)
        var files = read.withoutRepeatedCopies
        DerivedID.settle(&files, in: destination)
        gather(files, foreignAssets: foreignAssets)
        let types =
            options.createsModel ? ModelBuilder(destination: destination, log: log).types(for: entries.all) : []
        for entry in entries.all where entry.original == nil { addDefaultValues(to: entry) }
        ImportValidator(destination: destination, newTypes: types, entries: entries, assets: assets, log: log)
            .run()
        return makeFile(types: types)
    }

    private func readFiles(progress: (_ done: Int, _ total: Int) -> Void) -> ([SourceFile], assets: ResourceSet)
    {
        let reader = SourceFileReader(store: store, destination: destination)
        var files: [SourceFile] = []
        var assets: [Resource] = []
        var done = 0
        Parallel.map(store.documents, jobs: options.jobs) {
            reader.read($0)
        } consume: { result in
            files += result.files
            assets += result.assets
            result.findings.forEach(log.add)
            done += 1
            progress(done, store.documents.count)
        }
        if files.isEmpty, options.conversions.isEmpty, !log.hasErrors {
            log.fail(
                .noRichText, "there is no Markdown, HTML or other CMS's rich text in \(store.names.listed())")
        }
        return (files, ResourceSet(assets))
    }

    private func gather(_ files: [SourceFile], foreignAssets: ResourceSet) {
        // All entries are known before any link is resolved.
        for file in files where editor.hasWholeCopy(for: file) {
            _ = entries.open(
                file.id, contentType: file.contentType, original: destination.entry(file.id), from: file)
        }
        let targets = LinkTargets(files: files, destination: destination, assets: assets, log: log)
        let bodies = BodyConverter(
            destination: destination, targets: targets, foreignAssets: foreignAssets, entries: entries, log: log
        )
        let fields = FieldConverter(files: files, bodies: bodies, tags: tags)
        for entry in entries.all {
            let edits = entry.files.map { (file: $0, values: fields.values(of: $0, for: entry)) }
            editor.apply(edits, to: entry)
            fields.addParts()
        }
        for (source, target) in options.conversions.sorted(by: <) {
            FieldConversion(source: source, target: target, bodies: bodies, editor: editor, entries: entries)
                .run()
        }
        editor.finish()
    }

    /// Contentful would add these itself, but only where it creates the entry, and a second run would take them away.
    private func addDefaultValues(to entry: PendingEntry) {
        for field in destination.model(of: entry.contentType)?.fields ?? [] where entry.fields[field.id] == nil
        {
            for (locale, value) in field.definition["defaultValue"]?.object ?? [:] {
                entry.set(field.id, to: value, in: locale)
            }
        }
    }

    private func makeFile(types: [JSONValue]) -> ImportFile {
        func json(of resource: Resource, isDraft: Bool) -> JSONValue {
            var resource = resource
            resource.system = options.publishes && !isDraft ? ["publishedVersion": 1] : [:]
            return resource.jsonValue
        }
        let changed = entries.all.filter(\.isChanged)
        func list(_ entries: [PendingEntry]) -> JSONValue {
            JSONValue(entries.map { json(of: $0.record, isDraft: $0.isDraft) })
        }
        let new = changed.filter { $0.original == nil }
        let edited = changed.filter { $0.original != nil }
        OthersWork(destination: destination, log: log).check(edited)

        var contents = JSONObject()
        if options.createsModel { contents["contentTypes"] = JSONValue(types) }
        if !tags.json.isEmpty { contents["tags"] = JSONValue(tags.json) }
        contents["entries"] = list(changed)
        contents["assets"] = JSONValue(assets.all.map { json(of: $0, isDraft: assets.isOnlyInDrafts($0)) })

        var file = ImportFile()
        let mayExist = !destination.knowsAllEntries && !options.forces
        var whole = ImportFile.Step(contents: contents, onlyCreatesEntries: mayExist && !new.isEmpty)
        whole.onlyCreatesAssets = whole.onlyCreatesEntries || (mayExist && !assets.all.isEmpty)
        file.main = whole
        if whole.onlyCreatesEntries, !edited.isEmpty {
            whole.contents["entries"] = list(new)
            file.first = whole
            file.main = ImportFile.Step(
                contents: ["entries": list(edited), "assets": []], onlyCreatesEntries: false)
            if !options.separatesNewEntries { refuseToMix(new) }
        }
        if !destination.knowsAllTypes, !options.forces {
            let ids = types.compactMap { $0["sys"]?["id"]?.string }
            file.uncheckedContentTypes = ids.filter { destination.model(of: $0) == nil }
        }
        file.unchangedEntries = entries.all.filter { !$0.isChanged }.map(\.id)
        file.newEntries = new.map(\.id)
        file.changedEntries = edited.map(\.id)
        file.newAssets = assets.all.map(\.id)
        file.uploads = assets.uploads
        file.editRecords = editor.changedRecords
        file.inputPaths = store.documents.map(\.path) + assets.inputPaths
        let advice = ImportAdvice(
            destination: destination, entries: changed, assets: assets, newTagCount: tags.json.count)
        file.findings = log.findings + advice.findings
        return file
    }

    /// One command can't both update entries and leave existing ones alone.
    private func refuseToMix(_ new: [PendingEntry]) {
        let message = """
            the export has no draft at all, so a new entry may replace one that it left out (\(new.map(\.id).listed(atMost: 5))); \
            import the new files and the edits one after the other
            """
        log.refuse(.needsExport, message)
    }
}

extension [SourceFile] {
    /// A translation that came inside another record counts once, and only if it hasn't come by itself.
    fileprivate var withoutRepeatedCopies: Self {
        func isCopy(_ file: SourceFile) -> Bool { file.record?.isNestedCopy ?? false }
        func key(_ file: SourceFile) -> [String?] { [file.id, file.locale, file.title] }
        var seen = Set(lazy.filter { !isCopy($0) }.map(key))
        return filter { !isCopy($0) || seen.insert(key($0)).inserted }
    }
}
