// Opens the flue once the orb is lifted, and sees that no new ship sets out with an empty tank.

const RESERVE = 150;
// A pod for the climb is put out here once the ship has used a pad, so that one dash cannot do without them.
const POD = vec(130.5, -30.1);

fn step() {
    if !alive(ship()) {
        add_fuel(max(0.0, RESERVE - fuel()));
    } else if joined(ship(), find("orb")) {
        open("damper", 9999);
    } else if this.has_pod == () && fuel() > (this.last_fuel ?? fuel()) {
        this.has_pod = true;
        create("fuel", POD);
    }
    this.last_fuel = fuel();
}
