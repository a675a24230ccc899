//! What later formats add leaves a script in format 1 as it was.

use super::*;

#[test]
fn a_later_hooks_name_is_an_ordinary_function() {
    let source = r#"fn start() { print("start"); } fn hear() { print("hear"); } fn win() { 7 } fn step() { print(win()); }"#;
    assert_eq!(first_words(source), "7");
}

#[test]
fn a_later_function_is_absent_and_the_remedy_is_to_raise_the_format() {
    for call in [
        "win()",
        r#"show_message("x")"#,
        "set_position(me(), vec(1, 1))",
        "clear_drawing()",
    ] {
        let said = first_words(&format!("fn step() {{ {call}; }}"));
        assert!(said.contains("raise the level's `format` to 2"), "{said}");
    }
    let probe =
        r#"fn step() { try { vec(1, 2)[0]; print("picked"); } catch { print("refused"); } }"#;
    assert_eq!(first_words(probe), "refused");
    for kind in [
        kind("fn start() {}"),
        kind("fn step() {}").replace("size = 1", "size = [1, 2, 3]"),
    ] {
        let error = Level::parse(&text(1.0, &with_ship(5.0, 9.0, ""), &kind)).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("raise the level's `format` to 2"),
            "{error}"
        );
    }
}

#[test]
fn it_may_have_any_number_of_names() {
    let blocks =
        String::from_iter((0..3000).map(|n| format!("{{ let v{n} = 1; sum += v{n}; }}\n")));
    assert_eq!(
        first_words(&format!(
            "fn step() {{ let sum = 0; {blocks} print(sum); }}"
        )),
        "3000"
    );
}

#[test]
fn a_thing_may_put_itself_in_rock_and_a_list_is_no_vector() {
    let mut game = scripted(
        r#"fn step() { if now() == 1 { set_position(vec(10, -3)); } if now() == 5 { print("alive"); } }"#,
    );
    play(&mut game, "5");
    assert_eq!(said(&game), ["alive"]);
    for call in [
        "set_position([1, 2])",
        "offset([1, 2], vec(0, 0))",
        "vec(1, 2).is_empty()",
    ] {
        assert_eq!(
            first_words(&format!(
                r#"fn step() {{ try {{ {call}; }} catch {{ print("refused"); }} }}"#
            )),
            "refused"
        );
    }
}
