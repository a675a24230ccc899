use k14_app::sound::{Cue, Mixer, SAMPLE_RATE};
use k14_game::{Game, Input, Level, Options};

/// The loudness of the left and right channels over the next tenths of a second.
fn loudness(mixer: &mut Mixer, tenths: u32) -> [f32; 2] {
    let mut samples = vec![0.0; (SAMPLE_RATE / 5 * tenths) as usize];
    mixer.mix(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() < 1.0));
    [0, 1].map(|side| {
        (samples
            .iter()
            .skip(side)
            .step_by(2)
            .map(|sample| sample * sample)
            .sum::<f32>()
            / samples.len() as f32
            * 2.0)
            .sqrt()
    })
}

#[test]
fn each_button_is_heard_and_then_fades_to_silence() {
    for input in [Input::THRUST, Input::BEAM, Input::FIRE] {
        let (mut game, mut mixer) = (
            Game::new(&Level::campaign()[0], Options::default()),
            Mixer::default(),
        );
        assert_eq!(loudness(&mut mixer, 3), [0.0; 2]);
        let [held, _] = [input, Input::NONE].map(|input| {
            game.tick(input);
            mixer.hear(&game.frame());
            loudness(&mut mixer, 3)
        });
        assert!(held[0] > 0.02, "{input:?}: {held:?}");
        assert_eq!(loudness(&mut mixer, 1), [0.0; 2]);
    }
}

#[test]
fn volume_and_pan_are_obeyed_and_nothing_clips() {
    let heard = |volume: f32, cues: usize| {
        let mut mixer = Mixer::default();
        mixer.volume = volume;
        (0..cues).for_each(|_| mixer.play(Cue::Explosion, 1.0, 1.0));
        loudness(&mut mixer, 5)
    };
    assert!(heard(1.0, 1)[1] > 3.0 * heard(1.0, 1)[0] && heard(1.0, 1)[1] > 3.0 * heard(0.5, 1)[1]);
    assert!(heard(1.0, 100)[1] > 0.5 && heard(0.0, 100) == [0.0; 2]);
}
