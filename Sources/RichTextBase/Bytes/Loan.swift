/// Lets objects reach an `inout` value for the length of one call. A use after that call traps.
@usableFromInline
package final class Loan<Value: ~Copyable> {
    @usableFromInline var address: UnsafeMutablePointer<Value>?

    private init(_ address: UnsafeMutablePointer<Value>) { self.address = address }

    package static func of<Result>(_ value: inout Value, _ body: (Loan) -> Result) -> Result {
        withUnsafeMutablePointer(to: &value) { address in
            let loan = Loan(address)
            defer { loan.address = nil }
            return body(loan)
        }
    }

    @inlinable
    package func with<Result>(_ body: (inout Value) -> Result) -> Result {
        guard let address else { preconditionFailure("the loan has ended") }
        return body(&address.pointee)
    }
}
