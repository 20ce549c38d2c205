import RichTextModel

/// Why a picture isn't shown.
struct PictureError: Error, Sendable, Equatable {
    let reason: String
    let rule: Finding.Rule

    init(_ reason: String, rule: Finding.Rule = .picture) {
        self.reason = reason
        self.rule = rule
    }

    static func tooLarge(_ limits: Limits) -> PictureError {
        PictureError("its file is too large (the limit pictureBytes is \(limits.pictureBytes))")
    }
}
