// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "Examples",
    platforms: [.macOS(.v15)],
    dependencies: [.package(name: "richtext", path: "..")],
    targets: [
        .target(
            name: "Examples",
            dependencies: [
                "RichTextModel", "RichTextRender", "RichTextAttributed", "RichTextImport", "RichTextPublishing",
                "RichTextImages", "RichTextReview", "RichTextSpace",
            ].map {
                .product(name: $0, package: "richtext")
            }),
        .systemLibrary(name: "CPango", pkgConfig: "pangocairo"),
        .executableTarget(
            name: "DrawArticle",
            dependencies: ["CPango", .product(name: "RichTextAttributed", package: "richtext")]),
        .testTarget(name: "ExamplesTests", dependencies: ["Examples", "DrawArticle"]),
    ]
)
