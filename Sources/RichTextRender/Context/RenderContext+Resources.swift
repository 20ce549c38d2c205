import RichTextModel

// Looking up targets, and bounding what embeds bring in.
extension RenderContext {
    /// The target of a link in the current locale. A missing one is reported as a diagnostic.
    public mutating func resource(for link: ResourceLink) -> Resource? {
        let resource = unshownResource(for: link)
        if let resource, resource.isRefused, !providerContext.pages.roles.isHidden(resource) { admit(resource) }
        return resource
    }

    /// Stops the render where it would show edits of the resource that aren't published.
    mutating func admit(_ resource: Resource) {
        if resource.isRefused, let refusal = resources.admit(resource) { fail(with: refusal) }
    }

    /// The same as `resource(for:)`, for a caller that may show nothing of it and so calls `admit` itself.
    mutating func unshownResource(for link: ResourceLink) -> Resource? {
        guard var resource = resources.resolve(link, locale: environment.locale) else {
            reportMissing(link)
            return nil
        }
        if configuration.stripsSourceMaps { resource = resource.removingSourceMaps }
        preferences.lookups.append((link, resource))
        return resource
    }

    private mutating func reportMissing(_ link: ResourceLink) {
        let isBroken = (resources as? ResourceSet)?.isBroken(link) ?? false
        let owner = environment.embeds.last.map { "; the link is in entry \($0.id)" } ?? ""
        let message = "\(link) is unresolved: \(resources.reasonForMissing(link))\(owner)"
        var finding = Finding(isBroken ? .brokenLink : .linkNotIncluded, message)
        finding.target = link.bare
        report(finding)
    }

    /// Reports a target whose words are shown without a link.
    mutating func reportNoAddress(for resource: Resource) {
        guard resource.kind == .entry else {
            return warn(
                .assetWithoutAddress,
                "asset \(resource.id) has no address, so only its title is shown; it has no file, or its url was not queried"
            )
        }
        guard !unlinkedTypes.contains(resource.contentType) else { return }
        unlinkedTypes.append(resource.contentType)
        let target = resource.contentType.map { "an entry of the type \($0)" } ?? "an entry"
        let message = "a link to \(target) has no address, so only its words are shown"
        report(Finding(.entryWithoutAddress, message, severity: .note))
    }

    /// Takes over what providers have looked up and reported.
    mutating func readProviderLog() {
        for event in providerLog.takeAll() {
            switch event {
            case .found(let link, let resource): preferences.lookups.append((link, resource))
            case .missed(let link): reportMissing(link)
            case .shown(let field): preferences.shownFields.append(field)
            case .warning(let rule, let message): warn(rule, message)
            case .failure(let error): fail(with: error)
            }
        }
    }

    /// Runs `body` to render what an embedded resource holds, with the resource in `environment.embeds`.
    ///
    /// Returns false, with a diagnostic and without running `body`, at a cycle or a limit.
    @discardableResult
    mutating func embedding(_ resource: Resource, _ body: (inout Self) throws -> Void) -> Bool {
        guard mayEmbed(resource), charge(resource.plainSize) else { return false }
        if resource.kind == .entry { preferences.embeddedEntries.append(resource) }
        let firstFinding = findings.count
        environment.embeds.append(resource)
        attempt(body)
        readProviderLog()
        environment.embeds.removeLast()
        clearPaths(from: firstFinding)
        return true
    }

    /// Whether the resource is the page's own entry, or is being embedded already.
    func isEnclosed(by resource: Resource) -> Bool {
        func isSame(_ other: Resource?) -> Bool { other?.id == resource.id && other?.kind == resource.kind }
        return !resource.id.isEmpty && (isSame(environment.entry) || environment.embeds.contains(where: isSame))
    }

    private mutating func mayEmbed(_ resource: Resource) -> Bool {
        if isEnclosed(by: resource) {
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
