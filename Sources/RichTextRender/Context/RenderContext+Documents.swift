import RichTextModel

extension RenderContext {
    /// Renders the blocks of a document, less the empty paragraphs at its end.
    public mutating func renderContent(of document: RichTextDocument) {
        let document = adjusted(document) ?? document
        if !environment.embeds.isEmpty { _ = charge(document.content.byteCount) }
        guard let batches = document.batches else {
            _ = renderBlocks(document.content, firstNumber: 0, isLast: true)
            return
        }
        var waiting: [RichTextNode] = []
        var number = 0
        var isStopped = false
        batches { batch in
            guard Structure.settledCount(of: batch) > 0 else {
                waiting += batch
                return true
            }
            let nodes = waiting.isEmpty ? batch : exchange(&waiting, with: []) + batch
            guard let count = renderBlocks(nodes, firstNumber: number, isLast: false) else {
                isStopped = true
                return false
            }
            waiting = Array(nodes[count...])
            number += count
            return true
        }
        if !isStopped { _ = renderBlocks(waiting, firstNumber: number, isLast: true) }
    }

    /// Renders a view that stands between the documents of a page.
    mutating func renderTopLevel(_ view: ViewGroup) {
        render(elements: view.elements)
        target.endTopLevelBlock()
        _ = drain?(&target.output)
    }

    /// Renders the nodes whose form doesn't depend on what may still follow, and returns how many they are.
    ///
    /// Returns nil once the render or its sink has failed.
    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    private mutating func renderBlocks(_ nodes: [RichTextNode], firstNumber: Int, isLast: Bool) -> Int? {
        var end = isLast ? nodes.count : Structure.settledCount(of: nodes)
        while mends, end > 0, isLast, Structure.isBlank(nodes[end - 1]) { end -= 1 }
        var index = 0
        while index < end {
            if !mends || nodes.withElement(at: index, Structure.isBlock) {
                render(nodes, at: index, numbered: firstNumber + index)
                index += 1
            } else {
                let strays = nodes[index..<end].prefix { !Structure.isBlock($0) }
                let first = findings.count
                renderAdded(Structure.blocks(Array(strays)))
                prependToPaths(firstNumber + index, from: first)
                index += strays.count
            }
            // A lookup through the provider's context may have failed the render, and a sink must not get that block.
            if drain != nil, depth == 0 { readProviderLog() }
            guard failure == nil else { return nil }
            guard depth == 0 else { continue }
            target.endTopLevelBlock()
            if drain?(&target.output) == false { return nil }
        }
        return end
    }
}
