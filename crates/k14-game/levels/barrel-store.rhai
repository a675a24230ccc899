// Puts out another barrel when there has been none nearby for a while.

const REACH = 4.5;
const DELAY = 240; // Ticks.

fn step() {
    for seen in peek(position(), 0, 360, REACH) {
        if seen.kind == "barrel" || (seen.kind == "ship" && seen.distance < 2) {
            this.empty = 0;
            return;
        }
    }
    this.empty = (this.empty ?? 0) + 1;
    if this.empty % DELAY == 0 {
        create("barrel", position());
        announce();
    }
}
