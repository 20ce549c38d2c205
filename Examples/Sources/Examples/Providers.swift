import RichTextRender

struct Product: Decodable {
    struct Maker: Decodable { let name: String }

    let name: String
    let price: Int
    let photo: ResourceLink?
    let maker: Maker?
}

struct ProductCard: BlockView {
    let product: Product
    let photo: ImageView?

    var placement: Placement { Placement(surroundingTextShouldWrap: true, side: .right, width: 24) }

    var body: some BlockView {
        CardView {
            if let photo { photo }
            HorizontalStack {
                TextView(product.name, role: .title)
                TextView("€\(product.price)").columnWidth(.natural)
            }
            if let maker = product.maker { TextView(maker.name, role: .caption) }
        }
    }
}

struct ProductCards: ViewProvider {
    func view(for entry: Resource, in context: ProviderContext) throws -> (any BlockView)? {
        guard entry.contentType == "product" else { return nil }
        let product = try entry.decodeFields(as: Product.self, in: context)
        let photo = product.photo.flatMap(context.resource).flatMap { ImageView($0, in: context) }
        return ProductCard(product: product, photo: photo)
    }
}

struct Mentions: InlineProvider {
    struct Person: Decodable {
        let handle: String
    }

    func inlines(for entry: Resource, in context: ProviderContext) -> [RichTextNode]? {
        person(entry).map { [.link(to: ResourceLink(entry), [.text("@\($0.handle)", marks: [.bold])])] }
    }

    func address(for entry: Resource, in context: ProviderContext) -> String? {
        person(entry).map { "/people/\($0.handle)" }
    }

    private func person(_ entry: Resource) -> Person? {
        entry.contentType == "person" ? try? entry.decodeFields() : nil
    }
}

/// One configuration, which serves a renderer of any format.
func shopConfiguration() -> RenderingConfiguration {
    var configuration = RenderingConfiguration()
    configuration.viewProvider = ProductCards()
    configuration.inlineProvider = Mentions()
    return configuration
}
