mod advice;
mod budgets;
mod format_1;
mod language;

use crate::*;

fn kind(source: &str) -> String {
    format!(
        "[[kind]]\nname = 'thing'\nradius = 0.5\nmovement = 'free'\nsource = '''\n{source}'''\nparameters = {{ size = 1 }}\n"
    )
}

fn scripted(source: &str) -> Game {
    game(
        1.0,
        &with_ship(5.0, 9.0, "{kind = 'thing', at = [10, 2], size = 3}"),
        &kind(source),
    )
}

fn said(game: &Game) -> Vec<&str> {
    game.script_messages()
        .iter()
        .map(|message| message.text.as_str())
        .collect()
}

/// What a script says in its first tick.
fn first_words(source: &str) -> String {
    let mut game = scripted(source);
    play(&mut game, "1");
    said(&game).join("\n")
}

/// With no more stack than Windows gives a program.
fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(1 << 20);
        builder.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[test]
fn a_script_sees_its_parameters_its_rays_and_its_collisions() {
    let mut game = scripted(
        r#"fn step() {
            if now() > 1 { return; }
            let ray = raycast(position(), position() - vec(0, this.size), 1);
            print(`${ray.hit} ${ray.point} ${ray.normal.y} ${ray.kind} ${raycast(position(), vec(10, 1), 1).hit}`);
            print(peek(position(), 0, 120, 20).map(|seen| seen.kind));
            this.child = create("fuel", vec(12, 5));
        }
        fn hit_surface(hit) { print(hit.kind + " " + kind(this.child)); score(5); }"#,
    );
    play(&mut game, "120");
    assert_eq!(
        said(&game),
        [
            "true [10, 0] 1.0 surface false",
            r#"["ship"]"#,
            "surface fuel"
        ]
    );
    assert_eq!(game.frame().score, 5);
}

#[test]
fn a_script_that_fails_is_named_and_stopped_and_the_game_goes_on() {
    for (body, words) in [
        ("loop {}", "ran too long"),
        ("try { loop {} } catch { }", "ran too long"),
        ("step()", "more than 12 deep"),
        ("let s = \"x\"; loop { s += s; }", "too large"),
        ("let a = [1]; loop { a += a; }", "too large"),
        ("this.a = [this.a];", "too much"),
        ("loop { create(\"thing\", vec(0, 5)); }", "more than 8"),
        ("set_velocity(vec(0.0 / 0.0, 0));", "velocity is NaN"),
        ("sleep(9);", "no function `sleep`"),
        ("timestamp();", "no function `timestamp`"),
        ("1 / 0;", "line 12: Division by zero"),
    ] {
        let mut game = game(
            0.0,
            &with_ship(5.0, 9.0, "{kind = 'thing', at = [10, 2]}"),
            &kind(&format!("fn step() {{\n{body} }}")),
        );
        play(&mut game, if words == "more than 8" { "1" } else { "20" });
        let [message] = game.script_messages() else {
            panic!("{body}: {:?}", said(&game))
        };
        assert!(
            message.is_failure
                && message.text.starts_with("thing 3 stopped: the level")
                && message.text.contains(words),
            "{}",
            message.text
        );
        assert!(
            message.text.contains("line 12") || message.text.contains("line 11"),
            "{}",
            message.text
        );
    }
}

#[test]
fn a_script_cannot_reach_outside_the_levels_folder() {
    for name in ["../x.rhai", "/etc/passwd", "a/../../x", "C:\\x", "..\\x"] {
        let level = text(
            1.0,
            &with_ship(5.0, 9.0, ""),
            &format!("[[kind]]\nname = 'thing'\nscript = '{name}'"),
        );
        assert!(
            Level::parse_with(&level, |_| panic!("{name} was opened"))
                .unwrap_err()
                .faults[0]
                .cause
                .contains("own folder")
        );
    }
    for source in [
        "import \"x\"; fn step() {}",
        "fn step() { eval(\"1\") }",
        "fn step() { 2.0 ** 0.5 }",
        "fn stpe() {}",
        "fn step(x) {}",
    ] {
        assert!(
            Level::parse(&text(1.0, &with_ship(5.0, 9.0, ""), &kind(source))).is_err(),
            "{source}"
        );
    }
}

#[test]
fn scripts_rewind_and_replay_exactly() {
    let level =
        scripted("fn step() { this.size += random(); push(vec(random() - 0.5, this.size % 2)); }")
            .level()
            .clone();
    let mut run = Run::new(&level, Options::default().seed(9));
    let mut checksums = Vec::new();
    for _ in 0..200 {
        run.tick(Input::LEFT);
        checksums.push(run.game().checksum());
    }
    let mut other_seed = Game::new(&level, Options::default().seed(10));
    play(&mut other_seed, "200 left");
    assert_ne!(other_seed.checksum(), checksums[199]);

    run.rewind(Ticks(77));
    assert_eq!(run.game().checksum(), checksums[122]);
    for _ in 0..77 {
        run.tick(Input::LEFT);
    }
    let Verdict::Same(game) = Replay::from_bytes(&run.replay().to_bytes())
        .unwrap()
        .verify()
    else {
        panic!("it differs")
    };
    assert_eq!((game.checksum(), said(&game).len()), (checksums[199], 0));
}

#[test]
fn a_pile_that_breeds_is_checked_before_it_takes_all_the_memory() {
    let mut game = scripted(r#"fn step() { for i in 0..8 { create("thing", vec(10, 5)); } }"#);
    play(&mut game, "5");
    assert!(game.script_messages()[0].is_failure && game.frame().sprites.len() < 500);
    assert!(game.ship().is_some() && game.frame().find(Kind::Orb).is_some());
}

#[test]
fn a_large_swarm_that_is_spread_out_is_left_alone() {
    let swarm: String = (0..900)
        .map(|i| {
            format!(
                "{{kind = 'thing', at = [{}, {}]}},",
                8.0 + (i % 30) as f32 * 1.5,
                3.0 + (i / 30) as f32 * 1.5
            )
        })
        .collect();
    let mut game = game(0.0, &with_ship(5.0, 9.0, &swarm), &kind("fn step() {}"));
    play(&mut game, "5");
    assert_eq!((said(&game).len(), game.frame().sprites.len()), (0, 903));
}
