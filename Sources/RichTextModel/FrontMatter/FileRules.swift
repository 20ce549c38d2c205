/// Decides whether a Markdown or HTML file is published, as the site generator that it was written for would.
///
/// The defaults are for a file in no known project. They obey each key that has only one meaning.
package struct FileRules: Sendable {
    /// Front matter that the file gets from its project, unless it has the key itself.
    package var inherited: [FrontMatter.Member] = []
    /// Whether the project's settings call the file a draft.
    package var isListedAsDraft: Bool = false
    /// Whether a future `date` holds a page back. In other folders it may be the date of an event.
    package var schedulesByDate: Bool = false
    /// Whether the project asks for pages whose time hasn't come.
    package var publishesFuture: Bool = false
    package var publishesExpired: Bool = false
    /// The minutes by which a date without a zone may be ahead of UTC.
    package var zoneOffsets: ClosedRange<Int> = 0...0
    /// Whether the project lets another file out, given its path below the folder of inputs.
    package var mayCopy: @Sendable (String) -> Bool = { _ in true }

    /// The keys that say whether a file is published, in lower case.
    package static let statusKeys: Set<String> = [
        "draft", "published", "publish", "headless", "build", "_build", "cascade",
    ]

    private static let startKeys: [String] = ["publishdate", "pubdate"]
    private static let endKeys: [String] = ["expirydate", "unpublishdate"]
    /// The keys that hold nothing but a date, in lower case.
    package static let dateKeys: [String] = ["date"] + startKeys + endKeys

    package init() {}

    func publishes(_ frontMatter: FrontMatter?, at path: String) -> Bool {
        let members = inherited + (frontMatter?.members ?? [])
        // Hugo reads keys in any case.
        let values = Dictionary(members.map { ($0.key.lowercased(), $0.value) }) { _, own in own }
        let post = PostPath(path)
        guard !isListedAsDraft, !post.isDraft, !Self.isSwitchedOff(values) else { return false }
        return isDue(values, post) && !isExpired(values)
    }

    private static func isSwitchedOff(_ values: [String: FrontValue]) -> Bool {
        let isOn = ["draft", "headless"].contains { values[$0]?.bool == true }
        let isOff = ["published", "publish", "permalink"].contains { values[$0]?.bool == false }
        let render = (values["build"] ?? values["_build"])?.member(inAnyCase: "render")
        let isNotRendered = render?.bool == false || ["never", "link"].contains(render?.text?.lowercased())
        return isOn || isOff || isNotRendered
    }

    /// A date that is unclear holds the page back for as long as it may be in the future.
    private func isDue(_ values: [String: FrontValue], _ post: PostPath) -> Bool {
        guard !publishesFuture else { return true }
        let planned = Self.startKeys.compactMap { values[$0] }.filter { $0.bool == nil }.compactMap(\.text)
        var dates = planned + [values["published"]?.text]
        if schedulesByDate || post.isAmongPosts { dates += [values["date"]?.text, post.date] }
        let isUndecided = planned.contains { !$0.isEmpty && Timestamp.candidates(for: $0).isEmpty }
        return !isUndecided
            && Self.candidates(in: dates).allSatisfy { $0.hasCome(atOffset: zoneOffsets.lowerBound) }
    }

    private func isExpired(_ values: [String: FrontValue]) -> Bool {
        guard !publishesExpired else { return false }
        let ends = Self.candidates(in: Self.endKeys.map { values[$0]?.text })
        return ends.contains { $0.hasCome(atOffset: zoneOffsets.upperBound) }
    }

    /// What the first of the texts that is a date may mean.
    private static func candidates(in dates: [String?]) -> [Timestamp] {
        dates.lazy.compactMap { $0.map(Timestamp.candidates) }.first { !$0.isEmpty } ?? []
    }
}
