import RichTextModel

extension Filter {
    /// The filters that standard Liquid doesn't have.
    static let web: Table = [
        "raw": Filter { .own($0.input.source) },
        "json": Filter { .encoded($0.input.json.json, .json) },
        "markdownify": Filter { call in
            if case .object = call.input { return call.input }
            return call.input.isNothing ? .nothing : call.host.markdown(call.input.source)
        },
        "relative_url": Filter { call in
            switch call.input {
            // The host gives its own addresses as the page has to write them.
            case .object, .encoded(_, .address), .nothing: Value(address: call.input.address)
            default: Value(address: call.host.relativeAddress(call.input.text))
            }
        },
        "image_url": Filter(options: imageParameters.map(\.key), apply: imageAddress),
    ]

    /// The options of `image_url`, with their names in Contentful's Images API.
    private static let imageParameters: KeyValuePairs<String, String> = [
        "width": "w", "height": "h", "format": "fm", "quality": "q", "fit": "fit", "focus": "f", "radius": "r",
        "background": "bg",
    ]

    /// A picture on another host keeps its address.
    private static func imageAddress(_ call: FilterCall) throws -> Value {
        guard let address = call.input.address else { return .nothing }
        let formats = ImageAddress.Format.allCases.map(\.rawValue)
        if case let format = call[option: "format"], !format.isNothing, !formats.contains(format.text) {
            throw TemplateError("the format has to be one of \(formats.listed())")
        }
        guard var image = ImageAddress(address) else { return Value(address: address) }
        for (option, parameter) in imageParameters {
            let value = call[option: option]
            switch option {
            case _ where value.isNothing: break
            case "width": image = image.width(Number(value).index)
            case "height": image = image.height(Number(value).index)
            case "quality": image = image.quality(Number(value).index)
            case "background" where value.text.hasPrefix("#"):
                image[parameter] = "rgb:" + value.text.dropFirst()
            default: image[parameter] = value.text
            }
        }
        return Value(address: image.string)
    }
}

extension Value {
    /// The address of an entry or an asset, or the text of anything else.
    fileprivate var address: String? {
        if case .object(let object) = self { return object.address }
        return isNothing ? nil : text
    }
}
