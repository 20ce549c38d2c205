import RichTextModel

/// Why a picture isn't shown.
struct PictureError: Error, Sendable, Equatable {
    let reason: String

    init(_ reason: String) { self.reason = reason }

    static func tooLarge(_ limits: Limits) -> PictureError {
        PictureError("its file is too large (the limit pictureBytes is \(limits.pictureBytes))")
    }
}
