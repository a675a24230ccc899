//! Scripts that move others, send to them, take lists, and end the planet.

use super::*;

fn run(gravity: f32, scene: &str, source: &str, test: impl Fn(&mut Stage)) {
    stage(gravity, &format!("{scene}\n{}", mind(source)), test);
}

#[test]
fn it_places_turns_throws_and_spins_a_crate_and_a_rock() {
    let scene =
        "crate id = 'box', @at(-8, 5, 0)\nrock id = 'slab', loose = true, @box(-9, 8, -7, 9)";
    let source = r#"fn step() { if now() != 100 { return; }
        set_position(find("box"), spot(-1, 5)); set_velocity(find("box"), offset(spot(0, 0), spot(3, 0)));
        set_position(find("slab"), spot(6, 9)); set_angle(find("slab"), 30); set_spin(find("slab"), 20); }"#;
    run(0.0, scene, source, |it| {
        assert!(it.play("99").is_asleep("box"));
        assert_at(it.play("60").place("box"), 2.0, 5.0, 0.05);
        assert_at(it.place("slab"), 6.0, 9.0, 0.01);
        assert_near(it.turned("slab"), 48.6, 0.5);
    });
}

#[test]
fn a_landed_ship_leaves_its_pad_and_a_towing_one_takes_the_orb_along() {
    let source = "fn step() { if now() == 10 { set_position(ship(), spot(3, 6)); } }";
    run(2.0, "", source, |it| {
        assert_at(it.play("40").ship(), 3.0, 5.74, 0.05)
    });

    let source = "fn step() { if now() == 200 { set_position(ship(), spot(-9, 15)); } }";
    run(0.0, "ship @at(9, 3, 0)\norb on = @(9, 0)", source, |it| {
        it.climb(0.5, Input::BEAM, 199).play("2");
        assert_eq!((it.frame().orb, it.deaths()), (OrbState::Lifted, 0));
        assert_at(it.ship(), -9.0, 15.0, 0.05);
        assert_at(
            it.local(it.frame().find(Kind::Orb).unwrap().position),
            -9.0,
            12.5,
            0.05,
        );
        assert!(it.ship_velocity().length() < 1.0);
    });
}

#[test]
fn a_push_lifts_a_landed_ship_if_it_is_more_than_its_weight() {
    for (force, rise) in [("0, 4", 1.0), ("0, 1.9", 0.0), ("50, -9", 0.0)] {
        let source = format!(
            "fn step() {{ if now() > 10 {{ push(ship(), offset(spot(0, 0), spot({force})) ); }} }}"
        );
        run(2.0, "", &source, |it| {
            let seat = it.play("10").ship();
            assert_at(it.play("60").ship() - seat, 0.0, rise, 0.05);
        });
    }
}

#[test]
fn two_numbers_in_brackets_serve_wherever_a_vector_does() {
    let calls = r#"let it = find("box"); set_position(it, <20, 6>); set_velocity(it, <1, 2>); push(it, <30, 0>);
        carve(<25, 3>, 1); blast(<32, 9>); play("gong", <3, 4>); create("crate", <14, 8>); create("crate", <12, 8>, 30);
        set_position(<16, 4>); set_velocity(<0, 1>); push(<9, 0>); show_line(<1, 1>);
        print(`${offset(<1, 1>, <2, 3>)} ${dot(<1, 2>, vec(3, 4))} ${raycast(<9, 5>, <9, -1>, 1).point}`);
        print(`${peek(<20, 4>, 0, 20, 3).len} ${peek(<20, 4>, 0, 20, 3, 2).len}`);"#;
    let [vectors, lists] = [["vec(", ")"], ["[", "]"]].map(|[opening, closing]| {
        let calls = calls.replace('<', opening).replace('>', closing).replace('\n', " ");
        let scene = format!("crate id = 'box', on = @(-8, 0)\nrock brittle = true, @box(4, -1, 8, 3)\nthing @at(0, 12, 0)
            kind name = 'thing', radius = 0.3, movement = 'free', source = 'fn step() {{ if now() == 1 {{ {calls} }} }}'");
        let mut it = Stage::new(Setting::Open, 2.0, &scene);
        assert_eq!(it.play("3").said(), ["[1, 2] 11.0 [9, 0]", "1 0"]);
        (it.game.checksum(), it.frame().sprites)
    });
    assert_eq!(vectors, lists);
}

#[test]
fn an_error_names_what_is_really_wrong() {
    let scene = "turret id = 'gun', range = 1, on = @(9, 0)\nrock id = 'crag', @box(-8, 4, -7, 5)
        rock id = 'chalk', brittle = true, @box(3, -1, 5, 2)\ncrate id = 'box', @at(0, 5, 0)
        joint id = 'pin', kind = 'hinge', a = 'box'\ndoor id = 'gate', slide = @v(0, 4), @box(-12, 0, -11, 4)";
    assert_refused(
        scene,
        &[
            (r#"set_velocity(find("gun"), vec(1, 0))"#, "a fixed thing"),
            (r#"set_spin(find("gun"), 1)"#, "`driven` or `free`"),
            ("set_velocity(vec(1, 0))", "a fixed thing"),
            (
                r#"set_position(find("crag"), vec(1, 9))"#,
                "make it `loose`",
            ),
            (r#"position(find("chalk"))"#, "rock that is fixed"),
            (r#"position(find("pin"))"#, "straight to `drive`"),
            ("draw_line([0, 0], [1, 1])", "lacks a style"),
            ("draw_line(vec(0, 0), vec(1, 1))", "lacks a style"),
            ("carve([1, 2, 3], 1)", "two numbers, not 3"),
            ("blast(7)", "`vec(x, y)` or `[x, y]`"),
            ("show_health(0.0 / 0.0)", "the health is NaN"),
            (r#"show_message("x", 0.0 / 0.0)"#, "the time is NaN"),
            (r#"open("gate", 0.0 / 0.0)"#, "the time is NaN"),
            (
                "draw_circle([0, 0], 1, #{ opacity: 0.0 / 0.0 })",
                "opacity is NaN",
            ),
        ],
    );
}

#[test]
fn a_rider_that_is_refused_a_speed_rides_on() {
    let scene =
        "rock path = [@v(0, 5)], @box(4, 2, 8, 3)\nturret id = 'gun', range = 1, on = @(6, 3)";
    let source = r#"fn step() { try { set_velocity(find("gun"), vec(1, 0)); } catch { } }"#;
    run(2.0, scene, source, |it| {
        let began = it.place("gun");
        assert!(it.play("60").place("gun").y > began.y + 0.5);
    });
}

#[test]
fn moving_rock_leaves_its_path_and_takes_its_riders() {
    let scene = "rock id = 'lift', path = [@v(0, 5)], @box(4, 2, 8, 3)\nturret id = 'gun', range = 1, on = @(6, 3)";
    let source = r#"fn step() {
        if now() == 30 { set_position(find("lift"), spot(-6, 6)); print(round(offset(position(find("lift")), position(find("gun"))).length)); }
        if now() == 60 { set_velocity(find("lift"), offset(spot(0, 0), spot(2, 0))); } }"#;
    run(2.0, scene, source, |it| {
        assert_at(it.play("59").place("lift"), -6.0, 6.0, 0.01);
        assert_eq!(it.said(), ["1.0"]);
        assert_at(it.play("60").place("lift"), -4.0, 6.0, 0.01);
        assert_at(it.place("gun"), -4.0, 6.85, 0.1);
    });
}

#[test]
fn what_cannot_be_moved_or_sent_is_refused() {
    let scene =
        "crate id = 'box', @at(0, 5, 0)\ndoor id = 'gate', slide = @v(0, 4), @box(-8, 0, -7, 4)";
    assert_refused(
        scene,
        &[
            (r#"set_position(find("gate"), position())"#, "its own track"),
            ("set_position(ship(), vec(0, 1e30))", "not a place"),
            ("set_position(ship(), vec(0.0 / 0.0, 1))", "not a place"),
            ("set_angle(ship(), 0.0 / 0.0)", "stopped"),
            ("set_velocity(ship(), vec(1.0 / 0.0, 0))", "stopped"),
            (r#"let it = find("box"); kill(it); set_spin(it, 1)"#, "dead"),
            (
                r#"kill(find("box")); send(find("box"), "hi")"#,
                "alive(find(id))",
            ),
            (r#"send(me(), "hi", || 1)"#, "cannot be sent"),
            (
                r#"let all = []; all.pad(300, 1); send(me(), "hi", all)"#,
                "at most 256",
            ),
            (r#"for i in 0..1001 { send(me(), "hi"); }"#, "1000 messages"),
        ],
    );
}

#[test]
fn the_wildest_speeds_do_no_harm() {
    let source = r#"fn step() { for it in [ship(), find("box")] { if alive(it) {
        set_velocity(it, vec(3e38, -3e38)); set_spin(it, 3e38); } } }"#;
    let mut it = Stage::new(
        Setting::Open,
        2.0,
        &format!("crate id = 'box', @at(0, 5, 0)\n{}", mind(source)),
    );
    assert!(
        it.play("30")
            .frame()
            .sprites
            .iter()
            .all(|it| it.position.is_finite())
    );
    it.check_replay();
}

#[test]
fn messages_are_heard_by_one_entity_in_the_next_tick_in_the_order_sent() {
    let scene = r#"ear id = 'first', tag = 'a', @at(1, 5, 0)
        ear id = 'deaf', tag = 'x', @at(2, 5, 0)
        ear id = 'last', tag = 'b', @at(3, 5, 0)
        kind name = 'ear', parameters = { tag = '' }, source = 'fn hear(message) { print(`${now()} ${this.tag} ${message.name} ${message.value}`); send(message.from, "thanks", me()); }'"#;
    let source = r#"fn step() { if now() == 20 {
            send(find("last"), "one", #{ list: [1, 2.5, "x", true] }); send(find("first"), "two"); send(ship(), "ignored");
            send(find("last"), "three", vec(1, 2)); send(find("deaf"), "late"); let gone = find("deaf"); remove(gone); print(send(gone, "x")); } }
        fn hear(message) { print(`${now()} ${message.value == find("first")}`); }"#;
    run(2.0, scene, source, |it| {
        assert_eq!(
            it.play("30").said(),
            [
                "false",
                r#"21 b one #{"list": [1, 2.5, "x", true]}"#,
                "21 a two ",
                "21 b three [1, 2]",
                "22 false",
                "22 true",
                "22 false",
            ]
        );
    });
}

#[test]
fn a_chain_letter_stops_its_script_and_not_the_game() {
    let source = r#"fn start() { send(me(), "go"); } fn hear(message) { send(me(), "go"); send(me(), "go"); }"#;
    run(2.0, "", source, |it| {
        assert!(matches!(it.play("40").said()[..], [text] if text.contains("1000 messages")));
    });
}

#[test]
fn start_comes_once_before_any_other_hook_and_again_after_a_restart() {
    let scene = r#"kind name = 'egg', source = 'fn start() { print(`egg ${now()}`); this.n = 0; } fn step() { this.n += 1; }'"#;
    let source = r#"fn start() { print(`mind ${now()}`); }
        fn step() { if now() == 5 { create("egg", position()); } if now() == 20 { set_position(ship(), vec(0, 90)); } }"#;
    run(2.0, scene, source, |it| {
        assert_eq!(it.said(), ["mind 0"]);
        assert_eq!(it.play("30").said(), ["mind 0", "egg 5", "mind 20"]);
    });
}

#[test]
fn what_start_makes_starts_too_until_upkeep_ends_the_line() {
    let source = r#"fn start() { draw_circle([0, 0], 1, "red"); create("mind", position()); }"#;
    let it = Stage::new(Setting::Open, 2.0, &mind(source));
    assert!(matches!(it.said()[..], [text] if text.contains("4000 points")));
    let frame = it.frame();
    let drawn = frame
        .sprites
        .iter()
        .filter(|it| !frame.drawings.of(it.id).is_empty());
    assert_eq!(drawn.count(), 2000);
}

#[test]
fn a_script_wins_with_the_planets_bonus_and_the_first_reason() {
    let source = r#"fn step() { if now() == 20 { win("Rescued\n"); win("Again"); } }"#;
    run(2.0, "", source, |it| {
        let end = it.play("60").frame();
        assert_eq!(
            (end.outcome, end.tick, end.loss()),
            (Outcome::Won, Ticks(20), None)
        );
        assert_eq!(end.reason.as_deref(), Some("Rescued"));
        assert_eq!(end.score, 2000);
    });
}

#[test]
fn a_loss_beats_a_win_and_costs_no_ship() {
    for calls in [
        r#"win(); lose("Too slow");"#,
        r#"lose("Too slow"); win(); lose();"#,
    ] {
        run(2.0, "", &format!("fn step() {{ {calls} }}"), |it| {
            let end = it.play("5").frame();
            assert_eq!(
                (end.loss(), end.tick, end.ships_lost),
                (Some(Loss::Script), Ticks(1), 0)
            );
            assert_eq!(end.reason.as_deref(), Some("Too slow"));
        });
    }
}

#[test]
fn a_win_waits_for_a_dead_ship_and_is_lost_with_the_last() {
    let scene = mind("fn step() { if now() == 5 { kill(ship()); win(); } }");
    let mut it = Stage::new(Setting::Open, 2.0, &scene);
    assert_eq!(it.play("100").game.outcome(), Outcome::Flying);
    assert_eq!(it.play("20").game.outcome(), Outcome::Won);

    it.game = Game::new(
        it.game.level(),
        Options::default().carrying_over(1, 0, 500.0),
    );
    let end = it.play("200").frame();
    assert_eq!((end.loss(), end.reason), (Some(Loss::Ships), None));
}

#[test]
fn the_autopilot_wins_by_a_script_and_says_when_one_stops_it() {
    let scene = |ending| {
        let source = format!(r#"fn step() {{ if !alive(find("gun")) {{ {ending}(); }} }}"#);
        format!(
            "turret id = 'gun', range = 1, on = @(-5, 0)\nplan do = 'shoot', what = 'gun'\n{}",
            mind(&source)
        )
    };
    let mut it = Stage::new(Setting::Open, 1.0, &scene("win"));
    crate::win(&it.game)
        .into_iter()
        .for_each(|input| it.tick(input));
    assert_eq!(
        (it.game.outcome(), it.frame().orb),
        (Outcome::Won, OrbState::Resting)
    );

    let mut autopilot = Autopilot::new(&Stage::new(Setting::Open, 1.0, &scene("lose")).game);
    assert!(!matches!(
        autopilot.search(Ticks(5_000)),
        SearchState::Won(_)
    ));
    assert!(
        autopilot
            .stuck()
            .unwrap()
            .to_string()
            .contains("a script ended the planet")
    );
}

fn with_lists(defaults: &str, own: &str, body: &str) -> String {
    let scene = format!(
        "thing {own} @at(0, 5, 0)\nkind name = 'thing', parameters = {{ {defaults} }}, source = 'fn start() {{ {body} }}'"
    );
    Setting::Open.text(1.0, &scene)
}

#[test]
fn parameters_may_be_lists_and_two_numbers_serve_as_either() {
    for (defaults, own, body, said) in [
        (
            "a = [1, 2.5, 'x', true, [3, 4]]",
            "",
            "print(this.a.map(|it| type_of(it)))",
            r#"["f32", "f32", "string", "bool", "vec"]"#,
        ),
        (
            "a = []",
            "a = [7, 8],",
            "print(this.a.map(|it| it * 2))",
            "[14.0, 16.0]",
        ),
        ("a = [1, 2, 3]", "a = [],", "print(this.a.len)", "0"),
        ("a = ['p', 'q']", "", "print(this.a[1])", "q"),
        ("a = [[1, 2], [3, 4]]", "", "print(this.a[1].x)", "3.0"),
        (
            "a = [7, 8]",
            "",
            "let sum = 0; for it in this.a { sum += it; } print(`${sum} ${this.a.len()} ${this.a[1]} ${this.a.x}`)",
            "15.0 2 8.0 7.0",
        ),
    ] {
        assert_eq!(
            Stage::of(Setting::Open, &with_lists(defaults, own, body)).said(),
            [said]
        );
    }
}

#[test]
fn a_default_of_two_numbers_is_read_as_a_list_of_them_is() {
    for reading in [
        "is_empty()",
        "is_empty",
        "contains(7)",
        "contains(9)",
        "index_of(7)",
        "index_of(8, 1)",
        "get(1)",
        "get(2)",
        "map(|it| it * 2)",
        "filter(|it| it > 7)",
        "some(|it| it > 7)",
        "all(|it| it > 7)",
        "find(|it| it < 8)",
        "reduce(|sum, it| sum + it, 0)",
        "extract(1)",
        "extract(0, 1)",
        "order()",
        "zip([1, 2], |a, b| a * b)",
    ] {
        let body = format!("print(this.pair.{reading}); print(this.list.{reading});");
        let it = Stage::of(
            Setting::Open,
            &with_lists("pair = [8, 7], list = []", "list = [8, 7],", &body),
        );
        assert!(
            matches!(it.said()[..], [pair, list] if pair == list),
            "{reading}: {:?}",
            it.said()
        );
    }
}

#[test]
fn a_bad_list_is_a_fault_with_a_remedy() {
    let long = |count| format!("[{}]", "1, ".repeat(count));
    for (defaults, own, words) in [
        ("a = []".into(), "a = 3,", "put it in brackets"),
        (
            "a = [1, 2]".into(),
            "a = [1, 2, 3],",
            "make its kind's one too",
        ),
        (
            "a = [[1, 2, 3]]".into(),
            "",
            "an item of `a` is not a point",
        ),
        ("a = [1, 2, nan]".into(), "", "an item of `a` is nan"),
        ("a = [{ b = 1 }]".into(), "", "is a table"),
        (
            format!("a = {}, b = {}", long(200), long(57)),
            "",
            "256 items",
        ),
    ] {
        let error = Level::parse(&with_lists(&defaults, own, ""))
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
    let full = with_lists(
        &format!("a = {}", long(256)),
        &format!("a = {},", long(256)),
        "print(this.a.len)",
    );
    assert_eq!(Stage::of(Setting::Open, &full).said(), ["256"]);
}

#[test]
fn a_lists_items_and_their_order_are_part_of_the_identity_and_their_spelling_is_not() {
    let identity = |own| {
        Level::parse(&with_lists("a = [1, 2, 3]", own, ""))
            .unwrap()
            .identity()
    };
    assert_eq!(identity(""), identity("a = [1.0, 2.00, 3],"));
    assert_ne!(identity(""), identity("a = [1, 3, 2],"));
    assert_ne!(identity(""), identity("a = [1, 2],"));
}
