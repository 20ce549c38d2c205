import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// Links, pictures, players and the other elements whose children aren't read.

extension HTMLConverter {
    /// Adds an element of those, and returns whether it was one.
    @inline(never)
    mutating func addLeaf(_ element: Element, _ style: TextStyle) -> Bool {
        switch element.name {
        case "br": flow.addBreak(style)
        case "img": addPicture(element, style)
        case "input":
            if element["type"]?.lowercased() == "checkbox", flow.isAtStartOfBlock, flow.blocks.isEmpty {
                checkbox = element["checked"] != nil
            }
        case "iframe", "video", "audio", "embed", "object":
            let source =
                element.lazySource ?? element["src"] ?? element["data"]
                ?? element.first { $0.name == "source" }?["src"]
            addPlayer(at: source ?? "", title: element["title"] ?? element["aria-label"], from: element, style)
        default: return false
        }
        return true
    }

    mutating func addPlayer(at source: String, title: String?, from element: Element, _ style: TextStyle) {
        guard let link = link(to: source, from: element), link.uri != "about:blank" else { return }
        note("rich text can't hold a frame or a player, so it becomes a link", at: element)
        var linked = style
        linked.link = link
        flow.add(text: " ", style)
        flow.add(text: title.flatMap { $0.trimmed.isEmpty ? nil : $0 } ?? link.uri, linked)
        flow.add(text: " ", style)
    }

    private mutating func addPicture(_ element: Element, _ style: TextStyle) {
        let description = element["alt"]?.collapsed ?? ""
        if element.classes.contains(where: ["emoji", "wp-smiley"].contains), !description.isEmpty {
            return flow.add(text: description, style)
        }
        let width = element["width"].flatMap { Int($0) }
        let height = element["height"].flatMap { Int($0) }
        // Google Docs draws a task's box as a picture, and a picture of one pixel only counts visitors.
        guard element["aria-roledescription"] != "checkbox",
            element.lazySource != nil || max(width ?? 2, height ?? 2) > 1
        else { return }

        let set =
            element["data-srcset"] ?? element["srcset"]
            ?? (element.parent?.name == "picture"
                ? element.parent?.elements.first { $0.name == "source" }?["srcset"] : nil)
        let sources = [element.lazySource, element["src"], set.flatMap(Self.largest)].compactMap { $0?.trimmed }
            .filter { !$0.isEmpty }
        // A page that loads pictures lazily has a stand-in as data in `src`.
        guard let source = sources.first(where: { !$0.hasPrefix("data:") }) ?? sources.first,
            source.hasPrefix("data:image/") || !Self.runsCode(source)
        else { return flow.add(text: description, style) }
        let title = description.isEmpty ? element["title"]?.collapsed ?? "" : ""
        let picture = Resource.picture(
            url: resolved(source), description: description, title: title, width: width, height: height)
        flow.add(RichTextNode.inlineEmbed(ResourceLink(picture)).starting(onLine: line(of: element)), style)
        if wordPress.isInCaption { flow.endBlock() }
    }

    /// The widest candidate of a `srcset`. An address may hold commas, but no spaces.
    private static func largest(in set: String) -> String? {
        var candidates: [(address: String, size: Double)] = []
        var expectsAddress = true
        for word in set.collapsed.pieces(separatedBy: " ") {
            if expectsAddress {
                candidates.append((word.hasSuffix(",") ? String(word.dropLast()) : word, 1))
                expectsAddress = word.hasSuffix(",")
                continue
            }
            let size = word.prefix { $0 != "," }
            candidates[candidates.count - 1].size = Double(size.dropLast()) ?? 1
            expectsAddress = word.count <= size.count + 1
            if !expectsAddress { candidates.append((String(word.dropFirst(size.count + 1)), 1)) }
        }
        return candidates.max { $0.size < $1.size }?.address
    }

    /// Returns nil for an address that is empty or would run code, which no output may hold.
    mutating func link(to href: String, from element: Element) -> TextStyle.Link? {
        let address = Self.withoutRedirect(href.trimmed)
        guard !address.isEmpty else { return nil }
        guard !Self.runsCode(address) else {
            note("an address that would run a script is not linked", at: element)
            return nil
        }
        linkCount += 1
        return TextStyle.Link(number: linkCount, uri: resolved(address))
    }

    private static func runsCode(_ address: String) -> Bool {
        let start = String(decoding: address.utf8.lazy.filter { $0 > 0x20 }.prefix(11), as: UTF8.self)
            .lowercased()
        return ["javascript:", "vbscript:", "data:"].contains(where: start.hasPrefix)
    }

    private func resolved(_ address: String) -> String {
        guard let base, !Self.runsCode(base), !address.hasPrefix("#"), !address.hasPrefix("data:"),
            !address.isWebAddress
        else { return address }
        return URL(string: address, relativeTo: URL(string: base.withScheme))?.absoluteString ?? address
    }

    /// Google Docs and Outlook send every link through a server of theirs.
    private static func withoutRedirect(_ address: String) -> String {
        let isGoogle = address.hasPrefix("https://www.google.com/url?")
        guard isGoogle || address.origin.hasSuffix(".safelinks.protection.outlook.com") else { return address }
        let parameters = address.dropFirst(address.withoutQuery.count + 1).split(separator: "&")
        return parameters.first { $0.hasPrefix("q=") || $0.hasPrefix("url=") }.map {
            String($0.drop { $0 != "=" }.dropFirst()).percentDecoded
        } ?? address
    }
}

extension Element {
    fileprivate var lazySource: String? { self["data-src"] ?? self["data-lazy-src"] ?? self["data-original"] }
}
