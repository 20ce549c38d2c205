import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

@testable import RichTextImages

/// Red above blue.
func flag(width: Int = 32, height: Int = 32) -> Bitmap {
    var bitmap = Bitmap(width: width, height: height)
    for index in bitmap.pixels.indices {
        bitmap.pixels[index] = index < bitmap.pixels.count / 2 ? [255, 0, 0, 255] : [0, 0, 255, 255]
    }
    return bitmap
}

struct PictureTests {
    private func decode(_ name: String) throws -> Bitmap {
        try Bitmap(
            decoding: ByteBuffer(Data(contentsOf: URL(filePath: fixture("pictures/" + name)))), limits: Limits()
        )
    }

    private func render(_ method: PictureProtocol, url: String = "//host.test/a%20b.png", in scratch: Scratch)
        -> Rendering<String>
    {
        var renderer = RichTextRenderer(target: TerminalTarget(width: 60, colors: .trueColor))
        renderer.configuration.floats = .always(.left)
        PictureLibrary(
            style: PictureStyle(method), columns: 60, assetFolder: scratch.path + "/assets", downloader: nil,
            limits: Limits()
        ).install(in: &renderer)
        return renderer.render(
            RichTextDocument([
                .embed(ResourceLink(image("a", url: url, title: "Flag"))), .paragraph(["beside"]),
            ]))
    }

    @Test func decodesEachFormat() throws {
        #expect(try Bitmap(decoding: flag().png, limits: Limits()) == flag())
        #expect(try decode("flag.webp") == flag(width: 32, height: 16))
        // The file is 32 by 16 with red on top, and its orientation asks for a quarter turn clockwise.
        let turned = try decode("turned.jpg")
        #expect((turned.width, turned.height) == (16, 32))
        #expect(turned[0, 16].z > 200)
        #expect(turned[15, 16].x > 200)
    }

    @Test func scalesByAreaAndIgnoresTheColourOfClearPixels() {
        var bitmap = Bitmap(width: 3, height: 1)
        bitmap.pixels = [[90, 0, 0, 255], [0, 90, 0, 255], [255, 255, 255, 0]]
        #expect(bitmap.scaled(width: 2, height: 1).pixels == [[60, 30, 0, 255], [0, 90, 0, 85]])
        #expect(HalfBlocks.lines(of: bitmap.scaled(width: 3, height: 2)).map(\.text) == ["▀▀ "])
    }

    @Test(arguments: [
        (PictureProtocol.blocks, "38;2;255;0;0;48;2;255;0;0m▀"),
        (.kitty, "\u{10EEEE}\u{305}\u{305}\u{10EEEE}\u{305}\u{30D}"),
        (.iterm, "\u{1B}[8A\u{1B}]1337;File=inline=1;"),
        (.sixel, "\u{1B}P0;1;0q\"1;1;160;160#0;2;0;0;100#1;2;100;0;0#1!160~$"),
    ])
    func eachProtocolFloatsInTheSameRectangle(method: PictureProtocol, sample: String) throws {
        let scratch = try Scratch()
        try scratch.write("assets/host.test/a b.png", flag().png.array)
        let output = render(method, in: scratch).output
        #expect(output.utf8.contains(sample.utf8))
        #expect(
            DisplayWidth.of(
                output.lines[0].replacing(
                    /\e(\[[0-9;]*m|_[^\e]*\e\\)/.matchingSemantics(.unicodeScalar), with: "")) == 16 + 2 + 6)
    }

    @Test(arguments: [
        "damaged.png", "text.png", "missing.png", "../outside.png", "%2e%2e/outside.png", "link.png",
    ])
    func aPictureThatCantBeHadGetsAPlaceholder(name: String) throws {
        let scratch = try Scratch()
        try scratch.write("assets/damaged.png", flag().png.array.prefix(60))
        try scratch.write("assets/text.png", "<svg/>".utf8)
        try FileManager.default.createSymbolicLink(
            atPath: scratch.path + "/assets/link.png",
            withDestinationPath: scratch.write("outside.png", flag().png.array))
        let rendering = render(.blocks, url: name, in: scratch)
        #expect(rendering.diagnostics.count == 1)
        #expect(rendering.output.contains("Flag"))
        #expect(rendering.output.contains("beside"))
        #expect(!rendering.output.contains("▀"))
    }

    @Test func refusesTooManyPixels() {
        var limits = Limits()
        limits.picturePixels = 100
        #expect(
            #expect(throws: PictureError.self) { try Bitmap(decoding: flag().png, limits: limits) }?.reason
                .contains("picturePixels") == true)
    }

    @Test func detectsTheProtocol() {
        func detect(_ environment: [String: String], _ attributes: [Int] = []) -> PictureProtocol {
            .detect(environment: { environment[$0] }, attributes: { attributes })
        }
        #expect(
            [
                detect(["TERM": "xterm-kitty"]), detect(["LC_TERMINAL": "iTerm2"]), detect([:], [63, 1, 4]),
                detect([:], [4, 6]),
            ] == [.kitty, .iterm, .sixel, .blocks])
        #expect(detect(["TERM": "xterm-kitty", "TMUX": "x"]) == .blocks)
        #expect(Kitty.diacritics.count == Kitty.maximumCells)
    }

    @Test func aJPEGWithOnlyAWarningIsShown() throws {
        var bytes = try Array(Data(contentsOf: URL(filePath: fixture("pictures/turned.jpg"))))
        bytes.insert(contentsOf: [1, 2, 3], at: try #require(bytes.firstRange(of: [0xFF, 0xDA])).lowerBound)
        #expect(try Bitmap(decoding: ByteBuffer(bytes), limits: Limits()).width == 16)
    }

    @Test func aSequenceForITermStaysUnderOneMebibyte() {
        var bitmap = Bitmap(width: 640, height: 480)
        var random = SeededGenerator(seed: 1)
        for index in bitmap.pixels.indices { bitmap.pixels[index] = .random(in: 1...255, using: &random) }
        let lines = Picture(bitmap: bitmap, identity: 1, style: PictureStyle(.iterm)).lines(width: 80)
        #expect((500_000..<1 << 20).contains(lines.flatMap(\.spans).map(\.text.utf8.count).max() ?? 0))
    }
}
