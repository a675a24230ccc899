// A reactor that bursts after a few shots. The fuse does the rest.

const HITS_TO_BREAK = 5.0;

fn hit_entity(hit) {
    if hit.fired_by != "ship" { return; }
    this.hits = (this.hits ?? 0) + 1;
    show_active(true);
    show_glow(this.hits / HITS_TO_BREAK);
    if this.hits >= HITS_TO_BREAK { kill(me()); }
}
