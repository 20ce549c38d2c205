/// Counts the items of paged responses, to warn where some were not read.
struct Paging {
    /// The items read so far for each `total`, which tells the pages of one query from those of another.
    private var itemsRead: [Int: Int] = [:]
    private var syncContinues: Bool = false
    /// Whether a page of a cursor had a next one, and whether one was the last.
    private var cursor: (continues: Bool, ends: Bool) = (false, false)

    mutating func add(_ page: JSONObject, items: Int) {
        if let total = page["total"]?.int { add(items: items, of: total) }
        if let pages = page["pages"]?.plainObject {
            if pages["next"]?.string == nil { cursor.ends = true } else { cursor.continues = true }
        }
        if page["nextPageUrl"]?.string != nil { syncContinues = true }
        if page["nextSyncUrl"]?.string != nil { syncContinues = false }
    }

    mutating func add(items: Int, of total: Int) { itemsRead[total, default: 0] += items }

    var warnings: [String] {
        itemsRead.filter { $0.value < $0.key }.sorted(by: <).map { total, read in
            "more pages exist: the query has \(total) items, and the input holds \(read)"
        } + (syncContinues ? ["more pages exist: the sync goes on at its nextPageUrl"] : [])
            + (cursor.continues && !cursor.ends
                ? ["more pages exist: the query goes on at its pages.next"] : [])
    }
}
