// A gun that only a falling boulder can break. It fires a fan of `shots`, but never straight up or down.

const LOOSE = 128;
// In m/s.
const BLOW = 2.6;
const RANGE = 14;
const BLIND_SPOT = 3;
const WARNING = 50.0;
const FAN = 14;

fn step() {
    let is_bared = kind(me()) != "heart" || signal("phase") == 3;
    let way = if alive(ship()) { offset_to(ship()) } else { vec(0, 0) };
    let is_aiming = is_bared && way.length < RANGE && abs(way.x) > BLIND_SPOT;
    this.reload = max((this.reload ?? WARNING) - 1, if is_aiming { 0.0 } else { WARNING });
    show_active(is_bared);
    show_glow(1 - min(this.reload, WARNING) / WARNING);
    if is_aiming { show_aim(turn(way.heading - angle())); }
    if this.reload <= 0 {
        for i in 0..this.shots { fire(way.heading + FAN * (i - (this.shots - 1) / 2), 6.5, 2.5); }
        this.reload = this.every * 60;
    }
}

fn hit_entity(hit) {
    if (hit.category & LOOSE) != 0 && hit.speed > BLOW && (kind(me()) != "heart" || signal("phase") == 3) {
        score(1500);
        blast(position());
        kill(me());
    }
}
