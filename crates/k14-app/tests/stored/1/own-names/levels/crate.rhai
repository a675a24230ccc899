fn say(text) { print(`crate ${this.id}: ${text}`); }

fn hit_entity(hit) {
    this.say(`landed with ${this.mass} kg`);
    score(this.mass);
}
