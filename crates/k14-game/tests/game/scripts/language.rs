//! Metering rewrites a script's tree and replaces some of rhai's functions, and must change no answer.

use rhai::packages::{Package, StandardPackage};

use super::*;

#[test]
fn scripts_give_the_answers_that_plain_rhai_does() {
    let mut plain = rhai::Engine::new_raw();
    StandardPackage::new().register_into_engine(&mut plain);
    let helpers = r#"
        fn twice(x) { x * 2 }
        fn twice(x, y) { x * y * 2 }
        fn bump(by) { this.n += by; this }
        fn clobber(list) { list.clear(); 7 }
        fn sees() { secret }
        fn "array".size() { this.len() }
        fn early(x) { for i in 0..9 { if i == x { return i * i; } } -1 }"#;
    for body in [
        "let a = [1, [2, 3]]; a[1][0] += 5; a[0] = a[1]; a",
        "let m = #{a: #{b: [1, 2]}}; let k = #{i: 1}; m.a.b[k.i] *= 3; m.a.b.push(m.a.b[0]); m",
        "let m = #{a: [#{b: 4}]}; [m.a[0].b, (m.a)[0].b, (m.a[0]).b, m[\"a\"][-1][\"b\"], m?.z?.y, m.z?[0]]",
        "let a = [3, 1, 2]; push(a, 0); reverse(a); let n = clobber(a); [a, n, len(a), a.size()]",
        "let m = #{n: 1}; m.bump(2).bump(3); m",
        "let m = #{n: 1, f: |x| this.n + x}; let g = twice; [m.f(2), g.call(4), call(g, 4, 5)]",
        "let secret = 9; sees!()",
        "[early(3), early(30)]",
        "let a = [3, 1, 2]; [a.map(twice), a.filter(|x| x > 1), a.reduce(|s, x| s + x, 0), a.map(|x, i| x * i)]",
        "let a = [1, 2]; a.for_each(|| this += 1); a.zip([5, 6], |x, y| x + y) + a",
        "let a = [3, -1, 2, 3]; let b = a; a.sort(); b.sort_desc(); [a, b, [2.5, -1.0].order(), [\"b\", \"a\"].order_desc()]",
        "let a = [[2, 0], [1, 1], [2, 2], [1, 3], [0, 4]]; a.sort(|x, y| x[0] - y[0]); [a, a.order(|x, y| x[0] > y[0])]",
        "let a = [1, 2.0, \"x\", 'y', (), [1], #{k: 1}]; [2 in a, 1.0 in a, \"y\" in a, [1] in a, 5 !in a, a.index_of(#{k: 1})]",
        "let a = [1, 2, 1]; [a.index_of(1, 1), a.index_of(1, -1), a.index_of(1, -9), a.index_of(1, 9), a.index_of(|x| x > 1)]",
        "let a = [1]; a.pad(3, [0]); a.pad(-1, 5); a += 4; a += [5, 6]; a",
        "let s = \"héllo\"; s[0] = 'j'; s[1..2] = \"ee\"; s += '!'; s -= \"l\"; [s, s[-1], s[1..=2], s + s]",
        "[\"a\" + 1, 2.5 + \"b\", \"c\" + true, \"d\" + [1], \"e\" + (), \"f\" + 'g', `${1}${[2]}`]",
        "let n = 0; for (x, i) in [5, 6] { n += x * i; } for c in \"ab\" { n += 1; } for x in range(9, 0, -4) { n += x; } n",
        "let n = 0; while n < 9 { n += 2; if n == 4 { continue; } } do { n -= 1; } until n < 5; loop { break n * 2; }",
        "[0, 1, 5, 40, \"x\"].map(|x| switch x { 0 | 1 if x > 0 => \"a\", \"x\" => \"b\", 2..30 => \"c\", _ => x })",
        "let seen = []; try { throw [1]; } catch (e) { seen += e; } try { 1 / 0; } catch { seen += 2; } seen",
        "let x = (); [x ?? 3, true && !false, false || x == (), 7 / 2, 7.0 / 2, -7 % 3, 6 & 3, 5[0], type_of(x)]",
        "let x = 1; { let x = 2; } let y = { x += 1; x * 2 }; let x = y + x; x",
    ] {
        let expected = plain.eval::<String>(&format!(
            "{helpers} fn answer() {{ {body} }} `${{answer()}}`"
        ));
        let found = first_words(&format!(
            "{helpers} fn answer() {{ {body} }} fn step() {{ print(answer()); }}"
        ));
        assert_eq!(found, expected.expect(body), "{body}");
    }
}

#[test]
fn texts_join_anything_and_parameters_count_but_still_divide_as_decimals() {
    for (body, expected) in [
        (r#"print("tick " + now());"#, "tick 1"),
        (
            r#"let s = "at "; s += position(); print(s + ", " + me());"#,
            "at [10, 2], entity 3",
        ),
        (
            "let n = 0; for i in 0..this.size { n += 10; } print(n);",
            "30",
        ),
        (
            "let n = 0; for i in 1..=floor(4.5) { n += i; } print(n);",
            "10",
        ),
        ("print([5, 6, 7, 8][this.size]);", "8"),
        (
            "print(raycast(position(), vec(10, -1), this.size).kind);",
            "surface",
        ),
        ("print(6 & this.size);", "2"),
        ("print(this.size / 2);", "1.5"),
    ] {
        assert_eq!(first_words(&format!("fn step() {{ {body} }}")), expected);
    }
}

#[test]
fn constants_at_the_top_can_be_read_in_functions_and_closures() {
    let source = "
        const SPEED = 3;
        const PATH = [vec(1, 2), vec(SPEED * 2, 0)];
        fn step() { print(`${PATH[1].x} ${len(PATH)} ${[1].map(|x| x + SPEED)} ${shadow()}`); }
        fn shadow() { let SPEED = 9; SPEED }";
    assert_eq!(first_words(source), "6.0 2 [4] 9");
}

#[test]
fn a_let_that_is_a_whole_switch_case_does_not_upset_the_variables_after_it() {
    let source = "fn step() { let a = 1; switch 1 { 1 => let b = 2 } let c = 3; let a = a + c; print(a); b }";
    let said = first_words(source);
    assert!(
        said.starts_with("4\n") && said.contains("no variable `b`"),
        "{said}"
    );
}

#[test]
fn any_order_sorts_somehow_and_what_is_no_number_goes_last() {
    let source = "fn step() {
        let list = [];
        for i in 0..40 { list.push(if i % 3 == 0 { sqrt(-1.0) } else { 40.0 - i }); }
        list.sort();
        print([list[0], list[25], list[26]]);
        for round in 0..5 { list.sort(|a, b| if random() < 0.5 { 1 } else { -1 }); }
        print(list.filter(|x| x > 0).len());
        print([2.5, 0.5, 1].order(|a, b| a - b));
    }";
    assert_eq!(first_words(source), "[2.0, 39.0, NaN]\n26\n[0.5, 1, 2.5]");
}

#[test]
fn a_closure_is_named_by_its_order_and_not_by_a_hash() {
    let source = "fn step() { print(|x| x * 2); print([|| 1]); }";
    assert_eq!(first_words(source), "Fn(anon$1)\n[Fn(anon$2)]");
}

#[test]
fn a_bullet_is_known_by_its_gun_even_once_that_is_gone() {
    let gun = "[[kind]]\nname = 'gun'\nsource = 'fn step() { fire(90, 10, 2); remove(me()); }'\n";
    let entities = with_ship(
        5.0,
        9.0,
        "{kind = 'thing', at = [10, 2]}, {kind = 'gun', at = [14, 2]}",
    );
    let kinds = kind("fn hit_entity(hit) { print(hit.fired_by); }") + gun;
    let mut game = game(0.0, &entities, &kinds);
    play(&mut game, "60");
    assert_eq!(said(&game), ["gun"]);
}

#[test]
fn a_script_file_means_the_same_with_any_line_ends() {
    let clean = "// A note.\nfn step() {\n    print(`a\nb` == \"a\\nb\");\n    1 / 0;\n}\n";
    let entities = with_ship(5.0, 9.0, "{kind = 'thing', at = [10, 2]}");
    let level = text(
        0.0,
        &entities,
        "[[kind]]\nname = 'thing'\nscript = 'thing.rhai'",
    );
    let open = |script: &str| Level::parse_with(&level, |_| Ok(script.into())).unwrap();
    let mixed = clean.replacen('\n', "\r", 2).replacen('\n', "\r\n", 2);
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for script in [clean, &clean.replace('\n', "\r"), &mixed, &windows] {
        let mut game = Game::new(&open(script), Options::default());
        play(&mut game, "1");
        assert_eq!(said(&game)[0], "true");
        assert!(
            said(&game)[1].contains("thing.rhai, line 5: Division"),
            "{:?}",
            said(&game)
        );
        assert_eq!(game.level().identity(), open(clean).identity());
    }
    // Ghosts were stored under digests that told lone carriage returns apart.
    assert_eq!(open(&windows).fingerprint(), open(clean).fingerprint());
    assert_ne!(open(&mixed).fingerprint(), open(clean).fingerprint());
}
