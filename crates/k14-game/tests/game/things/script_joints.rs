//! Joints that scripts make in play.

use super::*;

const BOX: &str = "crate id = 'box', @at(0, 8, 0)";

/// `making` gives a joint in tick 1, which `later` knows as `this.joint` in tick 121.
fn run(scene: &str, making: &str, later: &str, test: impl Fn(&mut Stage)) {
    let source = format!(
        r#"fn step() {{ let it = find("box"); if now() == 1 {{ this.joint = {making}; }} if now() == 121 {{ {later} }} }}"#
    );
    stage(2.0, &format!("{scene}\n{}", mind(&source)), test);
}

#[test]
fn each_kind_plays_as_the_same_joint_in_a_level_does() {
    for (kind, settings) in [
        ("hinge", "at: @(-2, 8), limits: [-40, 10]"),
        ("hinge", "at: @(-1, 8), motor: 30, strength: 50"),
        (
            "slider",
            "axis: @v(1, 1), limits: [-1.5, 0], frequency: 0.1",
        ),
        ("weld", "at: @(0.4, 8)"),
        ("rod", "to: @(-3, 9)"),
        ("rope", "at: @(0.5, 8.5), to: @(-1, 10), limits: [0, 4]"),
        ("rope", "to: @(0, 10), breaks: 1"),
        ("spring", "to: @(1, 11), frequency: 0.3"),
    ] {
        for setting in [Setting::Open, Setting::Seam, Setting::Reversed] {
            let keys = settings.replace(':', " =");
            let mut written = Stage::new(
                setting,
                2.0,
                &format!("{BOX}\njoint kind = '{kind}', a = 'box', {keys}"),
            );
            let source =
                format!(r#"fn start() {{ fasten("{kind}", find("box"), #{{ {settings} }}); }}"#);
            let mut made = Stage::new(setting, 2.0, &format!("{BOX}\n{}", mind(&source)));
            let shown = |it: &Stage| {
                Vec::from_iter(
                    it.frame()
                        .joints
                        .iter()
                        .map(|it| (it.kind, it.length, it.rail)),
                )
            };
            assert_eq!(shown(&made), shown(&written));
            let place = written.play("120").place("box");
            assert_at(made.play("120").place("box"), place.x, place.y, 0.01);
            assert_near(made.angle("box"), written.angle("box"), 0.1);
            assert_eq!(made.joints(), usize::from(!settings.contains("breaks")));
            made.check_clones();
            made.check_replay();
        }
    }
}

#[test]
fn its_handle_is_driven_read_and_snapped_and_then_means_nothing() {
    let making = r#"fasten("hinge", it, #{}); drive(this.joint, 20)"#;
    let later = r#"print(round(travel(this.joint))); print(snap(this.joint)); let next = fasten("weld", it, #{});
        print(`${snap(this.joint)} ${travel(this.joint) == ()} ${drive(this.joint, 1)} ${next == this.joint} ${round(travel(next)) == 0}`);"#;
    run("crate id = 'box', @at(0, 8, 25)", making, later, |it| {
        assert_eq!(
            it.play("130").said(),
            ["40.0", "true", "false true false false true"]
        );
        assert_eq!((it.joints(), it.count(Kind::Rock, Snapped)), (1, 1));
    });
}

#[test]
fn it_joins_two_things_either_side_of_the_seam_and_goes_with_either() {
    let scene = "crate id = 'box', @at(-1.5, 8, 0)\npost id = 'post', @at(1.5, 12, 0)\nkind name = 'post', source = 'fn step() {}'";
    run(
        scene,
        r#"fasten("rod", it, find("post"), #{})"#,
        r#"print(round(travel(this.joint))); remove(find("post"));"#,
        |it| {
            assert_near(
                it.play("120").place("box").distance(vec2(1.5, 12.0)),
                5.0,
                0.02,
            );
            assert_eq!(it.play("2").said(), ["5.0"]);
            assert_eq!(it.joints(), 0);
        },
    );
}

#[test]
fn a_shot_cuts_its_rope_and_carving_frees_its_anchors() {
    let rope = r#"fasten("rope", it, #{ to: spot(0, 13) })"#;
    run(&format!("{BOX}\nperch -5, 10, -90"), rope, "", |it| {
        assert_eq!(it.play("2").joints(), 1);
        assert_eq!(it.shoot(1).joints(), 0);
    });
    run(
        &format!("{BOX}\nrock brittle = true, @box(-3, 12.9, 3, 15)"),
        rope,
        "carve(spot(0, 12.9), 1);",
        |it| {
            assert_eq!(it.play("120").joints(), 1);
            assert_eq!(it.play("2").joints(), 0);
        },
    );
    let plank = "rock id = 'box', loose = true, brittle = true, @box(-3, 7.7, 3, 8.3)";
    run(
        plank,
        r#"fasten("weld", it, #{ at: spot(-2.5, 8) })"#,
        "carve(spot(-1, 8), 0.6);",
        |it| {
            assert_eq!(it.play("200").joints(), 1);
            // The weld has gone with the smaller part, and the larger falls.
            assert!(it.place("box").y < 7.0);
        },
    );
}

#[test]
fn a_joint_that_cannot_be_is_refused_with_the_reason() {
    assert_refused(
        BOX,
        &[
            (
                r#"fasten("hindge", find("box"), #{})"#,
                "did you mean `hinge`",
            ),
            (r#"fasten("tether", find("box"), #{})"#, "no kind of joint"),
            (
                r#"fasten("hinge", find("box"), #{ limit: [0, 1] })"#,
                "did you mean `limits`",
            ),
            (
                r#"fasten("weld", find("box"), #{ motor: 1 })"#,
                "a weld has no `motor`",
            ),
            (r#"fasten("slider", find("box"), #{})"#, "`axis`"),
            (r#"fasten("rope", find("box"), #{})"#, "no `to`"),
            (
                r#"fasten("rod", find("box"), #{ to: position(find("box")) })"#,
                "needs a length",
            ),
            (
                r#"fasten("rod", find("box"), #{ to: spot(0, 500) })"#,
                "stopped",
            ),
            (
                r#"fasten("hinge", find("box"), #{ limits: [5, 1] })"#,
                "upper limit is 1",
            ),
            (
                r#"fasten("hinge", find("box"), #{ at: vec(0, 1e30) })"#,
                "1000 m",
            ),
            (
                r#"fasten("hinge", find("box"), #{ at: vec(0.0 / 0.0, 1) })"#,
                "1000 m",
            ),
            (
                r#"fasten("hinge", find("box"), #{ motor: 0.0 / 0.0 })"#,
                "motor is NaN",
            ),
            (
                r#"fasten("hinge", find("box"), #{ at: "here" })"#,
                "a vector is needed here, not a text",
            ),
            (r#"fasten("hinge", me(), #{})"#, "free to move"),
            (
                r#"fasten("hinge", find("box"), find("box"), #{})"#,
                "to itself",
            ),
            ("snap(me())", "a joint is needed here, not an entity"),
            (
                r#"for i in 0..9 { fasten("hinge", find("box"), #{}); }"#,
                "more than 8",
            ),
        ],
    );
}

#[test]
fn joints_take_upkeep_until_they_go() {
    let scene = |then| {
        format!(
            "{BOX}\n{}",
            mind(&format!(
                r#"fn step() {{ for i in 0..8 {{ let it = fasten("hinge", find("box"), #{{}}); {then} }} }}"#
            ))
        )
    };
    let mut hoarder = Stage::new(Setting::Open, 2.0, &scene(""));
    assert!(hoarder.play("80").said()[0].contains("4000 points"));
    assert_eq!(hoarder.joints(), 500);
    assert!(
        Stage::new(Setting::Open, 2.0, &scene("snap(it);"))
            .play("80")
            .said()
            .is_empty()
    );
}
