import RichTextModel

/// Finds the locales into which a page's components are translated.
///
/// Pages share components, so each component is looked at once, and its locales are handed up to all that show it.
struct PageLocales {
    private let resources: ResourceSet
    private let context: PageContext
    /// By an entry's id, the locales that it or any of its components has a value in.
    private var locales: [String: Set<String>] = [:]

    init(in resources: ResourceSet, context: PageContext) {
        self.resources = resources
        self.context = context
    }

    /// The locales other than the default one, in the space's order.
    mutating func translations(of page: Resource) -> [String] {
        guard resources.locales.all.count > 1 else { return [] }
        if locales[page.id] == nil { handUp(to: discover(from: page)) }
        let found = locales[page.id] ?? []
        return resources.locales.all.filter { found.contains($0) && $0 != resources.locales.defaultLocale }
    }

    /// Notes the own locales of the entries that are new, and gives the ids of those that show each component.
    private mutating func discover(from page: Resource) -> [String: [String]] {
        var hosts: [String: [String]] = [:]
        var pending = [page]
        locales[page.id] = ownLocales(of: page)
        while let host = pending.popLast() {
            let targets = context.links(from: host, through: [.parts, .body]).compactMap(context.resource)
            for component in targets where context.isComponent(component) {
                hosts[component.id, default: []].append(host.id)
                guard locales[component.id] == nil else { continue }
                locales[component.id] = ownLocales(of: component)
                pending.append(component)
            }
        }
        return hosts
    }

    private mutating func handUp(to hosts: [String: [String]]) {
        var changed = Array(hosts.keys)
        while let component = changed.popLast() {
            let gained = locales[component] ?? []
            for host in hosts[component] ?? [] where !gained.isSubset(of: locales[host] ?? []) {
                locales[host, default: []].formUnion(gained)
                changed.append(host)
            }
        }
    }

    private func ownLocales(of entry: Resource) -> Set<String> {
        let record = resources.record(for: ResourceLink(.entry, id: entry.id))
        return Set(record?.valuesByLocale.compactMap(\.locale) ?? [])
    }
}
