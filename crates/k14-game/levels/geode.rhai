// Cracks the stalk beside it, once the orb is carried `within` its reach.

const BITE = 1.2;

fn step() {
    if signal("attached") == 0 || !alive(ship()) { return; }
    if offset_to(ship()).length < this.within {
        carve(position(), BITE);
        remove(me());
    }
}
