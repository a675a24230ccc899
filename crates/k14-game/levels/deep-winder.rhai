// Winds the cage up and down the shaft, and parts each pair of jaws while the cage is near it.

// The height of the cage's middle at the top, and the metres from one stop to the next. Jaws are halfway between.
const TOP = 7.0;
const STOREY = 17.0;
const LAST_STOP = 3;
const HALF_CAGE = 4.6;
const JAWS_PART_WITHIN = 8.4;
// In m/s.
const DESCENT = 4.5;
const CLIMB = 1.9;
const FETCHING = 6.0;
const EASING = 0.06;

fn step() {
    let height = TOP + travel("hoist");
    for pair in 1..=LAST_STOP {
        if abs(height - TOP + STOREY * (pair - 0.5)) < JAWS_PART_WITHIN { open("jaws-" + pair, 0.1); }
    }

    let wanted = if alive(ship()) { wanted_speed(height) } else { 0.0 };
    let speed = this.speed ?? 0.0;
    this.speed = clamp(wanted, speed - EASING, speed + EASING);
    drive("hoist", this.speed, 5000);
}

fn wanted_speed(height) {
    let place = offset(vec(position().x, height), position(ship()));
    let is_aboard = abs(place.x) < HALF_CAGE && abs(place.y) < HALF_CAGE;
    if is_aboard && joined(ship(), find("orb")) {
        // It gives a little to a load that lags or leads.
        let lead = place.y + 0.5 * offset(position(ship()), position(find("orb"))).y;
        return towards(0, height, CLIMB + clamp(0.6 * lead, -1.2, 1.2));
    }
    if has_landed("floor-pad") || has_landed("roof-pad") {
        return towards(if find("brake") == () { LAST_STOP } else { 1 }, height, DESCENT);
    }
    // Otherwise it goes to the ship's own storey, so that nobody is stranded.
    let storey = clamp(round((TOP - position(ship()).y) / STOREY), 0, LAST_STOP);
    towards(storey, height, if is_aboard { CLIMB } else { FETCHING })
}

fn has_landed(pad) {
    let way = offset(position(find(pad)), position(ship()));
    abs(way.x) < 1.9 && abs(way.y) < 0.6
}

fn towards(stop, height, fastest) {
    clamp(1.1 * (TOP - STOREY * stop - height), -fastest, fastest)
}
