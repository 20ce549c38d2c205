import RichTextModel

/// A space as it was pulled. Its file has the keys of an export, and `pull`, which says how to go on from it.
public struct PulledSpace: Sendable {
    /// The entries or the assets, by id.
    private typealias Records = [String: JSONValue]

    /// How many entries, assets and deletions the pull fetched.
    public internal(set) var fetchedCount: Int = 0
    /// Whether only changes were fetched.
    public internal(set) var isUpdate: Bool = false
    /// The number of entries.
    public var entryCount: Int { entries.count }
    /// The number of assets.
    public var assetCount: Int { assets.count }

    /// The format's version, the API, the host, the space and the environment.
    private let origin: JSONObject
    var syncToken: String?
    var model: JSONObject = JSONObject()
    private var entries: Records = [:]
    private var assets: Records = [:]

    init(origin: JSONObject) { self.origin = origin }

    /// Reads what `write(to:)` wrote. Any other JSON gives a space from which a pull starts afresh.
    public init(json: some Sequence<UInt8>) throws(ReadingError) { try self.init(buffer: ByteBuffer(json)) }

    package init(buffer: ByteBuffer) throws(ReadingError) {
        let file = try JSONValue(buffer, limits: Limits(), storesDocuments: true)
        var origin = file["pull"]?.object ?? [:]
        syncToken = file["entries"]?.array == nil ? nil : origin["syncToken"]?.string
        origin["syncToken"] = nil
        self.origin = origin
        for key in ["locales", "contentTypes"] { model[key] = file[key] }
        for key in ["entries", "assets"] { apply(file[key]?.array ?? []) }
    }

    /// A sync doesn't send entries again when a field or a locale is removed or withheld, so that needs a new start.
    func canContinue(as other: PulledSpace) -> Bool {
        func shape(_ space: PulledSpace) -> Set<JSONValue> {
            let types = (space.model["contentTypes"]?.array ?? []).flatMap { type in
                (type["fields"]?.array ?? []).map {
                    [type["sys"]?["id"] ?? .null, $0["id"] ?? .null, $0["omitted"] ?? false] as JSONValue
                }
            }
            return Set(types + (space.model["locales"]?.array ?? []).compactMap { $0["code"] })
        }
        return JSONValue(origin) == JSONValue(other.origin) && shape(self) == shape(other)
    }

    mutating func apply(_ items: [JSONValue]) {
        fetchedCount += items.count
        for item in items {
            guard let id = item["sys"]?["id"]?.string else { continue }
            switch item["sys"]?["type"]?.string {
            case "Entry": entries[id] = item
            case "Asset": assets[id] = item
            case "DeletedEntry": entries[id] = nil
            case "DeletedAsset": assets[id] = nil
            default: break
            }
        }
    }

    /// The files of all assets in all locales, each once.
    var files: [(address: String, size: Int?)] {
        var sizes: [String: Int?] = [:]
        for (_, file) in assets.values.flatMap({ $0["fields"]?["file"]?.object ?? [:] }) {
            if let address = file["url"]?.string {
                sizes.updateValue(file["details"]?["size"]?.int, forKey: address)
            }
        }
        return sizes.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }

    package var embargoedFileCount: Int { files.count { ContentfulHosts.needsSigning($0.address) } }

    /// Whether it was read from a file of the Management API, which holds drafts and fields that no pull can fetch.
    package var isExport: Bool {
        origin.isEmpty && [entries, assets].contains { $0.values.contains { $0["sys"]?["version"] != nil } }
    }

    /// Hands over the file in pieces. Each record has a line, in the order of creation, so that it suits version control.
    public func write(to receive: (String) throws -> Void) rethrows {
        func sorted(_ records: Records) -> [JSONValue] {
            records.map { (date: $0.value["sys"]?["createdAt"]?.string ?? "", id: $0.key, value: $0.value) }
                .sorted { ($0.date, $0.id) < ($1.date, $1.id) }.map(\.value)
        }
        var pull = origin
        pull["syncToken"] = syncToken.map { JSONValue($0) }
        try receive("{\"pull\":" + JSONValue(pull).json)
        for (key, items) in model.map({ ($0.key, $0.value.array ?? []) }) + [
            ("entries", sorted(entries)), ("assets", sorted(assets)),
        ] {
            try receive(",\n\"\(key)\":[")
            for (index, item) in items.enumerated() { try receive((index == 0 ? "\n" : ",\n") + item.json) }
            try receive("]")
        }
        try receive("}\n")
    }
}
