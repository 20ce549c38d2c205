import RichTextModel

// Looking up targets, and bounding what embeds bring in.
extension RenderContext {
    /// The target of a link in the current locale. A missing one is reported as a diagnostic.
    public mutating func resource(for link: ResourceLink) -> Resource? {
        guard let resource = resources.resolve(link, locale: environment.locale) else {
            let isBroken = (resources as? ResourceSet)?.isBroken(link) ?? false
            warn(
                .unresolvedLink, "\(link) is unresolved: \(resources.reasonForMissing(link))",
                rule: isBroken ? .brokenLink : .linkNotIncluded)
            return nil
        }
        if usedResources.insert(link).inserted { preferences.resources.append(resource) }
        return resource
    }

    /// Runs `body` to render what an embedded resource holds, with the resource in `environment.embeds`.
    ///
    /// Returns false, with a diagnostic and without running `body`, at a cycle or a limit.
    @discardableResult
    public mutating func embedding(_ resource: Resource, _ body: (inout Self) -> Void) -> Bool {
        guard mayEmbed(resource), charge(resource.fields.reduce(0) { $0 + $1.value.byteCount }) else {
            return false
        }
        let firstDiagnostic = diagnostics.count
        environment.embeds.append(resource)
        body(&self)
        environment.embeds.removeLast()
        clearPaths(from: firstDiagnostic)
        return true
    }

    private mutating func mayEmbed(_ resource: Resource) -> Bool {
        func isSame(_ other: Resource?) -> Bool {
            other?.id == resource.id && other?.kind == resource.kind && !resource.id.isEmpty
        }
        if isSame(part.owner) || environment.embeds.contains(where: isSame) {
            warn(.embedCycle, "entry \(resource.id) is embedded in itself, and shown there by its title")
            return false
        }
        guard environment.embeds.count >= limits.embedDepth else { return true }
        warn(
            limit: "embedDepth", limits.embedDepth,
            "embeds nest too deeply, and the innermost are shown by their titles")
        return false
    }

    /// Counts what an embed brings in, and returns whether the document can still afford it.
    mutating func charge(_ bytes: Int) -> Bool {
        // Each embed costs something by itself, and more for each card that it must be laid out inside.
        embeddedBytes += bytes + 256 * (1 + environment.embeds.count)
        guard embeddedBytes > limits.embeddedBytes else { return true }
        warn(
            limit: "embeddedBytes", limits.embeddedBytes,
            "embeds bring in too much, and the rest are shown by their ids")
        return false
    }
}
