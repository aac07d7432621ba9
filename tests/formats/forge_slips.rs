//! Typing slips in scripts and editions.

use spoils::Code;
use spoils::formats::forge::CardLoader;

const ANT: &str = "Name:Ant\nManaCost:G\nTypes:Creature Insect";
const OLD: &str = "[metadata]\nCode=OLD\n[cards]\n1 C Ant";

/// The line and help of each warning.
fn slips(script: &str, edition: &str) -> Vec<(usize, String)> {
    let loaded = CardLoader::new().script(script).edition(edition).finish().unwrap();
    assert!(loaded.warnings.iter().all(|warning| warning.code() == Code::CardData));
    let slips = loaded.warnings.iter();
    slips.map(|it| (it.location().line().unwrap(), it.help().unwrap().to_owned())).collect()
}

#[test]
fn a_slip_in_an_edition_is_named_at_its_line_with_the_fix() {
    for (lines, line, help) in [
        ("[metadata]\nBoster=1 Common", 6, "did you mean `Booster`?"),
        ("[metadata]\nDtae = 1995-08", 6, "did you mean `Date`?"),
        ("[metadata]\nBooster: 1 Common", 6, "write `Booster=`"),
        ("Booster=1 Common", 5, "it belongs under `[metadata]`"),
        ("[crads]\n2 C Ant", 5, "did you mean `cards`?"),
        ("[Wildcard]\nBsae=Common", 6, "did you mean `Base`?"),
    ] {
        assert_eq!(slips(ANT, &format!("{OLD}\n{lines}")), [(line, help.to_owned())], "{lines}");
    }
}

#[test]
fn a_slip_in_a_script_is_named_at_its_line_with_the_fix() {
    for (line, meant) in [("Orcale:Hi", "Oracle"), ("colors:red", "Colors"), ("Type:Land", "Types")]
    {
        let help = format!("did you mean `{meant}`?");
        assert_eq!(slips(&format!("{ANT}\n{line}"), OLD), [(4, help)]);
    }
}

#[test]
fn keys_that_have_nothing_to_do_with_rewards_are_no_slips() {
    let edition =
        format!("{OLD}\n[metadata]\nBOOSTER=1 Common\nBoosterBox=0\nBorder=White\nType=Core");
    assert_eq!(slips(&format!("{ANT}\nPT:1/1\nText:Hi\n#Name:Old\nSVar:X:1"), &edition), []);
}
