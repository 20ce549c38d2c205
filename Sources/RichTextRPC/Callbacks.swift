import RichTextModel
import RichTextPublishing
import RichTextRender

/// The nodes and the content types that a client renders itself, and the holes that one request leaves for them.
///
/// A token stands in the output for each hole. It serves one page at a time, on one thread.
final class Callbacks: SlotFiller {
    enum Kind: String { case nodes, entries, inlines }

    let names: CallbackNames
    let encoder: MarkupEncoder
    let questions: Questions
    let table: Monitor<HoleTable> = Monitor(HoleTable())
    private let rendering: RenderingConfiguration

    init(_ json: JSONValue, for job: Job, encoder: MarkupEncoder) throws {
        names = try CallbackNames(json)
        self.encoder = encoder
        questions = Questions(answers: names.answers)
        rendering = job.rendering

        let hasMarkup =
            [.html, .hast, .text].contains(job.format) || (job.format == .markdown && !job.isLossless)
        if names.makeHoles, !hasMarkup || job.chunkLength != nil {
            throw SettingError(
                "callbacks", "go with html, hast, markdown and text, and not with chunks or lossless")
        }
        if let part = names.nodes.first(where: \.slot.isPart), !encoder.isHTML {
            throw SettingError("callbacks.nodes:", "\(part.name) goes with html and hast")
        }
    }

    /// The JSON of the holes of the page that was just written, each after those that it holds.
    func takeHoles() -> ByteBuffer { table.withLock { exchange(&$0, with: HoleTable()).json } }

    func objects(in context: ProviderContext, keepsRichText: Bool) -> EntryObjects {
        let limit = rendering.limits.embeddedBytes
        return EntryObjects(
            context: context, policy: AddressPolicy(schemes: rendering.allowedSchemes), include: names.include,
            keepsRichText: keepsRichText
        ) { [table] bytes in
            let total = table.withLock { table in
                table.entryBytes += bytes
                return table.entryBytes
            }
            guard total > limit else { return true }
            let cause = "the entries for callbacks are too large, and further links stay links"
            context.warn(.limitReached, "\(cause) (the limit embeddedBytes is \(limit))")
            return false
        }
    }

    func install<Target>(in renderer: inout RichTextRenderer<Target>) {
        if names.makeHoles {
            renderer.modify(as: HTMLTarget.self, fillHTMLSlots)
            renderer.modify(as: MarkdownTarget.self, fillSlots)
            renderer.modify(as: PlainTextTarget.self, fillSlots)
        }
        installQuestions(in: &renderer)
    }

    private func fillHTMLSlots(of renderer: inout RichTextRenderer<HTMLTarget>) {
        let byTemplates = renderer.configuration.filledSlots
        let isOrdinary = encoder.isCompact && encoder.format == .html && !byTemplates.contains(.paragraph)
        guard isOrdinary, names.nodes.contains(where: { $0.slot == .paragraph }) else {
            return fillSlots(of: &renderer)
        }
        fillSlots(of: &renderer, for: names.nodes.filter { $0.slot != .paragraph })

        let keepsWords = byTemplates.isEmpty && !renderer.configuration.keepsSpaces
        let shortcut = ParagraphHoles(callbacks: self, omitsWords: keepsWords && !names.wantsText)
        let maker = HoleMaker<HTMLTarget>(self, kind: .nodes, name: Slot.paragraph.rawValue)
        renderer.fill(.paragraph) { node, context, next in
            if !shortcut.write(node, in: &context, next: next) { maker.write(node, in: &context, next: next) }
        }
    }

    private func fillSlots<Target: HoleTarget>(of renderer: inout RichTextRenderer<Target>) {
        fillSlots(of: &renderer, for: names.nodes)
    }

    /// The more particular callback is filled in later, and so wins.
    private func fillSlots<Target: HoleTarget>(
        of renderer: inout RichTextRenderer<Target>, for nodes: [NodeName]
    ) {
        fillEntries(of: &renderer, isForWildcard: true)
        for name in nodes.generalFirst {
            let maker = HoleMaker<Target>(self, kind: .nodes, name: name.name)
            renderer.fill(name.slot, nodeType: name.nodeType) { maker.write($0, in: &$1, next: $2) }
        }
        fillEntries(of: &renderer, isForWildcard: false)
    }

    private func fillEntries<Target: HoleTarget>(
        of renderer: inout RichTextRenderer<Target>, isForWildcard: Bool
    ) {
        let kinds = [(Slot.entry, Kind.entries, names.entries), (.inlineEntry, .inlines, names.inlines)]
        for (slot, kind, types) in kinds where isForWildcard ? types.hasWildcard : !types.named.isEmpty {
            renderer.fill(slot) {
                types.ownName(for: $0) == nil ? isForWildcard : !isForWildcard
            } with: { node, context, next in
                guard let entry = node.resource, let name = types.name(for: entry) else { return }
                // A callback for all types doesn't undo the configuration's hiding of one.
                if isForWildcard, context.providerContext.pages.roles.isHidden(entry) {
                    return next(node, &context)
                }
                HoleMaker<Target>(self, kind: kind, name: name).write(node, in: &context, next: next)
            }
        }
    }
}
