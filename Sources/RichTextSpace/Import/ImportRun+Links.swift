import RichTextModel
import RichTextSystem

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// From the addresses, pictures and code in a file to entries and assets.

extension ImportRun {
    /// The document as its field can hold it.
    mutating func richText(_ document: RichTextDocument, for field: ContentType.Field?, in file: SourceFile)
        -> RichTextDocument
    {
        var pictures: [String: ResourceLink] = [:]
        var hasPictures = false
        let rules = field.map(RichTextRules.init)
        var result = document.rewritten { node in
            if let picture = node.target?.resolved?.pictureParts {
                hasPictures = true
                pictures[picture.url] = asset(
                    at: picture.url, description: picture.description, title: picture.title, in: file,
                    line: node.data[Annotation.line]?.int)
            }
            if let block = node.target?.resolved, block.isCustomBlock {
                add(block, from: file)
                let link = ResourceLink(.entry, id: block.id)
                return [node.isInline ? .inlineEmbed(link) : .embed(link)]
            }
            // In an entry's own text, an address is what its author wrote.
            guard case .hyperlink(let link) = node, file.checksums == nil,
                let target = target(of: link, in: file)
            else { return [node] }
            return [.link(to: target, link.content)]
        }
        guard !file.isLossless || hasPictures else { return result }
        if !file.isLossless { result.content = embeddingCode(in: result.content, field: field, file: file) }

        var conformance = SchemaConformance()
        var context = TransformContext()
        conformance.asset = { [pictures] in pictures[$0.pictureParts?.url ?? ""] }
        conformance.apply(to: &result, in: &context)
        for var finding in context.findings {
            finding.place.file = file.path
            findings.append(finding)
        }
        guard let rules, !file.isLossless else { return result }
        return result.rewritten { node in rules.fallback(for: node) { warn($0, at: file.place()) } }
    }

    /// Makes an entry of another CMS's custom block.
    private mutating func add(_ block: Resource, from file: SourceFile) {
        guard entries[block.id] == nil, resources.record(for: ResourceLink(.entry, id: block.id)) == nil else {
            return
        }
        let type = block.contentType.map { $0.isValidID ? $0 : Self.fieldID(for: $0) } ?? "block"
        let model = resources.contentTypes[type]
        if model == nil, !resources.contentTypes.isEmpty, !options.createsModel {
            fail(.importRefused, "the space has no content type \(type) for a custom block", at: file.place())
        }
        var fields = JSONObject()
        for (key, value) in block.fields {
            let name = Self.fieldID(for: key)
            fields[name] = [
                defaultLocale: value.document.map { JSONValue(richText($0, for: model?[name], in: file)) }
                    ?? value
            ]
        }
        entries[block.id] = Entry(
            id: block.id, contentType: type, original: nil, fields: fields, tags: [], files: [file])
        order.append(block.id)
    }

    func entryID(at address: String, from file: SourceFile) -> String? {
        LocalReference(address)?.files(beside: file.path).lazy.compactMap { self.idsByPath[$0] }.first
    }

    private mutating func target(of link: HyperlinkNode, in file: SourceFile) -> ResourceLink? {
        if let target = file.isLossless
            ? nil : ResourceLink(address: link.uri) ?? contentfulAsset(at: link.uri, in: file)
        {
            return target
        }
        guard let reference = LocalReference(link.uri) else { return nil }
        if let id = entryID(at: link.uri, from: file) {
            if reference.suffix.contains("#") {
                warn(
                    "a link to an entry has no anchor, so \(link.uri) leads to its top",
                    at: file.place(line: line(of: link.uri, in: file)), kind: "anchor")
            }
            return ResourceLink(.entry, id: id)
        }
        let suffix = Path.suffix(of: reference.path)
        guard suffix.isEmpty || SourceFile.suffixes.contains(suffix) else {
            return asset(at: link.uri, description: "", title: link.content.plainText, in: file, line: nil)
        }
        warn(
            "\(link.uri) is not among the files, so the link keeps its address",
            at: file.place(line: line(of: link.uri, in: file)), kind: "unlinked")
        return nil
    }

    /// Nodes don't keep their lines, so a fault's line is looked up in the file.
    func line(of text: String, in file: SourceFile) -> Int? {
        let lines = try? SourceInput(
            name: "", buffer: File.contents(of: file.path, limit: options.limits.htmlBytes)
        ).text().lines
        return lines?.firstIndex { $0.contains(text) }.map { $0 + 1 }
    }

    // MARK: Assets

    /// The asset for an address: one that the space has, or a new one. Nil has been reported.
    mutating func asset(
        at address: String, description: String, title: String = "", in file: SourceFile, line: Int?
    ) -> ResourceLink? {
        if let known = ResourceLink(address: address) ?? contentfulAsset(at: address, in: file) { return known }
        var name =
            address.withoutQuery.suffix(after: "/")?.percentDecoded ?? address.withoutQuery.percentDecoded
        let (source, hash): (AssetSource?, UInt64?)
        if address.withScheme.isWebAddress {
            source = nil
            hash = FNV1a.of(address.withScheme)
        } else if address.hasPrefix("data:image/"), let comma = address.firstIndex(of: ","),
            let data = Data(base64Encoded: String(address[comma...].dropFirst()))
        {
            name = "picture." + address.dropFirst("data:image/".count).prefix(while: \.isLetter)
            source = .bytes(Array(data))
            hash = FNV1a.of(address)
        } else {
            let path = localFile(at: address, in: file, line: line)
            source = path.map(AssetSource.file)
            hash = path.flatMap(Path.digest)
        }
        guard let hash else { return nil }

        // The same bytes are the same asset, whatever they are called and however often the import runs.
        let link = ResourceLink(.asset, id: "file-" + String(hash, radix: 36))
        guard resources.record(for: link) == nil, assetIDs.insert(link.id).inserted else { return link }
        // The importer doesn't decode the path, so it must have no need of encoding.
        let plain = String(
            decoding: name.utf8.suffix(100).map { $0.isAlphanumeric || $0 == "." ? $0 : 0x2D }, as: UTF8.self)
        let path = "local/\(link.id)/\(plain.allSatisfy { $0 == "." } ? "file" : plain)"
        if let source { uploads.append((path, source)) }
        let type =
            AssetFile.mediaType(ofFile: name) ?? (source == nil ? "image/jpeg" : "application/octet-stream")
        let details: JSONValue = [
            "url": JSONValue(source == nil ? address.withScheme : "//" + path),
            "fileName": JSONValue(name.isEmpty ? "picture" : name), "contentType": JSONValue(type),
        ]
        var fields: JSONObject = [
            "title": JSONValue(
                String(
                    ([title, description, name].first { !$0.isEmpty } ?? "Picture").unicodeScalars.prefix(
                        FieldLimits.symbolCharacters)))
        ]
        fields["description"] = description.isEmpty ? nil : JSONValue(description)
        fields["file"] = details
        assets.append(
            Resource(
                .asset, id: link.id, fields: JSONObject(fields.map { ($0.key, [defaultLocale: $0.value]) })))
        return link
    }

    /// The path of a Contentful address is the space, the asset's id, a token and the name.
    private mutating func contentfulAsset(at address: String, in file: SourceFile) -> ResourceLink? {
        let parts = address.hostAndPath.pieces(separatedBy: "/")
        let isContentful =
            ContentfulHosts.serves(address.withScheme)
            || ContentfulHosts.imagesAPI.contains(where: address.withScheme.hasOrigin)
        guard isContentful, parts.count == 5, parts[2].isValidID, parts[1] == resources.homeSpace ?? parts[1]
        else { return nil }
        let link = ResourceLink(.asset, id: parts[2])
        if assetIDs.insert(link.id).inserted, resources.isWholeSpace, resources.record(for: link) == nil {
            warn(
                "\(address) is taken as \(link), which the export doesn't have",
                at: file.place(line: line(of: address, in: file)))
        }
        return link
    }

    private mutating func localFile(at address: String, in file: SourceFile, line: Int?) -> String? {
        let path = address.withoutQuery.percentDecoded
        // An address from a site's root may mean the folder itself, or the one that generators serve files from.
        let candidates =
            path.hasPrefix("/")
            ? roots.flatMap { [$0 + path, $0 + "/static" + path, $0 + "/public" + path] }
            : [Path.folder(of: file.path) + "/" + path]
        let found =
            path.utf8.contains(0)
            ? nil : candidates.lazy.compactMap(Path.resolved).first { FileStatus(path: $0)?.isRegular == true }
        if let found,
            roots.contains(where: { found.hasPrefix($0 + "/") && !found.dropFirst($0.count).contains("/.") })
        {
            inputPaths.append(found)
            return found
        }
        let cause =
            found == nil
            ? "there is no file \(address.prefix(200))"
            : "\(address) is hidden or outside the folders that were given"
        fail(.brokenLink, cause, at: file.place(line: line ?? self.line(of: address, in: file)))
        return nil
    }

    // MARK: Code

    private var codeType: SpaceImporter.CodeType? {
        options.codeType
            ?? resources.contentTypes.values.sorted { $0.id < $1.id }.first {
                $0["code"]?.type == "Text" && !$0.fields.contains { $0.type == "RichText" || $0.id == "slug" }
            }.map { SpaceImporter.CodeType(id: $0.id) }
    }

    /// Puts an entry in place of each code block that stands where the field allows one.
    private mutating func embeddingCode(in blocks: [RichTextNode], field: ContentType.Field?, file: SourceFile)
        -> [RichTextNode]
    {
        guard let type = codeType, field.map(RichTextRules.init)?.allowsEmbed(of: type.id) != false else {
            return blocks
        }
        return blocks.map { block in
            var block = block
            if block.nodeType.contains("list") {
                block.content = embeddingCode(in: block.content, field: field, file: file)
            }
            guard Structure.isParagraph(block), block.content.every(Structure.isCode),
                case let code = block.plainText, code.hasNewline
            else { return block }

            let language = block.data[Annotation.language]?.string
            let model = resources.contentTypes[type.id]
            let id = Self.id(named: "code", for: "\(file.id) \(language ?? "") \(code)")
            var fields: JSONObject = [
                type.codeField: JSONValue(code.hasSuffix("\n") ? String(code.dropLast()) : code)
            ]
            let choices =
                model?[type.languageField]?.validations("in").flatMap { $0.array ?? [] }.compactMap(\.string)
                ?? []
            if let language, model == nil || model?[type.languageField] != nil {
                fields[type.languageField] =
                    (choices.isEmpty ? language : choices.first { $0.lowercased() == language.lowercased() })
                    .map { JSONValue($0) }
            }
            if let language, fields[type.languageField] == nil {
                warn(
                    "the content type \(type.id) has no place for the language \"\(language)\"",
                    at: file.place(line: block.data[Annotation.line]?.int))
            }
            if let name = model?.displayField, name != type.languageField, fields[name] == nil {
                fields[name] = JSONValue(
                    "\((file.title ?? file.stem).prefix(100)): \(code.trimmed.lines[0].prefix(60))")
            }
            if entries[id] == nil, resources.record(for: ResourceLink(.entry, id: id)) == nil {
                entries[id] = Entry(
                    id: id, contentType: type.id, original: nil,
                    fields: JSONObject(fields.map { ($0.key, [defaultLocale: $0.value]) }), tags: [],
                    files: [file])
                order.append(id)
            }
            return .embed(ResourceLink(.entry, id: id))
        }
    }
}
