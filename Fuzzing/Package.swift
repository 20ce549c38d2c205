// swift-tools-version: 6.2
import PackageDescription

// libFuzzer brings its own `main`, so this is a library that Scripts/fuzz links.
let package: Package = Package(
    name: "Fuzzing",
    platforms: [.macOS(.v15)],
    products: [.library(name: "FuzzTargets", type: .static, targets: ["FuzzTargets"])],
    dependencies: [.package(name: "richtext", path: "..")],
    targets: [
        .target(
            name: "FuzzTargets",
            dependencies: [
                "RichTextModel", "RichTextRender", "RichTextImport", "RichTextHTML", "RichTextDialects",
                "RichTextPublishing", "RichTextReview", "RichTextSpace",
            ].map {
                .product(name: $0, package: "richtext")
            })
    ]
)
