import RichTextModel

/// A document that has been recorded once, and can be laid out at any width.
///
///     let page = renderer.record(document).output
///     let lines = page.lines(width: 60)
public struct TerminalPage: Sendable {
    /// The start of the address that stands for a disclosure's title in the viewer.
    package static let disclosureScheme: String = "richtext-disclosure:"

    /// One top-level block. Blocks that are equal look the same.
    package struct Block: Sendable, Hashable {
        let list: DisplayList

        /// The level and the words, if the block is a heading.
        package var heading: (level: Int, text: String)? {
            guard let item = list.items.first, case .heading(let level) = item.kind else { return nil }
            return (level, list.text.bytes.withBytes { $0[item.text].string })
        }

        package var text: String { list.text.bytes.string }

        /// The disclosures that have something after their title for which `matches` holds, each with how it starts.
        package func disclosures(hiding matches: (String) -> Bool) -> [(key: String, isOpen: Bool)] {
            zip(list.items, list.items.dropFirst()).compactMap { item, title in
                guard case .disclosure(let key, let isOpen) = item.kind else { return nil }
                return matches(list.text.bytes.withBytes { $0[title.text.upperBound..<$0.count].string })
                    ? (key, isOpen) : nil
            }
        }

        /// The keys of the disclosures in the block.
        package var disclosures: [String] {
            list.items.compactMap { if case .disclosure(let key, _) = $0.kind { key } else { nil } }
        }
    }

    /// Blocks that are laid out together, because a float reaches from one into the next.
    package struct Run: Sendable {
        package var lines: [TerminalLine]
        /// The row where each of the blocks starts.
        package var starts: [Int]
        /// Whether a float was still open at the end of the page, so that a further block would join in.
        package var isOpenEnded: Bool
    }

    package let blocks: [Block]
    /// All the words, in any disclosure too.
    package var text: String { blocks.map(\.text).joined(separator: "\n") }
    let metrics: Metrics

    package var theme: Theme { metrics.theme }

    package var spacing: Theme.Spacing { metrics.spacing }

    /// The rows of the page at a width in columns. No renderer or provider runs again for it.
    public func lines(width: Int) -> [TerminalLine] {
        var lines: [TerminalLine] = []
        var index = 0
        while index < blocks.count {
            let run = layOut(from: index, width: width, toggled: nil)
            if !run.lines.isEmpty {
                lines +=
                    repeatElement(TerminalLine(), count: lines.isEmpty ? spacing.marginTop : spacing.block)
                    + run.lines
            }
            index += run.starts.count
        }
        return lines + repeatElement(TerminalLine(), count: lines.isEmpty ? 0 : spacing.marginBottom)
    }

    /// Lays out the block at `first` and those that flow around its float.
    ///
    /// `toggled` holds the disclosures that the reader has opened or closed. With nil, all are open.
    package func layOut(from first: Int, width: Int, toggled: Set<String>?) -> Run {
        var filler = metrics.filler(width: width)
        filler.dropGap()
        var links: [String] = []
        var starts: [Int] = []
        var items = 0
        repeat {
            var layout = Layout(blocks[first + starts.count].list, metrics: metrics, toggled: toggled)
            layout.offsets = (Int32(clamping: links.count), Int32(clamping: items))
            layout.keepsReadingOrder = true
            links += layout.list.links
            items += layout.list.items.count
            starts.append(filler.lines.count + (starts.isEmpty ? 0 : spacing.block))
            layout.flow(0..<layout.list.items.count, into: &filler)
        } while filler.hasFloat && first + starts.count < blocks.count
        let isOpenEnded = filler.hasFloat
        filler.finish(bottomMargin: 0)
        return Run(lines: filler.lines.terminalLines(links: links), starts: starts, isOpenEnded: isOpenEnded)
    }
}

extension RichTextRenderer<TerminalTarget> {
    /// Runs the renderers and providers, and leaves layout for later. The target's `width` plays no part.
    public func record(
        _ document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil,
        environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<TerminalPage> {
        record([DocumentPart(document, in: locale)], resources: resources, environment: environment)
    }

    package func record(
        _ parts: [DocumentPart], resources: any ResourceResolver,
        environment: RenderEnvironment = RenderEnvironment()
    ) -> Rendering<TerminalPage> {
        var renderer = self
        renderer.target.keptBlocks = []
        func page(from target: inout TerminalTarget, hasFailed: Bool) -> TerminalPage {
            let kept = hasFailed ? [] : target.keptBlocks ?? []
            return TerminalPage(blocks: kept.map(TerminalPage.Block.init), metrics: Metrics(target.theme))
        }
        return renderer.run(parts, resources: resources, environment: environment, result: page)
    }
}
