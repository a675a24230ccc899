// One of the Forgemaster's eyes. It fires through the gap in its shutter, and two shots put it out.

const HITS = 2;
const SIGHT = 13;
// Ticks between shots, and the degrees from the middle of the gap within which it can fire.
const RELOAD = 150;
const CLEAR = 25;

fn step() {
    this.flash = max(0.0, (this.flash ?? 0.0) - 0.05);
    show_glow(0.4 + this.flash);
    if !alive(ship()) || now() < (this.loaded_at ?? 0) { return; }
    let way = offset_to(ship());
    let gap = angle(find(this.shutter)) + this.gap;
    if way.length < SIGHT && abs(turn(way.heading - gap)) < CLEAR {
        fire(way, 7, 2);
        this.loaded_at = now() + RELOAD;
    }
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" { return; }
    set_signal("wounds", signal("wounds") + 1);
    this.flash = 0.6;
    this.hits = (this.hits ?? 0) + 1;
    if this.hits == HITS {
        score(750);
        kill(me());
    }
}
