import RichTextModel
import RichTextPublishing
import RichTextRender

struct Grid: Decodable {
    struct Boat: Decodable {
        struct System: Decodable { let id: String }
        let sys: System
        let name: String
    }

    let cards: [Boat]
}

func grids(in resources: ResourceSet) throws -> [Grid] {
    try resources.entries(ofType: "grid").map { try $0.decodeFields(as: Grid.self, resources: resources) }
}

struct PriceTags: InlineProvider {
    func inlineView(for entry: Resource, in context: ProviderContext) -> InlineView? {
        entry["price"]?.text.map { InlineView([.text("€" + $0)], classes: "price") }
    }
}

func bbCode(for node: TreeTarget.Node) -> String {
    let content = node.children.map(bbCode).joined()
    return switch node.type {
    case "text": node.text.replacing("[", with: "&#91;")
    case "code": "[code]\(node.text.replacing("[", with: "&#91;"))[/code]\n"
    case "bold": "[b]\(content)[/b]"
    case "heading": "[size=\(7 - (node.properties["level"]?.int ?? 1))]\(content)[/size]\n"
    case "paragraph": content + "\n"
    default: content
    }
}

func bbCode(of document: RichTextDocument) -> String {
    RichTextRenderer<TreeTarget>().renderValue(document).output.map(bbCode).joined()
}

struct OwnLayout: PageFormat {
    let suffixes: [String] = ["html"]
    let grouping: PageGrouping = .standalone

    func write(_ page: Page, to output: inout PageOutput) throws {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.headingAnchors = true
        let body = try page.rendered(with: renderer, reportingTo: &output)
        var links = body.preferences.headings.map { (words: $0.text, address: "#" + $0.anchor) }
        if let next = page.neighbors.next, let address = page.address(of: next) {
            links.append((words: "Next", address: address))
        }
        let menu = links.map {
            "<a href=\"\(HTMLTarget.escape($0.address))\">\(HTMLTarget.escape($0.words))</a>"
        }
        try output.write("<nav>\(menu.joined())</nav>\n<main>\(body.output)</main>\n")
    }
}
