import RichTextBase
import Testing

struct RelativeAddressTests {
    @Test(arguments: [
        ("a.html", "b.html", "a.html"), ("a.html", "a.html", "a.html"), ("de/a.html", "", "de/a.html"),
        ("de/a.html", "de/b.html", "a.html"), ("a.html", "de/post/b.html", "../../a.html"),
        ("post/a.html", "posts/a.html", "../post/a.html"), ("post.html", "post/a.html", "../post.html"),
        ("é/a b#.html", "è/c.html", "../%C3%A9/a%20b%23.html"), ("\u{301}/a", "\u{301}/\u{301}/b", "../a"),
    ])
    func leadsFromOneFileToAnother(path: String, source: String, address: String) {
        #expect(path.relativeAddress(from: source) == address)
    }
}
