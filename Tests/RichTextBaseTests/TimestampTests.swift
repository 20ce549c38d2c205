import RichTextBase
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
    }

    @Test(arguments: [
        ("2023/03/05", "2023-03-05"), ("Jul 08 2022", "2022-07-08"), ("31 Jan 2024", "2024-01-31"),
        ("2014-3-3", "2014-03-03"), ("March 1st, 2016 9:30 pm", "2016-03-01T21:30"),
        ("Mon, 14 Mar 2016 09:30:00 +0100", "2016-03-14T09:30:00+01:00"), ("03/05/2023", nil),
        ("31.01.2024", "2024-01-31"), ("1/31/2024 9:30 pm", "2024-01-31T21:30"),
        ("5/5/2024", "2024-05-05"), ("13/13/2024", nil), ("1.2.3", nil),
        ("30 Feb 2024", nil), ("Mayday 5 2024", nil),
    ])
    func readsWhatPeopleWriteUnlessItIsAmbiguous(written: String, stored: String?) {
        #expect(Timestamp(written: written)?.asInContentful == stored)
    }
}
