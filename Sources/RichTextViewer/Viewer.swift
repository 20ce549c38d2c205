import RichTextModel
import RichTextRender

/// The state of the interactive viewer. Keys go in and rows come out, with no terminal involved.
package struct Viewer {
    /// What a key asks of the world outside.
    package enum Effect: Equatable {
        case quit
        case open(address: String)
    }

    private(set) var documents: [ViewerDocument]
    private(set) var size: (columns: Int, rows: Int)
    private let widestPage: Int
    /// Whether titles and messages are put into visual order, as the pages are.
    let usesVisualOrder: Bool
    private(set) var viewport: Viewport?
    private var history: [Viewport] = []
    private(set) var menu: Menu?
    /// The search that is being typed.
    private(set) var prompt: String?
    private var lastQuery: String = ""
    /// The search that the list of documents is narrowed to.
    private(set) var filter: String?
    /// Shown in the status line until the next key.
    package var message: String?

    package init(
        _ documents: [ViewerDocument], columns: Int, rows: Int, widestPage: Int = 100,
        usesVisualOrder: Bool = false
    ) {
        self.usesVisualOrder = usesVisualOrder
        self.documents = documents
        self.widestPage = widestPage
        size = (columns, rows)
        if listed.count == 1 { open(listed[0]) } else { showDocuments() }
    }

    private var listed: [Int] { documents.indices.filter { documents[$0].isListed } }
    private var width: Int { min(size.columns, widestPage) }
    var height: Int { max(size.rows - 1, 1) }

    // MARK: Changes from outside

    package mutating func resize(columns: Int, rows: Int) {
        size = (columns, rows)
        let width = width
        let height = height
        viewport?.update(width: width, height: height)
    }

    /// Shows new versions of the documents at the same position, with the same disclosures open.
    package mutating func reload(_ fresh: [ViewerDocument]) {
        let old = exchange(&documents, with: fresh)
        func moved(_ viewport: Viewport) -> Viewport? {
            let index =
                fresh.firstIndex { $0.key == old[viewport.document].key }
                ?? (fresh.count == old.count ? viewport.document : nil)
            var viewport = viewport
            viewport.document = index ?? 0
            return index == nil ? nil : viewport
        }
        viewport = viewport.flatMap(moved)
        history = history.compactMap(moved)
        message = nil
        refresh()
        if viewport == nil, listed.count == 1 {
            open(listed[0])
        } else if viewport == nil {
            showDocuments(selecting: menu?.selection ?? 0)
        } else if menu?.purpose == .outline {
            showOutline()
        }
    }

    private mutating func refresh() {
        guard let index = viewport?.document else { return }
        let page = record(index)
        let width = width
        let height = height
        viewport?.update(page: page, width: width, height: height)
    }

    private mutating func record(_ index: Int) -> TerminalPage {
        let rendering = documents[index].record()
        if let first = rendering.diagnostics.first {
            message =
                first.message
                + (rendering.diagnostics.count > 1 ? " (and \(rendering.diagnostics.count - 1) more)" : "")
        }
        return rendering.output
    }

    // MARK: Keys

    package mutating func handle(_ key: Key) -> Effect? {
        message = nil
        if prompt != nil {
            type(key)
        } else if key == .character("q") || key == .character("Q") {
            guard menu != nil, viewport != nil else { return .quit }
            menu = nil
        } else if menu != nil {
            choose(key)
        } else if let rows = distance(for: key), let top = viewport?.top {
            viewport?.scroll(to: top + rows)
        } else {
            return command(key)
        }
        return nil
    }

    private func distance(for key: Key) -> Int? {
        switch key {
        case .down, .character("j"): 1
        case .up, .character("k"): -1
        case .wheelDown: 3
        case .wheelUp: -3
        case .pageDown, .character(" "), .character("f"): height
        case .pageUp, .character("b"): -height
        case .character("d"): height / 2
        case .character("u"): -height / 2
        case .end, .character("G"), .character(">"): .max / 2
        case .home, .character("g"), .character("<"): .min / 2
        default: nil
        }
    }

    private mutating func command(_ key: Key) -> Effect? {
        switch key {
        case .character("/"): prompt = ""
        case .character("n"), .character("N"): find(forward: key == .character("n"))
        case .character("o"): showOutline()
        case .character("?"), .character("h"): menu = .help
        case .tab, .backTab: viewport?.moveFocus(forward: key == .tab)
        case .escape: viewport?.clearHighlights()
        case .backspace: goBack()
        case .enter: return if let address = viewport?.focus?.address { follow(address) } else { handle(.down) }
        default: break
        }
        return nil
    }

    private mutating func type(_ key: Key) {
        switch key {
        case .character(let character): prompt?.append(character)
        case .backspace where prompt != "": prompt?.removeLast()
        case .backspace, .escape: prompt = nil
        case .enter:
            if let typed = prompt.take(), !typed.isEmpty { lastQuery = typed }
            guard viewport != nil else { return filterDocuments(by: lastQuery) }
            viewport?.clearHighlights()
            find(forward: true)
        default: break
        }
    }

    private mutating func find(forward: Bool) {
        let query = lastQuery
        if viewport?.matches.isEmpty == true { viewport?.search(for: query) }
        viewport?.moveToMatch(forward: forward)
        message =
            viewport?.currentMatch.map { "Match \($0 + 1) of \(viewport?.matches.count ?? 0)" }
            ?? "Not found: \(query)"
    }

    private mutating func choose(_ key: Key) {
        guard var open = menu else { return }
        if let rows = distance(for: key) ?? (key == .tab ? 1 : key == .backTab ? -1 : nil) {
            open.select(open.selection + rows)
            menu = open
        } else if key == .enter, open.items.indices.contains(open.selection), open.purpose != .help {
            let destination = open.items[open.selection].destination
            menu = nil
            if open.purpose == .documents { self.open(destination) } else { viewport?.scroll(to: destination) }
            if open.purpose == .documents, let filter {
                lastQuery = filter
                find(forward: true)
            }
        } else if open.purpose == .documents, key == .character("/") {
            prompt = ""
        } else if open.purpose == .documents, key == .escape || key == .backspace, filter != nil {
            filter = nil
            showDocuments()
        } else if key == .character("?"), open.purpose != .help {
            menu = .help
        } else if [.escape, .backspace, .enter, .character("o"), .character("?")].contains(key),
            open.purpose != .documents
        {
            if viewport == nil { showDocuments() } else { menu = nil }
        }
    }

    // MARK: Going places

    private mutating func open(_ index: Int) {
        if let viewport { history.append(viewport) }
        viewport = Viewport(document: index, page: record(index), width: width, height: height)
        menu = nil
    }

    private mutating func goBack() {
        if let previous = history.popLast() {
            viewport = previous
            refresh()
        } else if listed.count > 1, let current = viewport.take() {
            showDocuments()
            let index = menu?.items.firstIndex { $0.destination == current.document }
            menu?.select(index ?? 0)
        }
    }

    private mutating func follow(_ address: String) -> Effect? {
        if address.hasPrefix(TerminalPage.disclosureScheme) {
            viewport?.toggle(String(address.dropFirst(TerminalPage.disclosureScheme.count)))
        } else if let index = document(at: address) {
            open(index)
        } else if let current = viewport,
            let target = current.layout.outline.first(where: {
                "#" + $0.heading.anchor == address.percentDecoded
            })
        {
            history.append(current)
            viewport?.scroll(to: target.row)
        } else if ["http://", "https://", "mailto:", "tel:"].contains(where: address.lowercased().hasPrefix) {
            message = "Opening \(address)"
            return .open(address: address)
        } else {
            message = "\(address) is no web address, and not in the input"
        }
        return nil
    }

    func document(at address: String) -> Int? {
        guard address.hasPrefix(ViewerDocument.scheme + ":") else { return nil }
        let key = String(address.dropFirst(ViewerDocument.scheme.count + 1)).percentDecoded
        return documents.firstIndex { $0.key == key }
    }

    private mutating func showDocuments(selecting index: Int = 0) {
        let items: [(label: String, detail: String, destination: Int)] = listed.compactMap { index in
            let document = documents[index]
            guard let filter else { return (document.title, document.detail, index) }
            let text = (document.text?() ?? document.record().output.text) + "\n" + document.title
            return Search.excerpt(at: filter, in: text).map { (document.title, $0, index) }
        }
        menu = Menu(purpose: .documents, items: items)
        menu?.select(index)
    }

    private mutating func filterDocuments(by query: String) {
        filter = query.isEmpty ? nil : query
        showDocuments()
        guard menu?.items.isEmpty == true else { return }
        filter = nil
        message = "Not found: \(query)"
        showDocuments()
    }

    private mutating func showOutline() {
        guard let viewport, case let outline = viewport.layout.outline,
            let least = outline.map(\.heading.level).min()
        else {
            menu = nil
            message = "This document has no headings"
            return
        }
        menu = Menu(
            purpose: .outline,
            items: outline.map {
                (String(repeating: "  ", count: $0.heading.level - least) + $0.heading.text, "", $0.row)
            })
        menu?.select(outline.lastIndex { $0.row <= viewport.top } ?? 0)
    }
}
