// swift-tools-version: 6.2
import PackageDescription

/// The built-in templates and stylesheets. They are compiled into the library, so the program stays one file.
let look: [String] = [
    "pages/page.html", "pages/home.html", "pages/list.html", "pages/not-found.html", "pages/standalone.html",
    "partials/head.html", "partials/header.html", "partials/footer.html", "partials/listing.html",
    "partials/cards.html", "partials/facts.html", "partials/date.html",
    "styles/theme.css", "styles/plain.css", "styles/elements.css", "styles/lists.css", "styles/frame.css",
    "styles/landing.css", "styles/print.css", "styles/markdown.css", "styles/mkdocs.css",
    "hugo/baseof.html", "hugo/single.html", "hugo/section.html", "hugo/article.html", "hugo/rss.xml",
    "hugo/hugo-sitemap.xml",
    "mkdocs/main.html", "mkdocs/mkdocs-sitemap.xml",
]

let package: Package = Package(
    name: "richtext",
    // Slots such as `any NodeRenderer<ParagraphNode, Target>` need the runtime of these versions.
    platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
    products: [
        .library(name: "RichTextModel", targets: ["RichTextModel"]),
        .library(name: "RichTextRender", targets: ["RichTextRender"]),
        .library(name: "RichTextAttributed", targets: ["RichTextAttributed"]),
        .library(name: "RichTextImport", targets: ["RichTextImport"]),
        .library(name: "RichTextHTML", targets: ["RichTextHTML"]),
        .library(name: "RichTextPublishing", targets: ["RichTextPublishing"]),
        .library(name: "RichTextDialects", targets: ["RichTextDialects"]),
        .library(name: "RichTextReview", targets: ["RichTextReview"]),
        .library(name: "RichTextSpace", targets: ["RichTextSpace"]),
        .library(name: "RichTextImages", targets: ["RichTextImages"]),
        .executable(name: "richtext", targets: ["richtext-cli"]),
    ],
    // A target lists every module that it imports. The package manager doesn't rebuild it after a change to one that
    // it only reaches through another, and the stale code crashes.
    targets: [
        .target(name: "RichTextBase"),
        .target(name: "RichTextModel", dependencies: ["RichTextBase"]),
        .target(
            name: "RichTextRender", dependencies: ["RichTextBase", "RichTextModel"],
            resources: [.embedInCode("HTML/classes.css")]),
        .target(
            name: "RichTextLiquid",
            dependencies: ["RichTextBase", "RichTextImport", "RichTextModel", "RichTextRender"]),
        .target(name: "RichTextAttributed", dependencies: ["RichTextBase", "RichTextModel", "RichTextRender"]),
        .target(
            name: "RichTextImport",
            dependencies: [
                "RichTextBase", "RichTextHTML", "RichTextModel", "RichTextSystem", "CCMark", "CYAML",
            ]),
        .target(name: "RichTextHTML", dependencies: ["RichTextBase", "RichTextModel", "CGumbo"]),
        .target(name: "RichTextDialects", dependencies: ["RichTextBase", "RichTextModel"]),
        .target(
            name: "RichTextReview",
            dependencies: ["RichTextBase", "RichTextModel", "RichTextRender", "RichTextSystem"]),
        .target(name: "RichTextSystem", dependencies: ["RichTextBase", "RichTextModel"]),
        .target(
            name: "RichTextImages",
            dependencies: [
                "RichTextBase", "RichTextModel", "RichTextRender", "RichTextSystem", "CPNG", "CTurboJPEG",
                "CWebP",
            ]),
        .target(
            name: "RichTextPublishing",
            dependencies: [
                "RichTextBase", "RichTextDialects", "RichTextHTML", "RichTextImport", "RichTextLiquid",
                "RichTextModel",
                "RichTextRender", "RichTextReview", "RichTextSystem",
            ], resources: look.map { .embedInCode("Look/" + $0) }),
        .target(
            name: "RichTextSpace",
            dependencies: [
                "RichTextBase", "RichTextDialects", "RichTextHTML", "RichTextImport", "RichTextModel",
                "RichTextPublishing",
                "RichTextRender", "RichTextSystem",
            ]),
        .target(
            name: "RichTextRPC",
            dependencies: [
                "RichTextBase", "RichTextHTML", "RichTextLiquid", "RichTextModel", "RichTextPublishing",
                "RichTextRender",
                "RichTextReview",
            ]),
        .target(name: "RichTextViewer", dependencies: ["RichTextBase", "RichTextModel", "RichTextRender"]),
        .executableTarget(
            name: "richtext-cli",
            dependencies: [
                "RichTextBase", "RichTextDialects", "RichTextHTML", "RichTextImages", "RichTextImport",
                "RichTextLiquid",
                "RichTextModel", "RichTextPublishing", "RichTextRPC", "RichTextRender", "RichTextReview",
                "RichTextSpace", "RichTextSystem", "RichTextViewer", "CMalloc",
            ]),
        .executableTarget(
            name: "bench",
            dependencies: [
                "RichTextBase", "RichTextAttributed", "RichTextModel", "RichTextRender", "RichTextSystem",
                "RichTextViewer",
            ],
            path: "Benchmarks"),
        // libFuzzer brings its own `main`, so this is a library that Scripts/fuzz links.
        .target(
            name: "FuzzTargets",
            dependencies: [
                "RichTextBase", "RichTextDialects", "RichTextHTML", "RichTextImport", "RichTextModel",
                "RichTextPublishing", "RichTextRPC", "RichTextRender", "RichTextReview", "RichTextSpace",
            ],
            path: "Fuzzing/Sources"),

        .target(
            name: "TestSupport", dependencies: ["RichTextBase", "RichTextModel"], path: "Tests/TestSupport"),
        .testTarget(name: "RichTextBaseTests", dependencies: ["RichTextBase"]),
        .testTarget(
            name: "RichTextModelTests", dependencies: ["TestSupport", "RichTextBase", "RichTextModel"]),
        .testTarget(
            name: "RichTextRenderTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextImport", "RichTextModel", "RichTextRender"]),
        .testTarget(
            name: "RichTextAttributedTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextAttributed", "RichTextModel", "RichTextRender",
            ]),
        .testTarget(
            name: "RichTextLiquidTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextImport", "RichTextLiquid", "RichTextModel"]),
        .testTarget(
            name: "RichTextImportTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextImport", "RichTextModel"]),
        .testTarget(
            name: "RichTextHTMLTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextHTML", "RichTextImport", "RichTextModel",
                "RichTextPublishing",
                "RichTextRender",
            ]),
        .testTarget(
            name: "RichTextSpaceTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextImport", "RichTextModel", "RichTextPublishing",
                "RichTextRender",
                "RichTextSpace", "RichTextSystem",
            ]),
        .testTarget(
            name: "RichTextDialectsTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextDialects", "RichTextModel", "RichTextRender",
            ]),
        .testTarget(
            name: "RichTextReviewTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextImport", "RichTextModel", "RichTextReview"]),
        .testTarget(
            name: "RichTextSystemTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextModel", "RichTextSystem"]),
        .testTarget(
            name: "RichTextImagesTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextImages", "RichTextModel", "RichTextRender",
                "RichTextSystem",
            ]),
        .testTarget(
            name: "RichTextPublishingTests",
            dependencies: [
                "TestSupport", "RichTextBase", "RichTextImport", "RichTextModel", "RichTextPublishing",
                "RichTextRender",
                "RichTextReview", "RichTextSystem",
            ]),
        .testTarget(
            name: "RichTextViewerTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextModel", "RichTextRender", "RichTextViewer"]),
        .testTarget(
            name: "CommandLineTests",
            dependencies: ["TestSupport", "RichTextBase", "RichTextModel", "RichTextSystem", "richtext-cli"]),

        .systemLibrary(
            name: "CCMark", path: "Sources/CLibraries/CCMark", pkgConfig: "libcmark-gfm",
            providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
        .systemLibrary(
            name: "CGumbo", path: "Sources/CLibraries/CGumbo", pkgConfig: "gumbo",
            providers: [.apt(["libgumbo-dev"]), .brew(["gumbo-parser"])]),
        .systemLibrary(
            name: "CYAML", path: "Sources/CLibraries/CYAML", pkgConfig: "yaml-0.1",
            providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .systemLibrary(name: "CMalloc", path: "Sources/CLibraries/CMalloc"),
        .systemLibrary(
            name: "CPNG", path: "Sources/CLibraries/CPNG", pkgConfig: "libpng",
            providers: [.apt(["libpng-dev"]), .brew(["libpng"])]),
        .systemLibrary(
            name: "CTurboJPEG", path: "Sources/CLibraries/CTurboJPEG", pkgConfig: "libturbojpeg",
            providers: [.apt(["libturbojpeg0-dev"]), .brew(["jpeg-turbo"])]),
        .systemLibrary(
            name: "CWebP", path: "Sources/CLibraries/CWebP", pkgConfig: "libwebp",
            providers: [.apt(["libwebp-dev"]), .brew(["webp"])]),
    ],
    swiftLanguageModes: [.v6]
)
