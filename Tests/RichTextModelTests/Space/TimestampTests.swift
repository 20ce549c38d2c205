import RichTextModel
import Testing

struct TimestampTests {
    @Test(arguments: [
        ("2026-03-01", "2026-03-01T00:00:00Z"), ("2026-03-01T08:00+02:00", "2026-03-01T08:00:00+02:00"),
        ("2026-03-01 08:00:00 +0100", "2026-03-01T08:00:00+01:00"),
        ("2024-02-29T23:59:59.120-0330", "2024-02-29T23:59:59.120-03:30"),
        ("2026-03-01 08:00 UTC", "2026-03-01T08:00:00Z"),
    ])
    func isCompleted(written: String, complete: String) { #expect(Timestamp(written)?.text == complete) }

    @Test(arguments: ["2001-13-45", "2026-02-29", "2026-03-01T25:00", "2026-03", "2026-03-01 or so", "soon"])
    func aDateThatIsNoneIsRefused(text: String) { #expect(Timestamp(text) == nil) }

    @Test(arguments: [("1970-01-01T01:00+01:00", 0), ("2000-03-01", 951_868_800), ("1969-12-31T23:59:59Z", -1)])
    func knowsItsInstant(text: String, seconds: Int) throws {
        let date = try #require(Timestamp(text))
        #expect(date.secondsSince1970 == seconds)
        #expect(Timestamp(secondsSince1970: seconds, offset: date.offset) == date)
    }
}
