/// Where a view stands that text wraps around, for an app that lays it out itself.
public struct FloatPlacement: Sendable, Hashable {
    /// The side of the screen. Beside right-to-left text, it is mirrored already.
    public let side: Placement.Side
    /// The width in characters, if the view names one.
    public let columns: Int?

    package init(_ view: FloatingView) {
        let other: Placement.Side = view.side == .left ? .right : .left
        side = view.isMirrored ? other : view.side
        columns = view.width
    }

    /// The width to give the view, in the unit of the arguments. It is at most half of `available`.
    ///
    /// It is nil where too little room would be left for text, as on a phone. Show the view as a block then.
    public func width(in available: Double, characterWidth: Double) -> Double? {
        let wanted = columns.map { Double($0) * characterWidth } ?? available * 2 / 5
        let width = min(wanted, available / 2)
        return available - width >= 28 * characterWidth ? width : nil
    }
}
