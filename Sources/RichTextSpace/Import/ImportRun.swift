import RichTextModel
import RichTextSystem

/// The work of one import: it gathers each file's values into whole entries, and validates those.
struct ImportRun {
    /// An entry as it will be written.
    struct Entry {
        let id: String
        let contentType: String
        let original: Resource?
        /// For each field, its values by locale.
        var fields: JSONObject
        var tags: [String]
        /// The file that has set each field in each locale.
        var sources: [[String]: String] = [:]
        var files: [SourceFile] = []

        var isChanged: Bool { original == nil || !sources.isEmpty || tags != original?.tags }
    }

    let options: SpaceImporter
    /// The folders that files may take pictures and attachments from.
    let roots: [String]
    let resources: ResourceSet
    var findings: [Finding] = []
    var inputPaths: [String] = []

    var entries: [String: Entry] = [:]
    var order: [String] = []
    var assets: [Resource] = []
    var assetIDs: Set<String> = []
    var uploads: [(path: String, source: AssetSource)] = []
    var newTags: [String: String] = [:]
    /// The entry for each file, by its absolute path.
    var idsByPath: [String: String] = [:]
    /// The entries that front matter can name: by id, slug and title, in lower case.
    var idsByName: [String: [(id: String, contentType: String?)]] = [:]

    init(_ options: SpaceImporter, roots: [String]) {
        self.options = options
        self.roots = roots
        resources = options.space?.resources ?? ResourceSet()
    }

    var defaultLocale: String {
        resources.locales.defaultLocale ?? (options.space == nil ? options.locale : nil) ?? "en-US"
    }

    mutating func fail(_ rule: Finding.Rule, _ message: String, at place: Finding.Place) {
        findings.append(Finding(rule, message, severity: .error, at: place))
    }

    mutating func warn(_ message: String, at place: Finding.Place, kind: String? = nil) {
        var finding = Finding(.importFallback, message, at: place)
        finding.kind = kind
        findings.append(finding)
    }

    mutating func add(_ files: [SourceFile]) {
        for record in resources.records where record.kind == .entry {
            let entry = resources.localized(record, in: nil)
            for case let name? in [entry["slug"]?.text, entry.title] {
                idsByName[name.lowercased(), default: []].append((entry.id, entry.contentType))
            }
        }
        for file in files {
            idsByPath[Path.standardized(file.path)] = file.id
            let slug = file.members.first { $0.key == "slug" }?.value.text ?? file.stem
            for case let name? in [slug, file.title] where !file.isLossless {
                idsByName[name.lowercased(), default: []].append((file.id, file.contentType))
            }
        }
        // All entries are known before any link is resolved, and an original comes before its translations.
        let accepted = files.filter { open($0) }
        for file in accepted.filter({ $0.locale == defaultLocale })
            + accepted.filter({ $0.locale != defaultLocale })
        { apply(file) }
    }

    /// Starts on the file's entry, and returns whether it may be written.
    private mutating func open(_ file: SourceFile) -> Bool {
        let original = resources.record(for: ResourceLink(.entry, id: file.id))
        if let original,
            original.system["version"] == nil || !(original.holdsAllLocales || original.fields.isEmpty)
        {
            let cause =
                original.holdsAllLocales
                ? "is from the Delivery API, which leaves out omitted fields and unpublished edits"
                : "has only one locale"
            fail(
                .needsExport,
                "an import overwrites entry \(file.id) whole, and the copy that was given \(cause)",
                at: file.place())
            return false
        }
        if original == nil, file.checksums != nil || file.version != nil {
            let cause =
                options.space == nil ? "the space was not given" : "the space that was given doesn't have it"
            fail(
                .needsExport,
                "the file is from entry \(file.id), which an import overwrites whole, and \(cause)",
                at: file.place())
            return false
        }
        if entries[file.id] == nil {
            entries[file.id] = Entry(
                id: file.id, contentType: file.contentType, original: original, fields: original?.fields ?? [:],
                tags: original?.tags ?? [])
            order.append(file.id)
        }
        entries[file.id]?.files.append(file)
        return true
    }

    private mutating func apply(_ file: SourceFile) {
        guard let original = entries[file.id].map(\.original) else { return }
        let model = resources.contentTypes[file.contentType]
        let current = original.map { resources.localized($0, in: file.locale) }
        var values = values(of: file, model: model, current: current)
        // A field that the file was written with, and no longer has, was removed.
        for name in (file.checksums ?? [:]).keys.sorted()
        where !values.contains(where: { $0.name == name })
            && !file.members.contains(where: { $0.key == LosslessKeys.key(forField: name) && !$0.value.isNull })
        {
            values.append((name, nil, nil))
        }

        for (name, value, line) in values {
            let own = original?[name]?[file.locale]
            let typed = value?.checksum
            let now = current?[name]?.checksum
            let then = file.checksums?[name]
            let isLocalized = model?[name]?.isLocalized ?? true
            guard typed != now, typed != nil || own != nil else { continue }
            // What the file still has as it was written is no edit. Only a new translation without a fallback needs it.
            let fillsGap =
                now == nil && isLocalized && file.locale != defaultLocale
                && file.version == original?.system["version"]?.int
            guard typed != then || fillsGap else { continue }
            guard file.checksums != nil || value?.document?.content.isEmpty != true || own != nil else {
                continue
            }

            if !isLocalized, file.locale != defaultLocale {
                guard entries[file.id]?.fields[name]?[defaultLocale]?.checksum != typed else { continue }
                fail(
                    .importRefused,
                    "the field \(name) is not localised, so it can't have a value in \(file.locale)",
                    at: file.place(line: line))
            } else if let original, file.checksums != nil || file.version != nil,
                file.version != original.system["version"]?.int, now != then,
                own != nil || file.locale == defaultLocale
            {
                let versions =
                    "from version \(file.version.map(String.init) ?? "unknown") to \(original.system["version"]?.json ?? "")"
                fail(
                    .conflict,
                    "entry \(file.id) has moved \(versions), and its field \(name) was changed both there and here; write the file anew and repeat the edit",
                    at: file.place(line: line))
            } else {
                if own != nil, file.checksums == nil, file.version == nil {
                    warn(
                        "the field \(name) of entry \(file.id) has another value in the space, which is replaced",
                        at: file.place(line: line), kind: "replaced")
                }
                set(
                    name, to: value.map { OriginalBlocks(own ?? current?[name]).restored(in: $0) }, from: file,
                    line: line)
            }
        }
    }

    private mutating func set(_ name: String, to value: JSONValue?, from file: SourceFile, line: Int?) {
        guard var entry = entries.removeValue(forKey: file.id) else { return }
        var values = entry.fields[name]?.object ?? [:]
        if let other = entry.sources.updateValue(file.path, forKey: [name, file.locale]),
            values[file.locale]?.checksum != value?.checksum
        {
            fail(
                .conflict, "\(other) also sets the field \(name) of entry \(file.id) in \(file.locale)",
                at: file.place(line: line))
        }
        values[file.locale] = value
        entry.fields[name] = values.isEmpty ? nil : JSONValue(values)
        entries[file.id] = entry
    }
}

/// The JSON of a document's blocks as the space has it, so that those which weren't edited stay exactly the same.
private struct OriginalBlocks {
    /// By normal form, and with the first last.
    private var blocks: [RichTextNode: [JSONValue]] = [:]

    init(_ value: JSONValue?) {
        func add(_ parent: JSONValue?) {
            for child in (parent?["content"]?.array ?? []).reversed() {
                guard let node = child.object.map(RichTextNode.init), Structure.isBlock(node) || node.isPart,
                    let normal = [node].normalized.first
                else { continue }
                blocks[normal, default: []].append(child)
                add(child)
            }
        }
        if value?.isDocument == true { add(value) }
    }

    consuming func restored(in value: JSONValue) -> JSONValue {
        guard !blocks.isEmpty, let document = value.document else { return value }
        var blocks = blocks
        func json(of node: RichTextNode) -> JSONValue {
            guard Structure.isBlock(node) || node.isPart, let normal = [node].normalized.first,
                var object = node.jsonValue.object
            else { return node.jsonValue }
            if let original = blocks[normal]?.popLast() {
                // Its children are used up with it.
                for child in node.content { _ = json(of: child) }
                return original
            }
            object["content"] = JSONValue(node.content.map(json))
            return JSONValue(object)
        }
        return [
            "nodeType": "document", "data": JSONValue(document.data),
            "content": JSONValue(document.content.map(json)),
        ]
    }
}
