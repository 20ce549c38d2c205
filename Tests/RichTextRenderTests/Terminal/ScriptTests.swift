import Foundation
import RichTextModel
import TestSupport
import Testing

@testable import RichTextRender

/// Widths and line breaks outside Latin. A language model wrote the sentences.
struct ScriptTests {
    private static let sentences = [
        "मछुआरे सुबह बंदरगाह से निकलते हैं और शाम को ज्वार के साथ लौटते हैं।",
        "জেলেরা ভোরে বন্দর ছেড়ে যায় এবং সন্ধ্যায় জোয়ারের সঙ্গে ফিরে আসে।",
        "மீனவர்கள் காலையில் துறைமுகத்தை விட்டுப் புறப்பட்டு மாலையில் திரும்புகிறார்கள்.",
        "អ្នកនេសាទចេញពីកំពង់ផែនៅពេលព្រឹក ហើយត្រឡប់មកវិញនៅពេលល្ងាច។",
        "တံငါသည်များသည် နံနက်တွင် ဆိပ်ကမ်းမှ ထွက်ခွာပြီး ညနေတွင် ပြန်လာကြသည်။",
        "הַדַּיָּגִים יוצאים מן הנמל ב-5 בבוקר, וחוזרים (לרוב) עם הגאות של הערב.",
    ]
    private static let thai = "ชาวประมงเตรียมเรือใหญ่ไว้ตั้งแต่เช้าวันจันทร์เพื่อจะไปเกาะเล็กๆใกล้น้ำลึก"
    private static let lao = "ຊາວປະມົງອອກເຮືອແຕ່ເຊົ້າແລະກັບມາໃນຕອນແລງພ້ອມປາຈຳນວນຫຼາຍ"

    private func lines(_ text: String, width: Int) -> [String] {
        terminal(width: width, .paragraph([.text(text)]))
    }

    #if os(Linux)
    /// The width by the C library, which terminals go by.
    private func systemWidth(of text: String) throws -> Int {
        typealias Width = @convention(c) (UInt32) -> Int32
        let wcwidth = unsafeBitCast(try #require(dlsym(dlopen(nil, RTLD_NOW), "wcwidth")), to: Width.self)
        let locale = try #require(newlocale(1 << LC_CTYPE, "C.UTF-8", nil))
        let previous = uselocale(locale)
        defer {
            uselocale(previous)
            freelocale(locale)
        }
        return text.unicodeScalars.reduce(0) { $0 + Int(wcwidth($1.value)) }
    }

    @Test(arguments: sentences + [thai, lao])
    func widthsAreThoseOfTheCLibrary(sentence: String) throws {
        #expect(DisplayWidth.of(sentence) == (try systemWidth(of: sentence)))
        for width in 10...40 {
            #expect(try lines(sentence, width: width).filter { try systemWidth(of: $0) > width } == [])
        }
    }
    #endif

    @Test(arguments: sentences + [thai, lao])
    func noLineStartsWithAMarkOrEndsInAStacker(sentence: String) {
        let marks: [Unicode.GeneralCategory] = [.nonspacingMark, .spacingMark]
        let all = (10...40).flatMap { lines(sentence, width: $0) }.map { Array($0.unicodeScalars) }
        #expect(all.filter { marks.contains($0[0].properties.generalCategory) } == [])
        #expect(all.filter { $0.last == "\u{17D2}" || $0.last == "\u{1039}" } == [])
    }

    @Test(arguments: [thai, lao], 10...30)
    func aVowelStaysWithItsLetter(sentence: String, width: Int) {
        let lines = lines(sentence, width: width).map { Array($0.unicodeScalars) }
        #expect(Array(lines.joined()) == Array(sentence.unicodeScalars))
        #expect(lines.filter { "ะาำๅๆฯະາຳໆ".unicodeScalars.contains($0[0]) } == [])
        #expect(
            lines.filter { "เแโใไ\u{E31}\u{E37}ເແໂໃໄ\u{EB1}\u{EBB}".unicodeScalars.contains($0[$0.count - 1]) }
                == [])
    }

    @Test(arguments: [
        ("ชาวประมงเตรียมเรือ", ["ชาวประมง", "เตรียมเรือ"]), ("ปลา ชาวประมง", ["ปลา", "ชาวประมง"]),
        ("ปลา\u{200B}ชาวประมง", ["ปลา\u{200B}", "ชาวประมง"]), ("มามามามาจันทร์มา", ["มามามามา", "จันทร์มา"]),
        ("มามาพร้อมปลามา", ["มามาพร้อม", "ปลามา"]), ("มามามามามตอน", ["มามามามาม", "ตอน"]),
        ("어부 항구에서 떠난다", ["어부", "항구에서", "떠난다"]), ("어부 12시에(밤)", ["어부", "12시에(밤)"]),
        ("가나다라마.바사", ["가나다라", "마.바사"]),
    ])
    func wrapsAtTenColumns(text: String, expected: [String]) { #expect(lines(text, width: 10) == expected) }

    /// Emoji of Unicode 16 and 17.
    @Test(arguments: ["\u{1FAE9}", "\u{1FABE}", "\u{1FA89}", "\u{1F6D8}"])
    func anEmojiThatIsNewerThanTheTablesIsTwoColumns(emoji: String) { #expect(DisplayWidth.of(emoji) == 2) }

    /// Hebrew letters are counted sixteen bytes at a time, and must come out as clusters do.
    @Test(arguments: 0..<4) func hebrewFitsAsItsClustersDo(seed: Int) {
        let alphabet = Array("אבגדהוזחטיכל   a1.\u{5B8}\u{5C1}–東\n".unicodeScalars)
        var random = SeededGenerator(seed: seed)
        for _ in 0..<500 {
            let scalars = (0..<Int.random(in: 1...50, using: &random)).compactMap { _ in
                alphabet.randomElement(using: &random)
            }
            let room = Int.random(in: 2...30, using: &random)
            String(String.UnicodeScalarView(scalars)).withBytes { text in
                var end = 0
                var width = 0
                while end < text.count, text[end] != "\n",
                    case let next = DisplayWidth.cluster(in: text, at: end), width + next.width <= room
                {
                    end = next.end
                    width += next.width
                }
                #expect(
                    DisplayWidth.fit(text, from: 0, room: room) == (end, width),
                    "\(text.string.debugDescription) in \(room)")
            }
        }
    }

    @Test(arguments: [0, 1, 20], [0, 1]) func mirrorsShortScalars(before: Int, after: Int) {
        let turned = Dictionary(uniqueKeysWithValues: zip("()<>[]{}", ")(><][}{"))
        for length in 0..<50 {
            let text = "א(ב ג1דה)וז, [חטי]כלמנ <a> סעפ{צק}רשת אב ג1דהוז, חטיכלמנ a סעפ".prefix(length)
            let padded = String(repeating: "x", count: before) + text + String(repeating: "x", count: after)
            var mirrored = ByteBuffer()
            padded.withBytes { mirrored.append(mirroring: before..<$0.count - after, of: $0) }
            #expect(mirrored.string == String(text.reversed().map { turned[$0] ?? $0 }))
        }
    }
}
