//! The keys of Corp cards.

use crate::table::*;

fn wall() -> CardDef {
    CardDef::new("Wall", Kind::Ice)
        .strength(1)
        .advanceable(Advanceable::Always)
        .strength_bonus(|game, call| game.counters(call.card, Counter::ADVANCEMENT))
}

#[test]
fn access_resolves_in_any_zone_without_a_rez() -> Outcome {
    let zap = Ability::new(|game, _| game.damage(Harm::NetDamage, 1));
    let mut game = game(Runner, [CardDef::new("Trap", Kind::Asset).access(zap)]);
    let (installed, discarded) = (game.remote("Trap"), game.create(Corp, "Trap", Zone::Discard)?);
    game.blanks(Zone::Hand, 3);
    game.access(installed)?;
    assert_eq!(game.held(), 2);
    game.access(discarded)?;
    assert_eq!(game.held(), 1);
    Ok(())
}

#[test]
fn advanceable_is_held_against_the_cards_face() -> Outcome {
    let asset = |name| CardDef::new(name, Kind::Asset);
    let defs = [
        asset("Shy").advanceable(Advanceable::WhileUnrezzed),
        asset("Bold").advanceable(Advanceable::WhileRezzed),
        asset("Plain"),
    ];
    let mut game = game(Corp, defs);
    let [shy, bold, plain] = ["Shy", "Bold", "Plain"].map(|name| game.remote(name));
    game.advance(shy, Terms::Action)?;
    game.advance(shy, Terms::Action)?;
    game.rez(shy, Terms::Action)?;
    for card in [shy, bold, plain] {
        assert_eq!(game.refuses(|game| game.advance(card, Terms::Action)), Reason::WrongCard);
    }
    assert_eq!((game.counters(shy, Counter::ADVANCEMENT), game.credits(Corp)), (2, 3));
    game.rez(bold, Terms::Action)?;
    game.advance(bold, Terms::Action)?;
    assert_eq!(game.stat(Corp, Stat::CLICKS), 0);
    Ok(())
}

#[test]
fn derezzed_events_are_heard_only_while_installed_and_unrezzed() -> Outcome {
    let advert = CardDef::new("Advert", Kind::Asset)
        .derezzed_event(Event::RUNNER_TURN_ENDS, say("you may rez this"))
        .event(Event::CORP_TURN_BEGINS, gain(Stat::CREDITS, 1));
    let mut game = game(Corp, [advert]);
    game.hand(Corp, "Advert");
    let advert = game.remote("Advert");
    let round = |game: &mut Game| {
        game.begin_turn(Runner)?;
        game.end_turn()?;
        game.begin_turn(Corp).map(|()| (game.said().len(), game.credits(Corp)))
    };
    assert_eq!(round(&mut game)?, (1, 5));
    game.rez(advert, Terms::Action)?;
    assert_eq!(round(&mut game)?, (0, 6));
    game.derez(advert)?;
    assert_eq!(round(&mut game)?, (1, 6));
    Ok(())
}

#[test]
fn derez_effect_runs_after_leave_play_and_not_on_a_trash() -> Outcome {
    let drill = CardDef::new("Drill", Kind::Upgrade)
        .adjust(Measure::Strength, |game, call| {
            i64::from(call.target().is_some_and(|ice| game.zone(ice) == game.zone(call.card)))
        })
        .leave_play(|game, call| game.resolve(call.card, &say("leave-play"), &[]))
        .derez_effect(say("derez-effect"))
        .derezzed_event(Event::DEREZ, say("event"));
    let mut game = game(Corp, [wall(), drill]);
    let (wall, drill) = (game.rezzed("Wall"), game.rezzed("Drill"));
    assert_eq!(game.strength(wall), Some(2));
    game.derez(drill)?;
    assert_eq!(game.strength(wall), Some(1));
    assert_eq!(game.said(), ["leave-play", "derez-effect", "event"]);
    game.rez(drill, Terms::Action)?;
    game.trash(drill, Cause::Effect)?;
    assert_eq!(game.said(), ["leave-play"]);
    Ok(())
}

#[test]
fn init_root_picks_the_server_without_asking() -> Outcome {
    let annex = CardDef::new("Annex", Kind::Upgrade).init_root("HQ").in_play(Stat::HAND_SIZE, 2);
    let mut game = game(Corp, [annex]);
    let annex = game.hand(Corp, "Annex");
    let elsewhere = Install::new(Terms::Action).at(server("R&D"));
    assert_eq!(game.refuses(|game| game.install(annex, elsewhere)), Reason::WrongZone);
    game.install(annex, Terms::Action)?;
    game.rez(annex, Terms::Action)?;
    assert_eq!((game.zone(annex), game.stat(Corp, Stat::HAND_SIZE)), (server("HQ"), 7));
    Ok(())
}

#[test]
fn strength_bonus_adds_to_ice() -> Outcome {
    let mut game = game(Corp, [wall()]);
    let wall = game.rezzed("Wall");
    assert_eq!(game.strength(wall), Some(1));
    game.advance(wall, Terms::Action)?;
    assert_eq!(game.strength(wall), Some(2));
    Ok(())
}

#[test]
fn trash_effect_when_inactive_fires_from_the_hand_and_is_told_the_cause() -> Outcome {
    let redraw = Ability::new(|game, call| game.draw(call.side, 3))
        .req(|_, call| call.targets == [Value::Cause(Cause::Damage)]);
    let mut game =
        game(Runner, [CardDef::new("Grit", Kind::Event).trash_effect_when_inactive(redraw)]);
    game.blanks(Zone::Deck, 6);
    let grit = game.hand(Runner, "Grit");
    game.damage(Harm::NetDamage, 1)?;
    assert_eq!((game.cards(Runner, &Zone::Discard), game.held()), (vec![grit], 3));
    Ok(())
}

#[test]
fn a_plain_trash_effect_needs_an_active_card_that_is_really_trashed() -> Outcome {
    let save = Ability::new(|game, _| game.avert(1)).cost(Cost::TrashSelf);
    let decoy = CardDef::new("Decoy", Kind::Resource).prevent(Harm::Trash(Kind::Resource));
    let mine = CardDef::new("Mine", Kind::Resource).trash_effect(say("boom"));
    let mut game = game(Runner, [mine, decoy.ability(save)]);
    let held = game.hand(Runner, "Mine");
    let [moved, saved, decoy] = ["Mine", "Mine", "Decoy"].map(|name| game.rig(name));
    game.trash(held, Cause::Effect)?;
    game.move_to(moved, Zone::Discard)?;
    let use_decoy = [Answer::Pick(Value::Ability(decoy, 0))];
    assert!(!game.with_answers(&use_decoy, |game| game.trash(saved, Cause::Effect))?);
    assert!(game.said().is_empty());
    assert!(game.trash(saved, Cause::Effect)?);
    assert_eq!(game.said(), ["boom"]);
    Ok(())
}

#[test]
fn rez_req_refuses_all_but_a_forced_rez() -> Outcome {
    let judge = CardDef::new("Judge", Kind::Asset)
        .cost(2)
        .rez_req(|game, _| game.stat(Runner, TAGS) > 0)
        .ability(Ability::new(|game, _| game.gain(Runner, TAGS, 1)));
    let mut game = game(Corp, [judge]);
    let (judge, forced) = (game.remote("Judge"), game.remote("Judge"));
    assert_eq!(game.refuses(|game| game.rez(judge, Terms::Action)), Reason::Requirement);
    game.rez(forced, Terms::Forced)?;
    game.gain(Runner, TAGS, 1)?;
    game.rez(judge, Terms::Action)?;
    game.use_ability(judge, 0, &[])?;
    assert_eq!((game.stat(Runner, TAGS), game.credits(Corp)), (2, 3));
    Ok(())
}

#[test]
fn can_host_lists_a_willing_rezzed_host_ahead_of_the_servers() -> Outcome {
    let studio = CardDef::new("Studio", Kind::Asset)
        .can_host(|game, call| game.cards(Corp, &Zone::Hosted(call.card)).len() < 2);
    let mut game = game(Corp, [studio, CardDef::new("Show", Kind::Asset)]);
    game.remote("Studio");
    let on_studio = Zone::Hosted(game.rezzed("Studio"));
    let [first, second, third] = ["Show"; 3].map(|name| game.hand(Corp, name));
    game.install(first, Install::new(Terms::Action).at(on_studio.clone()))?;
    let zones = [on_studio.clone(), server("Remote"), server("Server 1")].map(Value::Zone);
    assert_eq!(
        prompt_of(game.install(second, Terms::Free)).choices,
        Choices::OneOf(zones.to_vec())
    );
    game.with_answers(&[pick_zone(on_studio.clone())], |game| game.install(second, Terms::Free))?;
    assert_eq!(game.cards(Corp, &on_studio), [first, second]);
    assert_eq!(
        prompt_of(game.install(third, Terms::Free)).choices,
        Choices::OneOf(zones[1..].to_vec())
    );
    Ok(())
}
