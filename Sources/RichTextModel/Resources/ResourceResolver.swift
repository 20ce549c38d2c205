/// Looks up the targets of links while a document is rendered.
///
/// A lookup is synchronous. Fetch `document.links` beforehand, and answer from memory.
public protocol ResourceResolver: Sendable {
    /// The target of `link` with its fields in `locale`, or nil if it isn't there.
    func resource(for link: ResourceLink, locale: String?) -> Resource?

    /// The likely reason why the target of `link` isn't there, for the warning about it.
    func reasonForMissing(_ link: ResourceLink) -> String
}

extension ResourceResolver {
    /// Says only that the resolver didn't have it.
    public func reasonForMissing(_ link: ResourceLink) -> String { "it is not among the resources given" }

    /// The target that came inside the link, else the resolver's.
    package func resolve(_ link: ResourceLink, locale: String?) -> Resource? {
        guard let resolved = link.resolved else { return resource(for: link, locale: locale) }
        let set = self as? ResourceSet ?? ResourceSet()
        guard resolved.system["sourceIds"] != nil else {
            return set.localized(resolved.described(by: self), in: locale)
        }
        return set.target(ofForeign: link, copy: resolved, locale: locale)
    }
}
