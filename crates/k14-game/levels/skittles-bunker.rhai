// An armoured gun that holds `gate` shut, and that only something loose arriving at `blow` m/s can break.
// With a `beat`, it crawls that many metres to each side whenever it has nothing to fire at.

const RANGE = 11.5;
// It cannot fire at a ship that is within this many metres of overhead.
const BLIND_SPOT = 3;
const WARNING = 50;
const CRAWL = 1.6;
const LOOSE = 128;

fn step() {
    if this.home == () {
        if gravity().y > 0 {
            set_position(this.roof);
            set_angle(180);
        }
        this.home = position();
        this.way = 1;
        this.reload = WARNING;
    }

    let is_watching = sees_ship();
    show_active(is_watching);
    if is_watching && abs(offset_to(ship()).x) > BLIND_SPOT {
        this.shoot();
    } else {
        this.reload = max(this.reload - 1, WARNING);
    }
    show_glow(1 - min(this.reload, WARNING) / to_float(WARNING));

    if offset(this.home, position()).x * this.way > this.beat { this.way = -this.way; }
    set_velocity(vec(if is_watching || this.beat == 0 { 0 } else { this.way * CRAWL }, 0));
}

fn sees_ship() {
    if !alive(ship()) || offset_to(ship()).length > RANGE { return false; }
    // A boulder on the rope does not hide the ship.
    let cover = raycast(position(), position() + offset_to(ship()), 1);
    !cover.hit || (cover.category & LOOSE) != 0
}

fn shoot() {
    let heading = offset_to(ship()).heading;
    show_aim(turn(heading - angle()));
    this.reload -= 1;
    if this.reload <= 0 {
        fire(heading, 7, 2);
        this.reload = to_int(this.every * 60);
    }
}

fn hit_entity(hit) {
    if (hit.category & LOOSE) != 0 && hit.speed > this.blow {
        open(this.gate, 9999);
        score(750);
        kill(me());
    }
}
