// Opens the flue once the orb is lifted, and sees that no new ship sets out with an empty tank.

const RESERVE = 150;

fn step() {
    if !alive(ship()) {
        add_fuel(max(0.0, RESERVE - fuel()));
    } else if joined(ship(), find("orb")) {
        open("damper", 9999);
    }
}
