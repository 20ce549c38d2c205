/// The keys in `data` under which a reader keeps what Contentful has no node for.
///
/// Renderers show what they can of these. `SchemaConformance` removes them, with a warning for each loss.
public enum Annotation {
    /// On a paragraph of code: the name of its language.
    public static let language: String = "language"
    /// On an ordered list: the number of its first item.
    public static let start: String = "start"
    /// On a table: `left`, `center` or `right` for each column.
    public static let alignments: String = "alignments"
    /// On a hyperlink: its title.
    public static let title: String = "title"
    /// On a hyperlink, or on a text in one, that stands for a picture: the fields of `Resource.picture`.
    public static let picture: String = "picture"
    /// On any node: the line of the input that it starts on, for findings.
    public static let line: String = "sourceLine"

    static let all: Set<String> = [language, start, alignments, title, picture, line]
}

extension Resource {
    /// An image that is known only by its address, as those in Markdown and HTML are.
    ///
    /// A reader embeds it with `ResourceLink(_:)`. It is no asset of any space, so `SchemaConformance` replaces it.
    public static func picture(url: String, description: String = "", title: String = "") -> Resource {
        let file: JSONValue = ["url": JSONValue(url), "contentType": "image/*"]
        var picture = Resource(
            .asset, id: url + " " + description,
            fields: ["title": JSONValue(title), "description": JSONValue(description), "file": file])
        picture.system = ["type": "Picture"]
        return picture
    }

    /// The parts of a resource that `picture(url:description:title:)` made.
    package var pictureParts: PictureParts? {
        system["type"]?.string == "Picture" ? PictureParts(fields) : nil
    }
}

/// The address and the words of a picture, as they were written.
package struct PictureParts {
    package let url: String
    package let description: String
    package let title: String

    package init(_ fields: JSONObject) {
        url = fields["file"]?["url"]?.string ?? ""
        (description, title) = (fields["description"]?.string ?? "", fields["title"]?.string ?? "")
    }

    /// What stands for the picture in a line of text.
    package var words: String { [description, title].first { !$0.isEmpty } ?? url }
}
