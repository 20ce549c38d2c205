import RichTextRender

enum SiteStylesheet {
    static let text: String = HTMLFormat.stylesheet + HTMLTarget.stylesheet + SiteFrame.stylesheet
}
