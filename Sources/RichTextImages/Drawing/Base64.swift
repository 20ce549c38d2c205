import RichTextModel

extension ByteBuffer {
    var base64: String {
        let digits = ByteView("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
        var text = ByteBuffer()
        for start in stride(from: 0, to: count, by: 3) {
            let bits = Int(self[start]) << 16 | Int(self[start + 1]) << 8 | Int(self[start + 2])
            for digit in 0..<4 {
                text.append(start + digit > count ? 0x3D : digits[bits >> (18 - 6 * digit) & 63])
            }
        }
        return text.string
    }
}
