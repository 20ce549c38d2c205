import RichTextModel
import RichTextPublishing
import RichTextRender

/// The nodes and the content types that a client renders itself, and the holes that one request leaves for them.
///
/// A token stands in the output for each hole. It serves one page at a time, on one thread.
final class Callbacks: SlotFiller {
    /// Cuts rendered markup at its tokens. `parent` is the HTML element that the markup could stand in.
    typealias Splitter =
        @Sendable (_ markup: String, _ parent: String, _ tokens: HoleTokens) throws -> JSONValue

    let tokens: HoleTokens = HoleTokens()
    let split: Splitter
    let table: Monitor<HoleTable> = Monitor(HoleTable())
    /// How many levels of an entry's links are followed.
    let include: Int
    private let nodes: [Slot]
    /// The content types as the client spells them, by what they have in common with their names in GraphQL.
    private let entries: [String: String]
    private let inlines: [String: String]

    /// `isForHTML` allows the parts of lists and tables, which have no markup of their own in other formats.
    init(_ json: JSONValue, isForHTML: Bool, split: @escaping Splitter) throws(RPCError) {
        let keys = ["entries", "inlines", "nodes", "include"]
        guard let members = json.plainObject, members.allSatisfy({ keys.contains($0.key) }) else {
            throw RPCError(.wrongParameters, "callbacks is an object with the keys \(keys.listed())")
        }
        let givenInclude = members["include"].flatMap { $0.isNull ? nil : $0 }
        guard let include = (givenInclude ?? 2).int, (0...10).contains(include) else {
            throw RPCError(.wrongParameters, "callbacks.include takes a number from 0 to 10")
        }
        self.include = include
        self.split = split
        entries = Dictionary(try Self.names("entries", in: members).map { ($0.contentTypeKey, $0) }) { $1 }
        inlines = Dictionary(try Self.names("inlines", in: members).map { ($0.contentTypeKey, $0) }) { $1 }
        nodes = try Self.names("nodes", in: members).uniqued().map { name throws(RPCError) in
            try Self.slot(named: name, isForHTML: isForHTML)
        }
    }

    private static func names(_ key: String, in members: JSONObject) throws(RPCError) -> [String] {
        guard let value = members[key], !value.isNull else { return [] }
        guard let names = value.array, names.allSatisfy({ $0.string != nil }) else {
            throw RPCError(.wrongParameters, "callbacks.\(key) takes an array of names")
        }
        return names.compactMap(\.string)
    }

    private static func slot(named name: String, isForHTML: Bool) throws(RPCError) -> Slot {
        guard let slot = Slot.nodes.first(where: { $0.rawValue == name }) else {
            let known = Slot.nodes.map(\.rawValue)
            let advice = known.nearest(to: name).map { "did you mean \($0)?" }
            let list = "there are \(known.listed(atMost: known.count))"
            throw RPCError(.wrongParameters, "callbacks.nodes: there is no node \"\(name)\"; \(advice ?? list)")
        }
        guard isForHTML || !slot.isPart else {
            throw RPCError(.wrongParameters, "callbacks.nodes: \(name) goes with html and hast")
        }
        return slot
    }

    /// The holes of the page that was just written, each after those that it holds.
    func takeHoles() -> [JSONValue] { table.withLock { exchange(&$0, with: HoleTable()).holes } }

    func install<Target>(in renderer: inout RichTextRenderer<Target>) {
        if renderer.modify(as: HTMLTarget.self, fillSlots) { return }
        if renderer.modify(as: MarkdownTarget.self, fillSlots) { return }
        renderer.modify(as: PlainTextTarget.self, fillSlots)
    }

    private func fillSlots<Target: HoleTarget>(of renderer: inout RichTextRenderer<Target>) {
        for slot in nodes {
            renderer.fill(slot) { node, context, next in
                HoleMaker(self, kind: "nodes", name: slot.rawValue).write(node, in: &context, next: next)
            }
        }
        for (slot, kind, types) in [(Slot.entry, "entries", entries), (.inlineEntry, "inlines", inlines)]
        where !types.isEmpty {
            let name: @Sendable (Resource) -> String? = { $0.contentType.flatMap { types[$0.contentTypeKey] } }
            renderer.fill(slot) {
                name($0) != nil
            } with: { node, context, next in
                let maker = HoleMaker<Target>(self, kind: kind, name: node.resource.flatMap(name) ?? "")
                maker.write(node, in: &context, next: next)
            }
        }
    }
}
