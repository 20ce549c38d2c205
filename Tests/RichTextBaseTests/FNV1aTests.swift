import RichTextBase
import Testing

struct FNV1aTests {
    /// The values are from the test suite that FNV's authors publish.
    @Test func hashesAsPublished() {
        let hashes = ["foobar", "a", ""].map(FNV1a.of)
        #expect(hashes == [0x8594_4171_F739_67E8, 0xAF63_DC4C_8601_EC8C, 0xCBF2_9CE4_8422_2325])
    }
}
