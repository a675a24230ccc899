// Sets off the first barrel even if the boulder has been slowed, and only leans on it.

// In metres: a little over the boulder's radius.
const TOUCHING = 1.5;

fn step() {
    if !alive(find("keg-1")) {
        remove(me());
    } else if offset_to(find("boulder")).length < TOUCHING {
        blast(position(find("keg-1")));
        remove(me());
    }
}
