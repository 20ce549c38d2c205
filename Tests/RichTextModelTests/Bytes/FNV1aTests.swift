import RichTextModel
import Testing

struct FNV1aTests {
    /// The values are from the test suite that FNV's authors publish.
    @Test func hashesBuffersOfAnyLengthTogether() {
        let buffers = ["foobar", "a", "", "foobar", "a"].map { ByteBuffer($0.utf8) }
        #expect(
            FNV1a.ofEach(buffers) == [
                0x8594_4171_F739_67E8, 0xAF63_DC4C_8601_EC8C, 0xCBF2_9CE4_8422_2325, 0x8594_4171_F739_67E8,
                0xAF63_DC4C_8601_EC8C,
            ])
    }
}
