//! What scripts draw, say and sound.

use super::*;

fn drawing(it: &Stage) -> Vec<Primitive> {
    let frame = it.frame();
    frame
        .drawings
        .of(frame.find(Kind::Custom(0)).unwrap().id)
        .to_vec()
}

#[test]
fn a_drawing_stays_until_a_tick_draws_another_or_clears_it() {
    let source = r##"fn start() {
            draw_circle(vec(1, 2), 0.5, "#102030");
            draw_line([0, 0], vec(0, 3), #{ width: 0.25, colour: "red", shines: true });
            draw_polygon([[0, 0], [1, 0], [0, 1]], #{ opacity: 0.2 }); }
        fn step() {
            if now() == 20 || now() == 40 { draw_line([[0, 0], [1, 1], [2, 0]], "cyan"); }
            if now() == 30 { clear_drawing(); }
            if now() == 50 { remove(me()); } }"##;
    stage(2.0, &mind(source), |it| {
        let [disc, line, corner] = &drawing(it)[..] else {
            panic!()
        };
        assert_eq!(
            (disc.form(), disc.radius(), disc.width()),
            (Form::Circle, 0.5, None)
        );
        assert_eq!(
            (disc.points().next(), disc.colour()),
            (Some(vec2(1.0, 2.0)), Colour([16, 32, 48]))
        );
        assert_eq!(
            (line.form(), line.width(), line.shines()),
            (Form::Line, Some(0.25), true)
        );
        assert_eq!(
            (corner.form(), corner.opacity(), corner.shines()),
            (Form::Polygon, 0.2, false)
        );
        let counts = ["19", "1", "10", "10"].map(|ticks| drawing(it.play(ticks)).len());
        assert_eq!(counts, [3, 1, 0, 1]);
        assert!(it.play("10").frame().drawings.is_empty());
    });
}

#[test]
fn a_film_pays_only_for_the_shapes_that_change() {
    let bytes = |moving: u8, script| {
        let source = format!(
            r#"fn step() {{ for i in 0..40 {{ let x = random(); draw_circle([if i < {moving} {{ x }} else {{ i }}, 0], 1, "red"); }} }}"#
        );
        Stage::new(Setting::Open, 2.0, &mind(&source))
            .play(script)
            .check_replay()
    };
    // A replay has a checksum for each second.
    assert!(bytes(0, "600") < bytes(0, "60") + 120);
    assert!(bytes(1, "600") < bytes(0, "600") + 4 * 600);
    assert!(bytes(40, "600") > bytes(0, "600") + 40 * 600);
}

#[test]
fn drawings_take_upkeep_by_their_size_and_give_it_back() {
    let scene = |count| {
        mind(&format!(
            r#"fn step() {{ for i in 0..{count} {{ draw_circle([now(), 0], 50, "red"); }} }}"#
        ))
    };
    assert!(
        Stage::new(Setting::Open, 2.0, &scene(4))
            .play("50")
            .said()
            .is_empty()
    );
    let mut greedy = Stage::new(Setting::Open, 2.0, &scene(5));
    assert!(greedy.play("1").said()[0].contains("4000 points"));
}

#[test]
fn a_message_is_plain_text_that_lasts_its_time_or_until_the_next() {
    let source = r#"fn step() { switch now() {
        1 => show_message("Look\tout \u001b[2J {fire}", 0.5),
        40 => { let text = "é"; for i in 0..9 { text += text; } show_message(text); },
        50 => show_message("Second"),
        300 => show_message("Third"),
        310 => show_message(""), } }"#;
    stage(2.0, &mind(source), |it| {
        let mut after = |ticks| it.play(ticks).frame().caption.as_deref().map(String::from);
        assert_eq!(after("30").unwrap(), "Look out ?[2J {fire}");
        assert_eq!(after("1"), None);
        assert_eq!(after("9").unwrap(), "é".repeat(200));
        assert_eq!(after("249").unwrap(), "Second");
        assert_eq!(
            [after("1"), after("19"), after("1")],
            [None, Some("Third".into()), None]
        );
    });
}

#[test]
fn every_sound_is_played_by_name_where_it_is_asked_for() {
    let names = Vec::from_iter(Sound::all().map(Sound::name));
    let source = format!("fn step() {{ play({names:?}[now() - 1], spot(3, 4)); }}");
    stage(2.0, &mind(&source), |it| {
        for sound in Sound::all() {
            let frame = it.play("1").frame();
            let event = frame.events.iter().find(|it| it.happening == Played(sound));
            assert_at(it.local(event.unwrap().at), 3.0, 4.0, 0.01);
        }
    });
}

#[test]
fn what_cannot_be_shown_is_refused_with_the_reason() {
    assert_refused(
        "",
        &[
            (r#"draw_circle([0, 0], 1, "gray")"#, "did you mean `grey`"),
            (
                r#"draw_circle([0, 0], 1, #{ color: "red" })"#,
                "did you mean `colour`",
            ),
            ("draw_circle([0, 0], 1, 255)", "a colour is needed here"),
            (r#"draw_circle([0, 0], -1, "red")"#, "radius is -1"),
            (r#"draw_circle([0, 0.0 / 0.0], 1, "red")"#, "own frame"),
            (r#"draw_line([0, 0], [101, 0], "red")"#, "within 100 m"),
            ("draw_line([0, 0], [1, 0], #{ width: 0 })", "width is 0"),
            (r#"draw_line([], "red")"#, "0 points"),
            (r#"draw_polygon([[0, 0], [1, 1]], "red")"#, "at least 3"),
            (
                r#"let all = []; all.pad(129, vec(0, 0)); draw_polygon(all, "red")"#,
                "at most 128",
            ),
            (
                r#"loop { draw_circle([0, 0], 1, "red"); }"#,
                "more than 128 shapes",
            ),
            (
                r#"loop { draw_circle([0, 0], 1, "red"); clear_drawing(); }"#,
                "too long",
            ),
            (r#"loop { show_message("x"); }"#, "too long"),
            (r#"play("rore")"#, "did you mean `roar`"),
            (r#"play("roar", vec(1e30, 0))"#, "not a place"),
            (r#"loop { play("roar"); }"#, "more than 8"),
        ],
    );
}

#[test]
fn check_finds_wrong_words_that_no_flight_would_come_to() {
    let faults = |source: &str| {
        let text = Setting::Open.text(
            2.0,
            &format!("crate id = 'box', @at(0, 5, 0)\nrock id = 'crag', @box(-8, 4, -7, 5)\njoint id = 'pin', kind = 'hinge', a = 'box'
                door id = 'gate', slide = @v(0, 4), @box(-12, 0, -11, 4)\n{}", mind(source)), );
        let faults = Level::parse(&text).map_or_else(|error| error.faults, |it| it.start_faults());
        Vec::from_iter(faults.iter().map(Fault::to_string)).join("\n")
    };
    for (call, words) in [
        (r#"play("gnog")"#, "did you mean `gong`"),
        (r#"find("boks")"#, "did you mean `box`"),
        (r#"find("pin")"#, "for a joint"),
        (r#"find("crag")"#, "rock that is fixed"),
        (r#"open("mind", 1)"#, "`mind` is not a door"),
        (r#"open("pin", 1)"#, "`pin` is not a door"),
        (r#"drive("mind", 1)"#, "`mind` is not a joint"),
        (r#"travel("gate")"#, "`gate` is not a joint"),
        (r#"snap("crag")"#, "`crag` is not a joint"),
        (r#"fasten("wled", me(), #{})"#, "did you mean `weld`"),
        (
            r#"fasten("weld", me(), #{ brakes: 1 })"#,
            "did you mean `breaks`",
        ),
        (r#"draw_circle([0, 0], 1, "pink")"#, "no colour `pink`"),
        (
            r#"draw_line([0, 0], [1, 1], #{ colour: "bleu" })"#,
            "did you mean `blue`",
        ),
        (
            "draw_polygon([], #{ shine: true })",
            "did you mean `shines`",
        ),
        ("print(message.vaule)", "did you mean `value`"),
        ("send(me())", "give it 2 or 3"),
    ] {
        let found = faults(&format!("fn hear(message) {{ {call}; }}"));
        assert!(found.contains(words), "{found}");
    }
    assert_eq!(
        faults(r#"fn hear(message) { open("Gate", 1); snap("pin"); find("box"); find("gate"); }"#),
        ""
    );
    assert!(faults("fn step() {} fn haer(message) {}").contains("did you mean `hear`"));
    assert!(faults("fn hear() {}").contains("fn hear(message)"));
    assert!(faults("fn start() { position(()); }").contains("`mind` stops"));
    assert_eq!(
        faults(r#"fn step() { play("anything"); } fn play(tune) {}"#),
        ""
    );
}
