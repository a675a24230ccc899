// Bursts the bulkheads `first` and `second` when a blast reaches it.

fn step() {
    if !blasted() { return; }
    for id in [this.first, this.second] {
        kill(find(id));
    }
    score(1000);
    remove(me());
}
