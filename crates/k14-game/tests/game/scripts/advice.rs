//! What `check` and a stopped script say.

use super::*;

fn faults(source: &str) -> String {
    let entities = with_ship(5.0, 9.0, "{kind = 'thing', at = [10, 2]}");
    let faults = match Level::parse(&text(0.0, &entities, &kind(source))) {
        Ok(level) => level.start_faults(),
        Err(error) => error.faults,
    };
    Vec::from_iter(faults.iter().map(Fault::to_string)).join("\n")
}

#[track_caller]
fn assert_says(found: &str, words: &[&str]) {
    assert!(words.iter().all(|it| found.contains(it)), "{found}");
    let jargon = [
        "i64",
        "f32",
        "ImmutableString",
        "not found",
        "getter",
        "anon$",
    ];
    assert!(!jargon.iter().any(|it| found.contains(it)), "{found}");
}

#[test]
fn a_failure_is_put_in_the_manuals_terms_both_in_play_and_by_check() {
    for (source, words) in [
        (
            "fn step() { set_angle(this.szie * 2); }",
            &["no `szie`", "did you mean `size`?"][..],
        ),
        (
            "fn step() { set_angle(this.Size); }",
            &["no `Size`", "did you mean `size`?"],
        ),
        (
            "fn step() { this.count += 1; }",
            &["no `count`", "this.count ?? 0"],
        ),
        (
            "fn step() { set_angle(size); }",
            &["no variable `size`", "`this.size`"],
        ),
        (
            "let top = 1; fn step() { score(top); }",
            &["no variable `top`", "`const`"],
        ),
        (
            "const R = random(); fn step() { score(R); }",
            &["no variable `R`", "plain values"],
        ),
        (
            "fn step() { let n = 1; [1].map(|x| x + n); }",
            &["no variable `n`", "closure"],
        ),
        (
            "fn step() { aim(); } fn aim() { this.size }",
            &["call it as `this.aim(...)`"],
        ),
        (
            "fn step() { set_velocty(vec(0, 0)); }",
            &["did you mean `set_velocity`?"],
        ),
        (
            "fn step() { fire(0, 5); }",
            &["`fire` is given 2 arguments", "give it 3"],
        ),
        (
            "fn step() { set_velocity(3); }",
            &["`set_velocity` cannot be used with a whole number"],
        ),
        (
            "fn step() { position() + 1.5; }",
            &["a vector and a decimal"],
        ),
        (
            "fn step() { position().lenght; }",
            &["did you mean `length`?"],
        ),
        ("fn step() { let v = position(); v.x = 1; }", &["vec(x, y)"]),
        (
            "fn step() { ship().position; }",
            &["an entity has no `.position`", "position(entity)"],
        ),
        (
            "fn step() { score(\"a\"); }",
            &["a number is needed here, not a text"],
        ),
        (
            "fn step() { if this.size { } }",
            &["true or false is needed here, not a decimal"],
        ),
        (
            "fn step() { for i in 0..this.size + 0.5 { } }",
            &["to_int(x)"],
        ),
        ("fn step() { for i in this.size { } }", &["0..count"]),
        ("fn step() { [][0]; }", &["no `[0]`"]),
        (
            "fn step() { create(\"thnig\", position()); }",
            &["did you mean `thing`?"],
        ),
    ] {
        assert_says(&first_words(source), words);
        assert_says(&faults(source), words);
    }
}

#[test]
fn what_cannot_be_read_says_what_to_write() {
    for (body, words) in [
        ("2 ** 3", "x * x"),
        ("let n = 0; n++;", "+= 1"),
        ("var n = 0;", "write `let`"),
        ("let n = null;", "write `()`"),
        ("let n = 0 let m = 1", "a `;` is missing"),
    ] {
        assert_says(
            &faults(&format!("fn step() {{\n{body} }}")),
            &["line 12", words],
        );
    }
    let level = text(
        0.0,
        OVER_THE_ORB,
        &kind("fn step() {}").replace("free", "kinematic"),
    );
    assert_says(
        &Level::parse(&level).unwrap_err().to_string(),
        &["write `driven`"],
    );
}

#[test]
fn check_tries_the_first_seconds_and_a_death() {
    let late = faults("fn step() {\nif now() == 280 { 1 / 0; } }");
    assert_says(&late, &["line 12: `thing` stops after 4.7 s"]);
    let chase = "set_velocity((position(ship()) - position()) * 0.01);";
    assert_says(
        &faults(&format!("fn step() {{ {chase} }}")),
        &["with the ship dead", "alive(ship())"],
    );
    assert_eq!(
        faults(&format!("fn step() {{ if alive(ship()) {{ {chase} }} }}")),
        ""
    );
    let stale = "fn step() { this.prey = this.prey ?? ship(); offset_to(this.prey).length; }";
    assert_says(&faults(stale), &["`offset_to` gives `()`", "alive(entity)"]);
}

#[test]
fn check_finds_names_that_no_short_flight_would_fail_on() {
    assert_says(
        &faults("fn hit_entity(hit) {\nkil(me()); }"),
        &["line 12", "did you mean `kill`?"],
    );
    assert_says(
        &faults("fn step() { if 1 < this.szie { score(1); } }"),
        &["did you mean `size`?"],
    );
    for sound in [
        "fn step() { if this.seen == () { score(1); } if this.seen > 1 { } }",
        "fn step() { if this.later > 1 { } this.later = 2; }",
        "fn step() { this[`a${1}`] = 1; score(this.a1); }",
        "fn step() { this += #{}; this.set(`b${1}`, 1); score(this.b1); }",
        "fn step() { let m = #{ act: || 1 }; m.act(); position().far(); } fn far() { this.length }",
        "fn step() { try { carve(); } catch { } type_of(1); [1].map(step2); } fn step2(x) { }",
    ] {
        assert_eq!(faults(sound), "", "{sound}");
    }
}

#[test]
fn the_manuals_examples_pass_check() {
    let manual = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/scripting.md"
    ))
    .unwrap();
    let blocks = manual.split("```rhai\n").skip(1);
    let examples = Vec::from_iter(blocks.map(|it| it.split("```").next().unwrap()));
    assert!(!examples.is_empty());
    let others = "{kind = 'thing', id = 'brain', at = [10, 2]}, {kind = 'crate', id = 'crate', at = [14, 2]}";
    let entities = with_ship(5.0, 9.0, others);
    for example in examples {
        let level = text(0.0, &entities, &kind(example).replace("size", "reach"))
            .replace("format = 1", "format = 2");
        assert_eq!(Level::parse(&level).unwrap().start_faults(), []);
    }
}

#[test]
fn kinds_that_share_a_script_need_not_each_have_all_its_parameters() {
    let kinds = "kind = [
        { name = 'tame', script = 'a.rhai', parameters = { armed = false } },
        { name = 'wild', script = 'a.rhai', parameters = { armed = true, speed = 3 } }]";
    let script = |_: &str| Ok("fn step() { if this.armed { fire(0, this.speed, 1); } }".into());
    let level = Level::parse_with(&text(0.0, OVER_THE_ORB, kinds), script).unwrap();
    assert_eq!(level.start_faults(), []);
}

#[test]
fn check_finds_what_fails_only_now_and_then_or_at_a_touch() {
    for (source, phrase) in [
        (
            "fn step() { if now() % 240 == 0 { fire(offset_to(ship()), 5, 1); } }",
            "with the ship dead",
        ),
        (
            "fn hit_entity(hit) { print(position(ship()).x); }",
            "when the ship touches",
        ),
        (
            "fn hit_entity(hit) { count(); } fn count() { this.n = 1; }",
            "this.count(",
        ),
        (
            "fn hit_entity(hit) { if hit.firedby == 1 { } }",
            "`fired_by`",
        ),
        ("fn step() { } fn hit_entitiy(hit) { }", "`hit_entity`"),
    ] {
        assert_says(&faults(source), &[phrase]);
    }
    assert_eq!(
        faults("fn hit_entity(hit) { stop(); hit.normal.x; } fn stop() { }"),
        ""
    );
}

#[test]
fn habits_from_other_languages_are_named() {
    for (source, remedy) in [
        ("function step() { }", "write `fn`"),
        ("fn step() { if true and false { } }", "`&&`"),
        ("fn step() { this.t ??= 0; }", "this.x ?? 0"),
        ("fn step() { let a = .5; }", "a 0 before"),
        ("fn step() { let a =\u{a0}5; }", "no-break"),
        ("fn step() { print('hello'); }", "double quotes"),
        ("fn step() { \"abc\".len(); }", "a text can only"),
    ] {
        assert_says(&faults(source), &[remedy]);
    }
}

#[test]
fn a_whole_decimal_serves_to_count_anywhere() {
    let source = "fn step() { let n = 2.0; let list = [5, 6, 7]; let sum = 0;
        for i in range(0, n, 1) { sum += 1; } for i in range(0, 4, n) { sum += 1; }
        list.insert(n, 9); list.remove(n - 2); list.pad(n + 2, 0);
        if [sum, list, list.get(n), 1 << n, n in 0..3, n in 0..2] != [4, [6, 9, 7, 0], 7, 4, true, false] { throw; } }";
    assert_eq!(faults(source), "");
}
