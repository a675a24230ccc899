fn hear(message) {
    let value = if message.value == () { "nothing" } else { `${message.value.list[1]} ${to_int(message.value.place.y)}` };
    print(`heard ${message.name} from ${kind(message.from)} with ${value}`);
}

fn hit_surface(hit) {
    if this.has_landed == () { print(`landed at ${to_int(round(hit.speed))}`); }
    this.has_landed = true;
}

fn step() {
    if blasted() { print("blasted"); }
}
