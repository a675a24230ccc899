//! The turret and the tractor beam, as the scripts in the guide, against the built-in ones.

use k14_game::*;

const KINDS: &str = "\n[[kind]]\nname = 'turret'\nscript = 'turret.rhai'\n[[kind]]\nname = 'tractor'\nscript = 'tractor.rhai'\n";

#[test]
fn they_play_the_same_tick_for_tick() {
    let mut turret_shots = 0;
    for level in ["First Light", "Crossfire", "The Vault", "Far Side"]
        .map(|name| Level::built_in(name).unwrap())
    {
        let read = |name: &str| {
            std::fs::read_to_string(format!("../docs/guide/{name}"))
                .map_err(|error| error.to_string())
        };
        let twin = Level::parse_with(&(level.text().to_owned() + KINDS), read).unwrap();
        let SearchState::Won(inputs) =
            Autopilot::new(&Game::new(&level, Options::default())).search(Ticks(400_000))
        else {
            panic!("not won")
        };
        // Cutting the flight short brings crashes and respawns too.
        for flown in [inputs.len(), inputs.len() * 3 / 4] {
            let [mut built_in, mut scripted] =
                [&level, &twin].map(|level| Game::new(level, Options::default()));
            for &input in inputs[..flown]
                .iter()
                .chain(&[Input::FIRE, Input::NONE].repeat(500))
            {
                built_in.tick(input);
                scripted.tick(input);
                assert_eq!(
                    (
                        scripted.checksum(),
                        scripted.events(),
                        scripted.script_messages()
                    ),
                    (built_in.checksum(), built_in.events(), &[][..])
                );
                turret_shots += built_in
                    .events()
                    .iter()
                    .filter(|event| {
                        (event.kind, event.happening) == (Kind::Turret, Happening::Fired)
                    })
                    .count();
            }
        }
    }
    assert!(turret_shots > 20);
}
