/// An error that the REST or GraphQL API sent in place of content, or beside part of it.
enum ErrorResponse: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard position.path.isEmpty else { return false }
        if object.system["type"]?.string == "Error" {
            let words = [object.system["id"], object["message"]].compactMap { $0?.string }.joined(
                separator: ": ")
            builder.errors.append(ReadingError(.apiError, "Contentful answered with an error: \(words)"))
            return true
        }
        guard let errors = object["errors"]?.array, errors.contains(where: { $0["message"] != nil }) else {
            return false
        }

        var messages: [String] = []
        for error in errors {
            let about = error["extensions"]?["contentful"]
            if about?["code"]?.string == "UNRESOLVABLE_LINK" {
                builder.noteUnpublished(
                    id: about?["details"]?["linkId"], linkType: about?["details"]?["linkType"])
            }
            messages.append(
                [about?["code"], error["message"]].compactMap { $0?.string }.joined(separator: ": "))
        }
        let before = builder.documentCount
        builder.visitMembers(of: object, at: position)
        if builder.documentCount > before {
            for message in messages {
                builder.report(Finding(.partialResponse, "the GraphQL response has an error: \(message)"))
            }
        } else {
            builder.errors.append(
                ReadingError(
                    .apiError, "GraphQL answered with an error: \(messages.prefix(3).joined(separator: "; "))"))
        }
        return true
    }
}
