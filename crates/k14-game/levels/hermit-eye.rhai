// A weak point of the Hermit. It can be hurt only in its own `phase`, between volleys, and takes that many `hits`.

fn step() {
    show_active(this.is_bare());
    show_glow((this.taken ?? 0) / this.hits);
}

fn is_bare() { signal("bare") == 1 && signal("phase") == this.phase }

fn hit_entity(hit) {
    let taken = this.taken ?? 0;
    if hit.fired_by != "ship" || !this.is_bare() || taken >= this.hits { return; }
    this.taken = taken + 1;
    set_signal("wounds", signal("wounds") + 1);
    score(100);
    if this.taken >= this.hits { kill(me()); } else { announce(); }
}
