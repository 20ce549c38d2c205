import RichTextLiquid
import RichTextModel
import RichTextRender

/// Finds the names in templates that can never have a value. Liquid would write nothing for them, in silence.
struct TemplateChecks {
    private let set: TemplateSet
    private let configuration: ProjectConfiguration
    private let resources: ResourceSet
    /// A partial can use what any other template has set.
    private let defined: Set<String>

    init(_ set: TemplateSet, configuration: ProjectConfiguration, resources: ResourceSet) {
        self.set = set
        self.configuration = configuration
        self.resources = resources
        defined = set.templates.reduce(into: []) { $0.formUnion($1.names.defined) }
    }

    var findings: [Finding] {
        var findings = set.findings
        for byType in [set.entries, set.inlines, set.pages] {
            for (type, variants) in byType.variants.sorted(by: { $0.key < $1.key }) {
                let isPage = variants.all.contains { page in set.pages[type].all.contains { $0 === page } }
                for template in variants.all {
                    findings += check(
                        template, variables: ["entry", "content"] + (isPage ? ["page"] : []), slot: nil)
                    if !(isPage && TemplateSet.ownPages.contains(type)) {
                        findings += checkFields(of: template, type: type)
                    }
                }
            }
        }
        for (name, variants) in set.nodes.sorted(by: { $0.key.name < $1.key.name }) {
            let slot = name.slot
            let variables = ["node", "content", "entry"] + (slot == .asset ? ["asset"] : [])
            findings += variants.all.flatMap { check($0, variables: variables, slot: slot) }
        }
        for partial in set.partials.values.sorted(by: { $0.file < $1.file }) {
            // A partial's own arguments may be optional, so only a near miss is a mistake there.
            findings += check(
                partial, variables: ["node", "content", "entry", "page", "asset"], slot: nil,
                onlyNearMisses: true)
        }
        return findings.uniqued()
    }

    private func check(_ template: Template, variables own: [String], slot: Slot?, onlyNearMisses: Bool = false)
        -> [Finding]
    {
        let variables = own + ["site", "next"] + configuration.variables.map(\.key)
        return template.names.variables.compactMap { reference in
            let root = reference.path[0]
            guard !defined.contains(root) else { return nil }
            guard variables.contains(root) else {
                let known = variables + template.names.defined
                let isMistake = !onlyNearMisses || known.nearest(to: root) != nil
                return isMistake ? unknown("variable", root, known: known, in: template, at: reference) : nil
            }
            for length in 1..<max(reference.path.count, 1) {
                let owner = reference.path[..<length].joined(separator: ".")
                guard let known = members(of: owner, slot: slot), case let name = reference.path[length],
                    !known.contains(name)
                else { continue }
                return unknown(
                    "value", "\(owner).\(name)", known: known.map { "\(owner).\($0)" }, in: template,
                    at: reference)
            }
            return nil
        }
    }

    /// Nil where they aren't known.
    private func members(of owner: String, slot: Slot?) -> [String]? {
        switch owner {
        case "node": slot.map { $0.properties + ["nodeType", "data"] }
        case "page": TemplatedPage.names
        case "asset": ResourceObject.assetNames + ["sys", "file"]
        case "site": SiteValues.names + (configuration.variables["site"]?.object?.map(\.key) ?? [])
        case "site.words": configuration.site.words.names
        case "site.entries": knowsAllTypes ? Array(resources.contentTypes.keys) : nil
        case "entry.sys": ResourceObject.systemNames
        default: nil
        }
    }

    private var knowsAllTypes: Bool { resources.isWholeSpace && !resources.contentTypes.isEmpty }

    private func checkFields(of template: Template, type id: String) -> [Finding] {
        let model =
            resources.contentTypes[id]
            ?? resources.contentTypes.values.first { $0.id.contentTypeKey == id.contentTypeKey }
        guard let model else {
            guard knowsAllTypes else { return [] }
            let error = TemplateError(unknown: "content type", id, known: Array(resources.contentTypes.keys))
            return [
                Finding(
                    .template, "the file is not used: \(error.message)", at: Finding.Place(file: template.file))
            ]
        }
        let paths = FieldPaths(resources: resources, entryNames: [], assetNames: ResourceObject.assetNames)
        return template.entryPaths.filter { $0.path[0] != "sys" }.compactMap { reference in
            paths.fault(in: reference.path[...], of: model).map { finding($0, in: template, at: reference) }
        }
    }

    private func unknown(
        _ noun: String, _ name: String, known: [String], in template: Template, at reference: Template.Reference
    ) -> Finding {
        finding(TemplateError(unknown: noun, name, known: known).message, in: template, at: reference)
    }

    /// `FILE:LINE` is the form that editors and terminals link.
    private func finding(_ message: String, in template: Template, at reference: Template.Reference) -> Finding
    {
        var place = Finding.Place(file: template.file, line: reference.line)
        place.isSourceCode = true
        return Finding(.template, message, at: place)
    }
}
