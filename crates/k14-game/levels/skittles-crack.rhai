// Sheds stones as the orb comes near, if gravity pulls away from its wall, and is then quiet for a while.

const REACH = 9.5;
// In ticks from being disturbed.
const FALLS = [45, 60, 75];
const QUIET_UNTIL = 1200;

fn step() {
    let out = direction(angle());
    this.age = (this.age ?? QUIET_UNTIL) + 1;
    if this.age > QUIET_UNTIL && dot(gravity(), out) > 0 && is_orb_near() {
        this.age = 0;
        announce();
    }

    let is_shedding = this.age <= FALLS[2];
    show_active(is_shedding);
    show_glow(if is_shedding { 1 } else { 0 });
    for tick in FALLS {
        if this.age == tick { create("stone", position() + out * 0.9, angle() + (tick - FALLS[1]) * 1.2); }
    }
}

fn is_orb_near() {
    signal("attached") == 1 && alive(ship()) && offset_to(ship()).length < REACH
}
