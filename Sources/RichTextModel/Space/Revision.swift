/// Tells which of two copies of an entry or an asset is the later one, whatever order they come in.
struct Revision {
    /// The Management API counts every change.
    private let version: Int?
    /// The Delivery API counts each publishing.
    private let revision: Int?
    private let changedAt: Timestamp?
    private let publishedAt: Timestamp?
    private let isDeletion: Bool

    init(_ system: JSONObject) {
        func date(_ key: String) -> Timestamp? { system[key]?.string.flatMap(Timestamp.init(_:)) }
        version = system["version"]?.int
        revision = system["revision"]?.int
        changedAt = date("deletedAt") ?? date("updatedAt") ?? date(Resource.sourceDateKey)
        publishedAt = date("publishedAt")
        isDeletion = system["type"]?.string?.hasPrefix("Deleted") ?? false
    }

    /// False where nothing tells, so that the order of the input decides.
    func isOlder(than other: Revision) -> Bool {
        if let mine = version, let theirs = other.version, mine != theirs { return mine < theirs }
        let byRevision = Self.compare(revision, other.revision)
        // A deletion may repeat the revision that it deletes, or start from 1.
        let isAboutDeletion = isDeletion || other.isDeletion
        if let byRevision, !isAboutDeletion { return byRevision }
        if let byDate = Self.compare(instant(beside: other), other.instant(beside: self)) { return byDate }
        if let byRevision { return byRevision }
        // Of one publishing, the Delivery API's copy has the text that readers get, and an export's may not.
        return version != nil && other.version == nil && other.revision != nil && publishedAt != nil
    }

    /// The Delivery API's date is that of publishing, so beside it an export's copy counts from then too.
    private func instant(beside other: Revision) -> Int? {
        let isMixed = version != nil && other.version == nil
        let date = isMixed ? publishedAt ?? changedAt : changedAt
        return date.map { $0.secondsSince1970 * 1_000 + $0.milliseconds }
    }

    /// Whether the first is less. It is nil where they are equal, or one is unknown.
    private static func compare(_ mine: Int?, _ theirs: Int?) -> Bool? {
        guard let mine, let theirs, mine != theirs else { return nil }
        return mine < theirs
    }
}
