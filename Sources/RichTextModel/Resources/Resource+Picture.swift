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
