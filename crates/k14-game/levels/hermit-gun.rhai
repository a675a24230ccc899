// One of the Hermit's guns. It glows as it charges, and fires a fan at where the ship is going.

const SHOT_SPEED = 7.5;
const SHOT_SECONDS = 3;
// Degrees between the shots of a fan.
const SPREAD = 7;

fn step() {
    if find(this.dies_with) == () { return kill(me()); }
    let charge = signal("charge");
    show_glow(charge);
    show_active(charge > 0.5);
    if charge == 0 || !alive(ship()) { return; }
    let way = offset_to(ship());
    let aim = (way + velocity(ship()) * (0.5 * way.length / SHOT_SPEED)).heading;
    show_aim(aim - angle());
    let fan = signal("fan");
    for shot in 0..fan {
        fire(aim + SPREAD * (shot - (fan - 1) / 2), SHOT_SPEED, SHOT_SECONDS);
    }
}
