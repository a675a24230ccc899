//! A stranger's script cannot take all the time, the memory or the stack.

use super::*;

/// A kind with no body, and this `step`.
fn marker(name: &str, step: &str) -> String {
    format!(
        "[[kind]]\nname = '{name}'\nparameters = {{ n = 0 }}\nsource = '''fn step() {{ {step} }}'''\n"
    )
}

fn many(count: usize, entity: &str) -> String {
    format!("{{ at = [10, 5], {entity} }},").repeat(count)
}

#[test]
fn work_that_rhai_counts_as_one_operation_is_charged_in_full() {
    let setting = r#"
        let a = []; a.pad(1000, 1); this.a = a;
        let s = "x"; for i in 0..10 { s += s; }
        let m = #{}; for i in 0..250 { m[`k${i}`] = i; }"#;
    let rounds = |work: &str| {
        first_words(&format!(
            "fn id(x) {{ 0 }} fn step() {{ {setting} for i in 0..2500 {{ {work}; }} }}"
        ))
    };
    for cheap in [
        "a[i % 9] = a.len()",
        "this.a[3] += m.k7",
        "a.push(1); a.pop()",
    ] {
        assert_eq!(rounds(cheap), "", "{cheap}");
    }
    for dear in [
        "let b = a",
        "let b = this",
        "let b = this.a",
        "id(a)",
        "alive(a)",
        "a + []",
        "a == this.a",
        "2 in a",
        "a.reverse()",
        "reverse(a)",
        "this.a.insert(0, a.pop()); a.push(this.a.pop())",
        "a.extract(0).len()",
        "a.some(|| true)",
        "a.sort()",
        "a.dedup(|x, y| false)",
        "[].pad(1000, 0)",
        "[0].contains(a)",
        "m.keys().len()",
        "for x in a { break; }",
        "s[1000]",
        "s[9..]",
        "s[5] = 'y'",
        "s - \"y\"",
        "s -= \"y\"",
        "s.chars()",
        "print(s)",
        "try { m.values().nothing() } catch {}",
        "try { print(1, 2, 3, 4, 5, 6, 7, 8) } catch {}",
        "peek(position(), 0, 360, 900)",
        "raycast(vec(0, 20), vec(900, 20), 255)",
    ] {
        assert!(
            rounds(dear).contains("ran too long"),
            "{dear}: {}",
            rounds(dear)
        );
    }
}

#[test]
fn no_value_grows_past_its_limit_by_any_way_round() {
    for (body, words) in [
        (
            "let a = []; for i in 0..1000 { a = [a]; } print(a);",
            "deep",
        ),
        ("for i in 0..1000 { this.a = #{ a: this.a }; }", "deep"),
        ("let a = [0]; loop { a[0] = a; }", "deep"),
        ("[1].pad(9223372036854775807, [1, 2]);", "too large"),
        ("let a = [0, 0]; loop { a[0] = a; a[1] = a; }", "too large"),
        ("let s = \"x\"; loop { s += 'x'; }", "too large"),
        (
            "let s = \"xx\"; let r = 0..1; loop { s[r] = \"0123456789\"; }",
            "too large",
        ),
        ("let s = \"\"; loop { s += 123456; }", "too large"),
        (
            "let s = \"x\"; loop { try { s = `${s}${s}`; } catch {} }",
            "too large",
        ),
        ("[1, 2].sort(|a, b| { loop {} });", "ran too long"),
        ("[1, 2].dedup(|a, b| { loop {} })", "ran too long"),
    ] {
        let said = on_a_small_stack(|| first_words(&format!("fn step() {{ {body} }}")));
        assert!(
            said.contains("stopped") && said.contains(words),
            "{body}: {said}"
        );
    }
}

#[test]
fn the_deepest_nesting_that_parses_fits_a_small_stack() {
    let deep = "let deep = []; for i in 0..30 { deep = [deep]; } `${deep}` == `${deep == deep}`;";
    for (open, close) in [
        ("abs(", ")"),
        ("[", "]"),
        ("-", ""),
        ("!", ""),
        ("1 + (", ")"),
        ("{", "}"),
        ("if true {", "}"),
        ("[0][", "]"),
        ("for i in 0..1 {", "}"),
        ("try {", "} catch {}"),
        ("`${", "}`"),
        ("switch 1 { _ => ", "}"),
        ("#{a: ", "}"),
        ("[0].map(|x| ", ")"),
        ("[].a.b.c(", ")"),
        ("this.a = {", "}"),
        ("() ?? {", "}"),
        ("", " < 1"),
        ("[0][0].abs().", ""),
    ] {
        on_a_small_stack(|| {
            let source = |depth: usize| {
                let nest = [open.repeat(depth), "step()".into(), close.repeat(depth)].concat();
                format!("fn step() {{ {deep} let x = {{ {nest} }}; }}")
            };
            let parses = |depth: &usize| {
                Level::parse(&text(1.0, &with_ship(5.0, 9.0, ""), &kind(&source(*depth)))).is_ok()
            };
            let deepest = (1..40).rev().find(parses).expect(open);
            assert!(deepest < 39 && !parses(&5000), "{open}");
            let said = first_words(&source(deepest));
            assert!(said.contains("stopped"), "{open}: {said}");
        });
    }
}

#[test]
fn the_greedy_are_stopped_and_the_thrifty_are_not_wherever_they_come() {
    let counting = "for i in 0..this.n { let x = i; } score(1);";
    let thrifty = many(5, "kind = 'meek', n = 2000") + &*many(5, "kind = 'glutton', n = 10");
    for greedy in [60, 3000].map(|count| many(count, "kind = 'glutton', n = 5000")) {
        for entities in [thrifty.clone() + &*greedy, greedy.clone() + &*thrifty] {
            let kinds = marker("meek", counting)
                + &*marker(
                    "glutton",
                    &counting.replace("score(1)", "if this.n < 99 { score(1) }"),
                );
            let mut game = game(0.0, &with_ship(5.0, 9.0, &entities), &kinds);
            play(&mut game, "20");
            assert_eq!(game.frame().score, 10 * 20);
            let is_fair = |it: &&str| it.starts_with("glutton") && it.contains("greediest");
            assert!(
                !said(&game).is_empty() && said(&game).iter().all(is_fair),
                "{:?}",
                said(&game)
            );
        }
    }
}

#[test]
fn a_busy_tick_is_paid_for_from_savings_but_a_restart_does_not_refill_them() {
    let crowd = many(50, "kind = 'thing'");
    let mut once = game(
        0.0,
        &with_ship(5.0, 9.0, &crowd),
        &marker(
            "thing",
            "if now() % 10 == 1 { for i in 0..6000 { let x = i; } }",
        ),
    );
    play(&mut once, "25");
    assert_eq!(said(&once), [""; 0]);

    let mut above_the_sky = game(
        0.0,
        &with_ship(5.0, 900.0, &crowd),
        &marker("thing", "for i in 0..6000 { let x = i; }"),
    );
    let events = play(&mut above_the_sky, "10");
    assert_eq!(
        ticks_of(&events, Kind::Ship, Happening::Restarted).len(),
        10
    );
    assert!(said(&above_the_sky)[0].contains("greediest"));
}

#[test]
fn what_scripts_make_and_keep_is_limited_and_others_can_still_shoot() {
    let gun = marker("gun", "fire(0, 5, 0.1); score(1);");
    for step in [
        r#"create("thing", position());"#,
        r#"for i in 0..8 { create("thing", position()); }"#,
        r#"for i in 0..8 { create("fuel", vec(random() * 80, 12 + random() * 9)); }"#,
        r#"if this.a == () { this.a = []; this.a.pad(900, vec(0, 0)); create("thing", position()); }"#,
    ] {
        let entities = many(20, "kind = 'thing'") + "{kind = 'gun', at = [30, 2]}";
        let mut game = game(
            0.0,
            &with_ship(5.0, 9.0, &entities),
            &(marker("thing", step) + &*gun),
        );
        play(&mut game, "40");
        assert!(game.frame().sprites.len() < 4100, "{step}");
        assert!(said(&game)[0].starts_with("thing"), "{step}");
        assert_eq!(game.frame().score, 40, "{step}");
    }
}

#[test]
fn a_pile_counts_for_more_than_its_number() {
    let step = r#"for i in 0..8 { create("laser", position()); }"#;
    let mut game = game(
        0.0,
        &with_ship(5.0, 9.0, &many(1, "kind = 'thing'")),
        &marker("thing", step),
    );
    play(&mut game, "30");
    assert!(said(&game)[0].contains("4000 points") && game.frame().sprites.len() < 200);
}

#[test]
fn things_that_gather_are_thinned_and_sooner_if_they_have_many_pieces() {
    let corner = |index: u8| {
        let at = geom::Angle::degrees(f32::from(index) * 5.625).direction()
            * f32::from(1 + index % 2)
            * 0.3;
        format!("[{}, {}],", at.x, at.y)
    };
    let star = format!("outline = [{}]", String::from_iter((0..64).map(corner)));
    let script = kind("fn step() { set_position(vec(20, 5)); }");
    for (shape, count, most_left) in [("radius = 0.5", 300, 100), (&star, 12, 4)] {
        let mut game = game(
            0.0,
            &with_ship(5.0, 9.0, &many(count, "kind = 'thing'")),
            &script.replace("radius = 0.5", shape),
        );
        play(&mut game, "1");
        assert!(said(&game)[0].contains("too many moving things"));
        assert!(
            (4..=3 + most_left).contains(&game.frame().sprites.len()),
            "{shape}"
        );
    }
}

#[test]
fn what_is_removed_no_longer_counts() {
    let step = "for i in 0..8 { remove(create(\"fuel\", vec(random() * 30, 20))); }";
    let mut game = game(
        0.0,
        &with_ship(5.0, 9.0, &many(10, "kind = 'thing'")),
        &marker("thing", step),
    );
    play(&mut game, "60");
    assert_eq!(said(&game), [""; 0]);
}

#[test]
fn a_script_that_would_take_long_to_read_is_refused() {
    let switches = [
        "switch 1 { 0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19 => {".repeat(4),
        "1".into(),
        "} }".repeat(4),
    ]
    .concat();
    for (body, words) in [
        (
            String::from_iter((0..3000).map(|n| format!("let v{n};"))),
            "different names",
        ),
        ("|x| 1;".repeat(3000), "256 functions"),
        (switches, "`switch`"),
    ] {
        let level = text(
            1.0,
            &with_ship(5.0, 9.0, ""),
            &kind(&format!("fn step() {{ {body} }}")),
        )
        .replace("format = 1", "format = 2");
        let error = Level::parse(&level).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_field_that_is_set_is_charged_as_one_that_is_read() {
    let chain = format!("m{} = 1", ".a".repeat(12));
    let nested = format!("{}0{}", "#{a: ".repeat(6), "}".repeat(6));
    let setting = format!("let m = {nested}; m{} = {nested};", ".a".repeat(6));
    let rounds = |count| {
        first_words(&format!(
            "fn step() {{ {setting} for i in 0..{count} {{ {chain}; }} }}"
        ))
    };
    assert_eq!(rounds(1000), "");
    assert!(rounds(6000).contains("too long"));
}
