import CPNG
import CTurboJPEG
import CWebP
import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension Bitmap {
    /// Decodes PNG, JPEG or WebP. The size is checked before any pixel is read.
    init(decoding file: ByteBuffer, limits: Limits) throws(PictureError) {
        guard file.count <= limits.pictureBytes else { throw .tooLarge(limits) }
        self = try file.withBytes { bytes throws(PictureError) in
            if bytes[0] == 0x89, bytes.has("PNG", at: 1) { return try Self.png(bytes, limits) }
            if bytes[0] == 0xFF, bytes[1] == 0xD8 { return try Self.jpeg(bytes, limits) }
            if bytes.has("RIFF", at: 0), bytes.has("WEBP", at: 8) { return try Self.webP(bytes, limits) }
            throw PictureError("its file is not PNG, JPEG or WebP")
        }
    }

    private static func check(width: Int, height: Int, _ limits: Limits) throws(PictureError) {
        guard width > 0, height > 0 else { throw PictureError("its file is damaged") }
        guard width <= limits.picturePixels / height else {
            throw PictureError(
                "it has \(width) × \(height) pixels (the limit picturePixels is \(limits.picturePixels))")
        }
    }

    private static func png(_ bytes: ByteView, _ limits: Limits) throws(PictureError) -> Bitmap {
        // libpng keeps the address of this structure between calls.
        let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        image.initialize(to: png_image())
        defer {
            png_image_free(image)
            image.deallocate()
        }
        image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
        guard png_image_begin_read_from_memory(image, bytes.buffer.baseAddress, bytes.count) != 0 else {
            throw PictureError("its PNG file is damaged")
        }
        try check(width: Int(image.pointee.width), height: Int(image.pointee.height), limits)
        image.pointee.format = RICHTEXT_PNG_RGBA
        image.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
        var bitmap = Bitmap(width: Int(image.pointee.width), height: Int(image.pointee.height))
        guard png_image_finish_read(image, nil, &bitmap.pixels, 0, nil) != 0 else {
            throw PictureError("its PNG file is damaged")
        }
        return bitmap
    }

    private static func jpeg(_ bytes: ByteView, _ limits: Limits) throws(PictureError) -> Bitmap {
        let decoder = tjInitDecompress()
        defer { tjDestroy(decoder) }
        var width = Int32(0)
        var height = Int32(0)
        var subsampling = Int32(0)
        var colors = Int32(0)
        // Cameras and editors write many files that the decoder warns about, and still decodes.
        func succeeded(_ status: Int32) -> Bool {
            status == 0 || tjGetErrorCode(decoder) == TJERR_WARNING.rawValue
        }
        guard
            succeeded(
                tjDecompressHeader3(
                    decoder, bytes.buffer.baseAddress, UInt(bytes.count), &width, &height, &subsampling, &colors
                ))
        else {
            throw PictureError("its JPEG file is damaged")
        }
        try check(width: Int(width), height: Int(height), limits)
        guard colors != TJCS_CMYK.rawValue, colors != TJCS_YCCK.rawValue else {
            throw PictureError("its JPEG file is in CMYK")
        }
        // The decoder halves a photograph far more quickly than scaling would.
        for _ in 0..<3 where min(width, height) >= 1600 {
            width = (width + 1) / 2
            height = (height + 1) / 2
        }
        var bitmap = Bitmap(width: Int(width), height: Int(height))
        let status = bitmap.pixels.withUnsafeMutableBytes { pixels in
            tjDecompress2(
                decoder, bytes.buffer.baseAddress, UInt(bytes.count),
                pixels.bindMemory(to: UInt8.self).baseAddress, width, 0, height, TJPF_RGBA.rawValue,
                TJFLAG_LIMITSCANS)
        }
        guard succeeded(status) else { throw PictureError("its JPEG file is damaged") }
        return bitmap.oriented(orientation(ofJPEG: bytes))
    }

    /// The orientation in the file's EXIF data, or 1.
    private static func orientation(ofJPEG bytes: ByteView) -> Int {
        var segment = 2
        while bytes[segment] == 0xFF, bytes[segment + 1] != 0xDA,
            !(bytes[segment + 1] == 0xE1 && bytes.has("Exif\0\0", at: segment + 4))
        {
            segment += 2 + Int(bytes[segment + 2]) << 8 + Int(bytes[segment + 3])
        }
        guard bytes[segment + 1] == 0xE1 else { return 1 }
        let tiff = segment + 10
        func number(at offset: Int, size: Int) -> Int {
            (0..<size).reduce(0) {
                $0 << 8 | Int(bytes[tiff + offset + (bytes[tiff] == "M" ? $1 : size - 1 - $1)])
            }
        }
        let directory = number(at: 4, size: 4)
        let entries = (0..<number(at: directory, size: 2)).lazy.map { directory + 2 + $0 * 12 }
        return entries.first { number(at: $0, size: 2) == 0x0112 }.map { number(at: $0 + 8, size: 2) } ?? 1
    }

    private static func webP(_ bytes: ByteView, _ limits: Limits) throws(PictureError) -> Bitmap {
        var width = Int32(0)
        var height = Int32(0)
        guard WebPGetInfo(bytes.buffer.baseAddress, bytes.count, &width, &height) != 0 else {
            throw PictureError("its WebP file is damaged")
        }
        try check(width: Int(width), height: Int(height), limits)
        var bitmap = Bitmap(width: Int(width), height: Int(height))
        let isDecoded = bitmap.pixels.withUnsafeMutableBytes { pixels in
            WebPDecodeRGBAInto(
                bytes.buffer.baseAddress, bytes.count, pixels.bindMemory(to: UInt8.self).baseAddress,
                pixels.count, width * 4) != nil
        }
        guard isDecoded else { throw PictureError("its WebP file is damaged or animated") }
        return bitmap
    }

    /// The picture as a PNG file.
    var png: ByteBuffer {
        var image = png_image()
        image.version = png_uint_32(PNG_IMAGE_VERSION)
        image.format = RICHTEXT_PNG_RGBA
        image.flags = png_uint_32(PNG_IMAGE_FLAG_FAST)
        image.width = png_uint_32(width)
        image.height = png_uint_32(height)
        var file = ByteBuffer()
        file.append(atMost: pixels.count * 5 + height * 2 + 1024) { space in
            var size = space.count
            return png_image_write_to_memory(&image, space.baseAddress, &size, 0, pixels, 0, nil) != 0
                ? size : 0
        }
        return file
    }
}

extension ByteBuffer {
    var base64: String { withBytes { Data($0.buffer).base64EncodedString() } }
}
