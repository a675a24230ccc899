use crate::*;

const CLEAN: &str = r#"format = 1
name = "Test"
gravity = 2.0
surface = [[0.0, 0.0], [20.0, -4.0], [40.0, 1.0]]

[[rock]]
outline = [[10.0, 8.0], [14.0, 8.0], [12.0, 10.0]]

[[entity]]
kind = "ship"
at = [5.0, 6.0]

[[entity]]
kind = "orb"
on = [20.0, -4.0]

[[entity]]
kind = "turret"
on = [30.0, 0.0]
"#;

#[test]
fn files_as_people_save_them_mean_the_same() {
    let ending = |text: &str| {
        let mut game = Game::new(&Level::parse(text).unwrap(), Options::default());
        play(&mut game, "30 right;40 thrust;200");
        (game.checksum(), game.level().fingerprint())
    };
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" = ", " =\u{a0}"),
        ("format", "\u{feff}format"),
        (".0", ""),
        ("\"turret\"", "\" Turret\""),
        ("gravity", "Gravity"),
        ("\"Test\"", "'Another name' # with a comment"),
        (
            "[[0.0, 0.0], [20.0, -4.0], [40.0, 1.0]]",
            "[[40, 1], [20, -4], [0, 0]]",
        ),
        ("[20.0, -4.0], [40", "[20.0, -4.0], [20.0, -4.0], [40"),
        ("[12.0, 10.0]]", "[12.0, 10.0], [10.0, 8.0]]"),
        ("[14.0, 8.0], [12.0, 10.0]", "[12.0, 10.0], [14.0, 8.0]"),
    ] {
        assert!(CLEAN.contains(from));
        assert_eq!(ending(&CLEAN.replace(from, to)), ending(CLEAN), "{to:?}");
    }
    assert_ne!(ending(&CLEAN.replace("30.0", "31.0")).1, ending(CLEAN).1);
}

#[test]
fn each_fault_has_its_line_its_cause_and_a_remedy() {
    for (from, to, line, words) in [
        ("gravity", "gravty", 3, "did you mean `gravity`?"),
        ("\"turret\"", "\"turet\"", 18, "did you mean `turret`?"),
        (
            "[20.0, -4.0], [40",
            "[20, -4], [20, 4], [4, -4], [40",
            4,
            "crosses itself at [8.57, -1.71]",
        ),
        ("[5.0, 6.0]", "[5.0, -6.0]", 11, "inside rock"),
        ("[5.0, 6.0]", "[12.0, 9.0]", 11, "inside rock"),
        ("\"ship\"", "\"fuel\"", 1, "no ship"),
        ("\"orb\"", "\"fuel\"", 1, "no orb"),
        ("\"turret\"", "\"ship\"", 18, "second ship"),
        (
            "\"turret\"",
            "\"switch\"\nopens = 'gate'",
            19,
            "no door has the id `gate`",
        ),
        ("2.0\n", "nan\n", 3, "`gravity` is nan"),
        ("2.0\n", "'2'\n", 3, "without quotes"),
        ("format = 1", "format = 99\nnovelty = 1", 1, "newer"),
        ("[40.0, 1.0]", "[10001, 1.0]", 4, "-10000 to 10000"),
        ("[40.0, 1.0]", "[9, 9]", 4, "at least 16 m"),
        ("[12.0, 10.0]", "[12.0, 8.0]", 7, "one line"),
        ("on = [30.0, 0.0]", "", 18, "no place"),
        ("name = \"Test\"", "name = \"Test", 2, "not valid TOML"),
    ] {
        let faults = Level::parse(&CLEAN.replacen(from, to, 1))
            .unwrap_err()
            .faults;
        assert!(
            faults.len() == 1 && faults[0].line == line && faults[0].to_string().contains(words),
            "{to}: {faults:?}"
        );
    }
}

#[test]
fn all_faults_come_at_once_and_none_carries_an_escape_code() {
    let faults = Level::parse(
        &CLEAN
            .replace("gravity", "\"\\u001b[2J\"")
            .replace("turret", "x")
            .replace("[5.0, 6.0]", "5"),
    )
    .unwrap_err()
    .faults;
    assert_eq!(
        faults.iter().map(|fault| fault.line).collect::<Vec<_>>(),
        [3, 11, 18]
    );
    assert!(!faults[0].to_string().contains('\u{1b}'));
    assert_eq!(
        Level::parse(&CLEAN.replace("Test", "A\\u001b\\nB"))
            .unwrap()
            .name(),
        "A? B"
    );
}

#[test]
fn a_level_at_the_limits_loads_and_one_past_them_does_not() {
    let sized = |points: usize, entities: usize| {
        let surface: String = (0..points)
            .map(|i| format!("[{},{}],", (i as f32 - 50_000.0) / 8.0, i % 3))
            .collect();
        let fuel: String = (2..entities)
            .map(|i| format!("{{kind='fuel',on=[{},3]}},", i as f32 - 5000.0))
            .collect();
        Level::parse(
            &text(1.0, &with_ship(0.0, 9.0, &fuel), "").replace("[0, 0], [40, 0]", &surface),
        )
    };
    let mut game = Game::new(&sized(100_000, 10_000).unwrap(), Options::default());
    play(&mut game, "5 thrust");
    assert_eq!(game.frame().sprites.len(), 10_001);
    assert!(
        sized(100_001, 2).unwrap_err().faults[0]
            .remedy
            .contains("100,000")
    );
    assert!(
        sized(1000, 10_001).unwrap_err().faults[0]
            .remedy
            .contains("10,000")
    );
    assert!(
        Level::parse(&"#".repeat(Level::MAX_BYTES + 1))
            .unwrap_err()
            .faults[0]
            .cause
            .contains("4 MiB")
    );
}

#[test]
fn input_scripts_forgive_spelling_and_name_their_faults() {
    let inputs = Input::parse_script("\u{feff}2 # drift\r\n\r\n1 LEFT\tThrust\r1 beam").unwrap();
    assert_eq!(
        inputs,
        [
            Input::NONE,
            Input::NONE,
            Input::LEFT | Input::THRUST,
            Input::BEAM
        ]
    );
    assert_eq!(Input::write_script(&inputs), "2\n1 left thrust\n1 beam\n");
    for (script, words) in [
        (
            "1\n2 thurst",
            "line 2: there is no button `thurst`; did you mean `thrust`?",
        ),
        ("-1", "not a number"),
        ("99999999999", "a day"),
    ] {
        assert!(
            Input::parse_script(script)
                .unwrap_err()
                .to_string()
                .contains(words)
        );
    }
}

#[test]
fn a_heap_of_lasers_is_one_fault() {
    let heap = |count| {
        Level::parse(&text(
            1.0,
            &with_ship(5.0, 9.0, &"{kind = 'laser', on = [9, 0]},".repeat(count)),
            "",
        ))
    };
    assert!(heap(32).is_ok());
    assert!(matches!(&heap(99).unwrap_err().faults[..], [fault] if fault.cause.contains("lasers")));
}
