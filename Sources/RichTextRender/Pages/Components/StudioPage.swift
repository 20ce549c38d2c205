import RichTextModel

/// Reads a page of Contentful Studio, which keeps a tree of components and their values in fields of JSON.
struct StudioPage {
    /// A node of the tree, with the instance of the pattern that it is a part of.
    private struct Node {
        let json: JSONValue
        /// The instances around it, innermost last, each with its pattern.
        var instances: [(node: JSONValue, pattern: Resource)] = []
    }

    /// What a variable of a node holds.
    private enum Value {
        case json(JSONValue)
        case asset(ResourceLink)
        case entry(ResourceLink)
    }

    static let treeField: String = "componentTree"

    private let page: Resource
    private let context: PageContext
    private var patterns: [String: Resource] = [:]

    init(_ page: Resource, in context: PageContext) {
        self.page = page
        self.context = context
        var waiting = page.links(in: "usedComponents")
        while let link = waiting.popLast() {
            guard patterns[link.id] == nil, let pattern = context.shownResource(for: link) else { continue }
            patterns[link.id] = pattern
            waiting += pattern.links(in: "usedComponents")
        }
    }

    static func isPattern(_ entry: Resource) -> Bool {
        entry["componentSettings"] != nil && entry[treeField] != nil
    }

    /// The entries and assets that a page's values are bound to, if `value` is its field for those.
    static func links(inDataSource value: JSONValue) -> [ResourceLink] {
        guard let members = value.plainObject, value["sys"] == nil else { return [] }
        return members.compactMap { $0.value["sys"]?["linkType"] == nil ? nil : ResourceLink(field: $0.value) }
    }

    /// A section for each component at the top of the tree.
    var sections: [Component] {
        // Patterns can use each other so often that a small page would never end.
        var budget = 20_000
        let top = page[Self.treeField]?["children"]?.array ?? []
        return top.map { component(of: parts(of: Node(json: $0), budget: &budget)) }.filter { !$0.isEmpty }
    }

    // MARK: From nodes to parts

    private func parts(of node: Node, budget: inout Int) -> [Component.Content] {
        budget -= 1
        guard budget > 0, design("cfVisibility", of: node)?.bool != false else { return [] }
        let kind = node.json["definitionId"]?.string ?? ""
        if let pattern = patterns[kind] {
            guard !node.instances.contains(where: { $0.pattern.id == kind }) else { return [] }
            let instances = node.instances + [(node.json, pattern)]
            return (pattern[Self.treeField]?["children"]?.array ?? []).flatMap {
                parts(of: Node(json: $0, instances: instances), budget: &budget)
            }
        }
        let children = (node.json["children"]?.array ?? []).map {
            parts(of: Node(json: $0, instances: node.instances), budget: &budget)
        }
        .filter { !$0.isEmpty }
        let isRow =
            kind == "contentful-columns" || kind == "contentful-carousel"
            || design("cfFlexDirection", of: node) == "row"
        let areButtons = children.joined().allSatisfy { if case .button = $0 { true } else { false } }
        let inner =
            isRow && children.count > 1 && !areButtons
            ? [.columns(children.map(component))] : children.flatMap(\.self)
        return ownParts(of: node, kind: kind) + inner
    }

    private func ownParts(of node: Node, kind: String) -> [Component.Content] {
        func text(_ name: String) -> String? {
            guard case .json(let json)? = value(name, of: node) else { return nil }
            return json.text.flatMap { $0.trimmed.isEmpty ? nil : $0 }
        }
        switch kind {
        case "contentful-heading":
            let level = (text("type") ?? design("type", of: node)?.string)?.last?.wholeNumberValue ?? 1
            // The first level is the page's title.
            return text("text").map { [.blocks([.heading(level: min(max(level, 2), 6), [.text($0)])])] } ?? []
        case "contentful-text":
            guard let words = text("value") else { return [] }
            return [
                destination("url", of: node).map { .blocks([.paragraph([$0.link(words)])]) }
                    ?? .text(words, .plain)
            ]
        case "contentful-button":
            return text("label").map { label in
                [destination("url", of: node).map { .button(label, $0) } ?? .text(label, .plain)]
            } ?? []
        case "contentful-image":
            return content(of: value("cfImageAsset", of: node)).map { [described($0, as: text("alt"))] } ?? []
        case "contentful-richText": return content(of: value("value", of: node)).map { [$0] } ?? []
        case "contentful-divider": return [.blocks([.rule])]
        default: return kind.hasPrefix("contentful-") ? [] : customParts(of: node)
        }
    }

    /// Only the site's code knows a custom component, so its variables are taken as the fields of an entry.
    private func customParts(of node: Node) -> [Component.Content] {
        var fields = JSONObject()
        for (name, _) in node.json["variables"]?.plainObject ?? [:] where !name.hasPrefix("cf") {
            switch value(name, of: node) {
            case .json(let json): fields[name] = json
            case .asset(let link), .entry(let link): fields[name] = link.jsonValue
            case nil: break
            }
        }
        let component = ComponentReader(Resource(.entry, id: "", fields: fields), in: context).component()
        return component.isEmpty ? [] : [.sections([component])]
    }

    private func content(of value: Value?) -> Component.Content? {
        switch value {
        case .asset(let link): .assets([link], isIcon: false)
        case .json(let json) where json.isDocument: .richText(json)
        case .json(let json):
            json.string.flatMap {
                $0.isEmpty
                    ? nil
                    : $0.isLinkAddress
                        ? .assets([ResourceLink(.picture(url: $0))], isIcon: false) : .text($0, .plain)
            }
        default: nil
        }
    }

    private func described(_ picture: Component.Content, as alternative: String?) -> Component.Content {
        guard let alternative else { return picture }
        return .sections([
            Component(
                alternative: alternative, parts: [Component.Part(field: Self.treeField, content: picture)])
        ])
    }

    private func component(of contents: [Component.Content]) -> Component {
        if contents.count == 1, case .sections(let sections) = contents[0], sections.count == 1 {
            return sections[0]
        }
        return Component(parts: contents.map { Component.Part(field: Self.treeField, content: $0) })
    }

    // MARK: Values

    /// A variable of the node. Inside a pattern, that may be a hole which the instance fills.
    private func variable(_ name: String, of node: Node) -> JSONValue? {
        var variable = node.json["variables"]?[name]
        for (instance, pattern) in node.instances.reversed() {
            guard variable?["type"] == "ComponentValue", let key = variable?["key"]?.string else { break }
            let settings = pattern["componentSettings"]
            let definition = settings?["variableDefinitions"]?[key]
            // The default of a text is a placeholder, such as "Heading", which no visitor sees.
            let fallback = definition?["group"] == "style" ? definition?["defaultValue"] : nil
            variable =
                prebound(key, of: instance, by: settings?["prebindingDefinitions"]?.array?.first) ?? instance[
                    "variables"]?[key] ?? fallback
        }
        return variable
    }

    /// An instance can be bound to a whole entry, whose fields the pattern maps to its holes.
    private func prebound(_ key: String, of instance: JSONValue, by definition: JSONValue?) -> JSONValue? {
        let mayOverride = definition?["allowedVariableOverrides"]?.array?.contains(JSONValue(key)) ?? false
        guard !(mayOverride && instance["variables"]?[key] != nil),
            let mapping = definition?["variableMappings"]?[key],
            let start = instance["parameters"]?[mapping["parameterId"]?.string ?? ""]?["path"]?.string,
            case .entry(let link)? = value(atPath: start), let type = context.resource(for: link)?.contentType,
            let rest = mapping["pathsByContentType"]?[type]?["path"]?.string
        else { return nil }
        return ["type": "BoundValue", "path": JSONValue(start + rest)]
    }

    private func value(_ name: String, of node: Node) -> Value? {
        let variable = variable(name, of: node)
        switch variable?["type"]?.string {
        case "UnboundValue":
            let key = variable?["key"]?.string ?? ""
            let owners = [page] + node.instances.map(\.pattern)
            return owners.lazy.compactMap { $0["unboundValues"]?[key]?["value"] }.first.map(Value.json)
        case "BoundValue": return variable?["path"]?.string.flatMap(value(atPath:))
        case "HyperlinkValue": return variable?["linkTargetKey"]?.string.flatMap(value(atPath:))
        default: return nil
        }
    }

    /// Follows a path such as `/KEY/fields/image/~locale/fields/file/~locale`.
    private func value(atPath path: String) -> Value? {
        let parts = path.pathParts.filter { $0 != "fields" && $0 != "~locale" }
        let sources = ([page] + patterns.values).lazy.compactMap { $0["dataSource"]?[parts.first ?? ""] }
        guard var json = sources.first else { return nil }
        for field in parts.dropFirst() {
            guard let link = ResourceLink(field: json) else { return nil }
            if link.kind == .asset, field == "file" { return .asset(link) }
            guard let next = context.shownResource(for: link)?[field] else { return nil }
            json = next
        }
        return ResourceLink(field: json).map { $0.kind == .asset ? .asset($0) : .entry($0) } ?? .json(json)
    }

    private func destination(_ name: String, of node: Node) -> Component.Destination? {
        switch value(name, of: node) {
        case .entry(let link), .asset(let link): .target(link)
        case .json(let json): json.string.flatMap { $0.isEmpty ? nil : .address($0) }
        case nil: nil
        }
    }

    /// A style on the widest screen, which the first breakpoint is for.
    private func design(_ name: String, of node: Node) -> JSONValue? {
        let breakpoint = page[Self.treeField]?["breakpoints"]?.array?.first?["id"]?.string ?? "desktop"
        return variable(name, of: node)?["valuesByBreakpoint"]?[breakpoint]
    }
}

extension TypeSurvey {
    var isOfStudio: Bool { fields.contains { $0.id == StudioPage.treeField } }
}

extension Component.Content {
    fileprivate static func blocks(_ blocks: [RichTextNode]) -> Self {
        .richText(JSONValue(RichTextDocument(blocks)))
    }
}
