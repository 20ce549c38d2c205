import RichTextModel
import RichTextSystem

/// Finds how far a project's time zone is ahead of UTC now, which decides when a date without a zone has come.
enum ProjectClock {
    /// All the offsets that there are. With them no page comes too early or stays too long.
    private static let anyZone: ClosedRange<Int> = -12 * 60...14 * 60

    /// In minutes. A project may name a zone for each language, and nil stands for the machine's own.
    static func offsets(of zones: [String?]) -> ClosedRange<Int> {
        let offsets = zones.compactMap(offset)
        guard offsets.count == zones.count else { return anyZone }
        return (offsets.min() ?? 0)...(offsets.max() ?? 0)
    }

    /// The C library changes its zone only for a whole process, which may be a user's server. So `date` is asked.
    private static func offset(of zone: String?) -> Int? {
        // `date` would take a zone that it doesn't know for UTC.
        if let zone, FileStatus(path: "/usr/share/zoneinfo/" + zone) == nil { return nil }
        let command = ["env"] + (zone.map { ["TZ=" + $0] } ?? []) + ["date", "+%FT%T%z"]
        guard let answer = try? Subprocess.output(of: command, limit: 100) else { return nil }
        return Timestamp(answer.bytes.string.trimmed)?.offset
    }
}
