import RichTextModel
import RichTextRender

extension Resource {

    /// The text for a name in a template: a field, a path through links such as `author.name`, or a `sys` value.
    func text(for path: String, in context: ProviderContext?) -> String {
        let names = path.pieces(separatedBy: ".")
        let known: JSONObject = [
            "id": JSONValue(id), "contentType": contentType.map { JSONValue($0) } ?? .null,
            "locale": locale.map { JSONValue($0) } ?? .null,
        ]
        var value =
            self[names[0]] ?? known[names[0]] ?? (names[0] == "sys" ? JSONValue(system) : system[names[0]])
        if value == nil, path == "title" || path == "url" { return (path == "title" ? title : file?.url) ?? "" }
        for (index, name) in names.enumerated().dropFirst() {
            if let target = value?.links(atMost: 1).first.flatMap({ context?.optionalResource(for: $0) }) {
                return target.text(for: names[index...].joined(separator: "."), in: context)
            }
            value = value?[name]
        }
        func text(of value: JSONValue) -> String {
            if let link = ResourceLink(field: value) {
                guard let target = context?.optionalResource(for: link) else { return "" }
                return (target.kind == .asset ? context?.address(for: target) : target.title) ?? ""
            }
            return value.text ?? value.document?.content.plainText
                ?? (value.array ?? value.object?.map(\.value) ?? []).map(text).joined(separator: ", ")
        }
        return value.map(text) ?? ""
    }
}
