// Shows how many nests are left, and opens the crypt and the skylight when none is.

const NESTS = ["porch", "loft", "gable", "cellar"];

fn step() {
    let left = 0.0;
    for nest in NESTS {
        if alive(find(nest)) { left += 1; }
    }
    if left < NESTS.len() { show_health(left / NESTS.len()); }
    if left == 0 {
        open("crypt", 9999);
        announce();
        remove(me());
    }
}
