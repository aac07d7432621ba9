//! Seeded results never change. `docs/randomness.md` says how they come about.

mod vectors;

#[test]
fn seeds_pay_what_they_always_have() {
    let (actual, mut case) = (vectors::vectors(), "");
    for ((actual, expected), number) in actual.lines().zip(vectors::EXPECTED.lines()).zip(1..) {
        if !expected.starts_with(' ') {
            case = expected;
        }
        assert_eq!(actual, expected, "line {number} of the expected text, under `{case}`");
    }
    assert_eq!(actual.lines().count(), vectors::EXPECTED.lines().count());
}
