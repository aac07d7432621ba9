//! The keys of Runner cards, and the rest.

use crate::table::*;

#[test]
fn install_cost_bonus_can_make_a_card_free_but_never_pays_out() -> Outcome {
    const PASSED_ALL_ICE: Event = Event::new("passed all ice");
    let shard = CardDef::new("Shard", Kind::Resource).cost(7).install_cost_bonus(|game, _| {
        let is_in = game.times_this_turn(PASSED_ALL_ICE) > 0;
        if is_in { vec![Cost::credits(-15), Cost::clicks(-1)] } else { vec![] }
    });
    let mut game = game(Runner, [shard]);
    let shard = game.hand(Runner, "Shard");
    assert_eq!(game.install_cost(shard, Terms::Action)?, [Cost::clicks(1), Cost::credits(7)]);
    let refusal = game.refuses(|game| game.install(shard, Terms::Action));
    assert_eq!(refusal, Reason::CannotPay(Cost::credits(7)));
    game.emit(Runner, PASSED_ALL_ICE, &[])?;
    game.install(shard, Terms::Action)?;
    assert_eq!(game.zone(shard), Zone::Rig);
    assert_eq!((game.credits(Runner), game.stat(Runner, Stat::CLICKS)), (5, 4));
    Ok(())
}

#[test]
fn strength_bonus_adds_to_an_icebreaker_and_outlasts_boosts() -> Outcome {
    let study = Ability::new(|game, call| game.add_counters(call.card, POWER, 1));
    let primer = CardDef::new("Primer", Kind::Program)
        .memory(1)
        .ability(study.cost(Cost::credits(2)))
        .strength_bonus(|game, call| game.counters(call.card, POWER));
    let mut game = game(Runner, [primer]);
    let primer = game.rig("Primer");
    game.gain(Runner, Stat::CREDITS, 1)?;
    assert_eq!((game.strength(primer), game.stat(Runner, Stat::MEMORY)), (Some(0), 3));
    game.use_ability(primer, 0, &[])?;
    game.use_ability(primer, 0, &[])?;
    assert_eq!((game.strength(primer), game.credits(Runner)), (Some(2), 2));
    game.add_counters(primer, Counter::BOOST, 3)?;
    assert_eq!(game.strength(primer), Some(5));
    game.reset_run();
    assert_eq!(game.strength(primer), Some(2));
    Ok(())
}

#[test]
fn hosting_takes_only_a_card_that_passes_and_falls_with_it() -> Outcome {
    let tuning = CardDef::new("Tuning", Kind::Hardware)
        .hosting(|game, host| game.has_subtype(host, "icebreaker"))
        .adjust(Measure::Strength, |game, call| {
            i64::from(call.target().map(Zone::Hosted) == Some(game.zone(call.card)))
        });
    let sprite = CardDef::new("Sprite", Kind::Program).subtype("Icebreaker").strength(2);
    let mut game = game(Runner, [tuning, sprite, CardDef::new("Tool", Kind::Program)]);
    let tuning = game.hand(Runner, "Tuning");
    assert_eq!(game.refuses(|game| game.install(tuning, Terms::Action)), Reason::NoChoice);
    let (sprite, tool) = (game.rig("Sprite"), game.rig("Tool"));
    let install_on = |game: &mut Game, host| {
        game.with_answers(&[pick_zone(Zone::Hosted(host))], |game| {
            game.install(tuning, Terms::Action)
        })
    };
    assert!(matches!(game.fails(|game| install_on(game, tool)), GameError::BadAnswer(_)));
    install_on(&mut game, sprite)?;
    assert_eq!(game.cards(Runner, &Zone::Hosted(sprite)), [tuning]);
    assert_eq!((game.strength(sprite), game.strength(tool)), (Some(3), Some(0)));
    game.move_to(sprite, Zone::Hand)?;
    assert_eq!(game.zone(tuning), Zone::Discard);
    Ok(())
}

#[test]
fn additional_cost_is_paid_with_the_printed_cost_or_not_at_all() -> Outcome {
    let shift = CardDef::new("Shift", Kind::Event).cost(2).additional_cost(Cost::clicks(3));
    let mut game = game(Runner, [shift.own(gain(Stat::CREDITS, 10))]);
    let shift = game.hand(Runner, "Shift");
    game.gain(Runner, Stat::CLICKS, -1)?;
    let refusal = game.refuses(|game| game.play(shift, Terms::Action));
    assert_eq!(refusal, Reason::CannotPay(Cost::clicks(4)));
    game.begin_turn(Runner)?;
    game.play(shift, Terms::Action)?;
    assert_eq!((game.credits(Runner), game.stat(Runner, Stat::CLICKS)), (13, 0));
    assert_eq!(game.zone(shift), Zone::Discard);
    Ok(())
}

#[test]
fn additional_cost_stays_due_when_only_the_rez_cost_is_waived() -> Outcome {
    let sniper = CardDef::new("Sniper", Kind::Ice).cost(9).additional_cost(Cost::Forfeit(1));
    let mut game = game(Corp, [sniper]);
    let (sniper, free) = (game.remote("Sniper"), game.remote("Sniper"));
    game.rez(free, Terms::Free)?;
    let rez = |game: &mut Game| game.rez(sniper, Terms::AdditionalOnly);
    assert_eq!(game.refuses(rez), Reason::CannotPay(Cost::Forfeit(1)));
    let plan = game.scored("Plan");
    game.with_answers(&[Answer::Pick(Value::Card(plan))], rez)?;
    assert_eq!((game.zone(plan), game.stat(Corp, Stat::AGENDA_POINTS)), (Zone::Removed, 0));
    Ok(())
}

#[test]
fn flags_can_make_a_card_untrashable_while_rezzed() -> Outcome {
    let while_rezzed = |game: &Game, call: &Call| game.card(call.card).unwrap().is_active();
    let mut game =
        game(Corp, [CardDef::new("Keep", Kind::Ice).flag(Flag::UNTRASHABLE, while_rezzed)]);
    let keep = game.rezzed("Keep");
    assert!(!game.trash(keep, Cause::Effect)?);
    assert_eq!(game.zone(keep), server("Remote"));
    game.derez(keep)?;
    assert!(game.trash(keep, Cause::Effect)?);
    assert_eq!(game.zone(keep), Zone::Discard);
    Ok(())
}

#[test]
fn flags_guard_strength_stop_stealing_and_keep_a_stolen_agendas_abilities() -> Outcome {
    let defs = [
        CardDef::new("Acid", Kind::Program).adjust(Measure::Strength, |_, _| -1),
        CardDef::new("Firm", Kind::Ice).strength(4).flag(Flag::CANNOT_LOWER_STRENGTH, |_, _| true),
        CardDef::new("Lock", Kind::Upgrade).flag(Flag::STOPS_STEALING, |_, _| true),
        agenda("Loot", 3, 1)
            .ability(gain(Stat::CREDITS, 1))
            .flag(Flag::ABILITIES_WHEN_STOLEN, |_, _| true),
    ];
    let mut game = game(Runner, defs);
    let acid = game.rig("Acid");
    let [firm, lock, loot] = ["Firm", "Lock", "Loot"].map(|name| game.remote(name));
    assert_eq!((game.strength(firm), game.strength(acid)), (Some(4), Some(-1)));
    game.access(loot)?;
    assert_eq!(game.zone(loot), server("Remote"));
    game.move_to(lock, Zone::Hand)?;
    game.access(loot)?;
    game.use_ability(loot, 0, &[])?;
    assert_eq!(game.credits(Runner), 6);
    Ok(())
}

#[test]
fn move_zone_lets_a_card_listen_from_the_discard() -> Outcome {
    let comeback = Ability::new(|game, call| game.move_to(call.card, Zone::Hand));
    let jingle = CardDef::new("Jingle", Kind::Operation)
        .event(Event::CORP_TURN_BEGINS, comeback.optional("Take it back?"))
        .move_zone(|game, call| match game.zone(call.card) {
            Zone::Discard => game.listen(call.card),
            _ => Ok(()),
        });
    let mut game = game(Corp, [jingle]);
    let [first, second, third] = ["Jingle"; 3].map(|name| game.hand(Corp, name));
    game.play(first, Terms::Action)?;
    game.play(second, Terms::Action)?;
    game.trash(third, Cause::Unpreventable)?;
    game.with_answers(&vec![Answer::Yes; 3], |game| game.begin_turn(Corp))?;
    assert_eq!(game.cards(Corp, &Zone::Hand), [third, second, first]);
    // Back in hand they are deaf again, so this asks nothing.
    game.begin_turn(Corp)
}

#[test]
fn suppress_keeps_an_event_and_its_refill_from_one_card() -> Outcome {
    const RUSHED: Counter = Counter::new("rushed");
    let rush = Ability::new(|game, call| {
        let card = call.target().ok_or(Reason::NoChoice)?;
        game.rez(card, Terms::NoClick)?;
        game.add_counters(card, RUSHED, 1)
    });
    let forget = Ability::new(|game, _| {
        game.select(|_| true).into_iter().try_for_each(|card| game.add_counters(card, RUSHED, -1))
    });
    let camp = CardDef::new("Camp", Kind::Asset)
        .ability(rush)
        .event(Event::CORP_TURN_BEGINS, say("camp hears it"))
        .event(Event::CORP_TURN_ENDS, forget)
        .suppress(Event::CORP_TURN_BEGINS, |game, call| {
            call.target().is_some_and(|receiver| game.counters(receiver, RUSHED) > 0)
        });
    let income = gain(Stat::CREDITS, 2).cost(Cost::Counter(POWER, 2));
    let advert = CardDef::new("Advert", Kind::Asset).cost(3).data(POWER, 16).recurring(1);
    let mut game = game(Corp, [camp, advert.event(Event::CORP_TURN_BEGINS, income)]);
    let (camp, advert) = (game.rezzed("Camp"), game.remote("Advert"));
    game.use_ability(camp, 0, &[Value::Card(advert)])?;
    game.add_counters(advert, Counter::RECURRING, -1)?;
    let counters =
        |game: &Game| [POWER, Counter::RECURRING].map(|kind| game.counters(advert, kind));
    game.begin_turn(Corp)?;
    assert_eq!((counters(&game), game.credits(Corp)), ([16, 0], 2));
    assert_eq!(game.said(), ["camp hears it"]);
    game.end_turn()?;
    game.begin_turn(Corp)?;
    assert_eq!((counters(&game), game.credits(Corp)), ([14, 1], 4));
    Ok(())
}

#[test]
fn a_current_stays_active_until_another_is_played() -> Outcome {
    let tax = CardDef::new("Tax", Kind::Current).adjust(Measure::InstallCost, |_, _| 1);
    let toll = CardDef::new("Toll", Kind::Current).adjust(Measure::StealCost, |_, _| 2);
    let mut game =
        game(Corp, [tax, toll.adjust(Measure::RezCost, |_, _| 1), CardDef::new("Gate", Kind::Ice)]);
    let (tax, toll, blank) =
        (game.hand(Corp, "Tax"), game.hand(Corp, "Toll"), game.hand(Runner, "Blank"));
    game.play(tax, Terms::Action)?;
    assert_eq!(game.install_cost(blank, Terms::NoClick)?, [Cost::credits(1)]);
    game.play(toll, Terms::Action)?;
    assert_eq!(
        (game.zone(tax), game.install_cost(blank, Terms::NoClick)?),
        (Zone::Discard, vec![])
    );
    game.rezzed("Gate");
    let plan = game.remote("Plan");
    game.with_answers(&[Answer::Yes], |game| game.access(plan))?;
    assert_eq!((game.credits(Corp), game.credits(Runner)), (4, 3));
    Ok(())
}
