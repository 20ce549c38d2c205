/// The keys in `data` under which a reader keeps what Contentful has no node for.
///
/// Renderers show what they can of these. `SchemaConformance` removes them, with a warning for each loss.
public enum Annotation {
    /// On a paragraph of code: the name of its language.
    public static let language: String = "language"
    /// On a heading: the id that its source gave it, which other pages may link to.
    package static let anchor: String = "anchor"
    /// On an ordered list: the number of its first item.
    public static let start: String = "start"
    /// On an ordered list that isn't numbered in digits: `a`, `A`, `i` or `I`.
    package static let numbering: String = "numbering"
    /// On a table: `left`, `center` or `right` for each column.
    public static let alignments: String = "alignments"
    /// On a hyperlink: its title.
    public static let title: String = "title"
    /// On a quote whose first paragraph is a label: the kind of callout, such as `note` or `warning`.
    public static let callout: String = "callout"
    /// On such a quote: true where Markdown had it between lines of colons.
    package static let colons: String = "colons"
    /// On an item whose text starts with ☐ or ☑: whether the task is done.
    public static let checked: String = "checked"
    /// On a footnote's number in the text, and on its item at the end: that number.
    public static let footnote: String = "footnote"
    /// On a text: true where it is raised or lowered only to make a sentence small.
    package static let small: String = "small"
    /// On an unknown node whose first block is a title that opens to show the rest: whether it is open.
    public static let disclosure: String = "disclosure"
    /// On any node: the line of the input that it starts on, for findings.
    public static let line: String = "sourceLine"

    /// From this many characters on, words in `<sub>` or `<sup>` count as small print.
    package static let shortestSmallPrint: Int = 20

    static let all: Set<String> = [
        language, anchor, start, numbering, alignments, title, callout, colons, checked, footnote, small,
        disclosure, line,
    ]
}

extension Resource {
    /// An image that is known only by its address, as those in Markdown and HTML are.
    ///
    /// A reader embeds it with `ResourceLink(_:)`, as a block or inline.
    /// It is no asset of any space, so `SchemaConformance` replaces it.
    public static func picture(
        url: String, description: String = "", title: String = "", width: Int? = nil, height: Int? = nil
    ) -> Resource {
        let file: JSONValue = ["url": JSONValue(url), "contentType": "image/*"]
        var picture = Resource(
            .asset, id: url + " " + description,
            fields: ["title": JSONValue(title), "description": JSONValue(description), "file": file])
        picture.fields["width"] = width.map { JSONValue($0) }
        picture.fields["height"] = height.map { JSONValue($0) }
        picture.system = ["type": "Picture"]
        return picture
    }

    /// Whether it is a custom block of another CMS, which exists only within its document.
    package var isCustomBlock: Bool { madeFrom == "Block" }

    /// The parts of a resource that `picture(url:description:title:)` made.
    package var pictureParts: PictureParts? {
        madeFrom == "Picture" ? PictureParts(fields) : nil
    }

    /// For a picture of another CMS, the id of the asset that has its words where it has none of its own.
    package var describedBy: String? {
        get { system["describedBy"]?.string }
        set { system["describedBy"] = newValue.map { JSONValue($0) } }
    }

    /// The picture with those words.
    package func described(by resources: any ResourceResolver) -> Resource {
        guard let id = describedBy,
            let library = resources.resource(for: ResourceLink(.asset, id: id), locale: nil)
        else { return self }
        var picture = self
        for key in ["title", "description"] where self[key]?.string?.isEmpty ?? true {
            picture.fields[key] = library[key]
        }
        return picture
    }

    private var madeFrom: String? { (system["madeFrom"] ?? system["type"])?.string }

    /// A picture, a block or a record as the value of a field, from which a link reads it back.
    package var asFieldValue: JSONValue {
        var resource = self
        resource.system["madeFrom"] = system["type"]
        return resource.jsonValue
    }
}

/// The address and the words of a picture, as they were written.
package struct PictureParts {
    package let url: String
    package let description: String
    package let title: String

    package init(_ fields: JSONObject) {
        url = fields["file"]?["url"]?.string ?? ""
        description = fields["description"]?.string ?? ""
        title = fields["title"]?.string ?? ""
    }

    /// What stands for the picture in a line of text.
    package var words: String {
        [description, title].first { !$0.isEmpty } ?? (url.hasPrefix("data:") ? "Image" : url)
    }
}
