// The Forgemaster. It watches through turning shutters until its eyes are shot out; hammers its anvils until it
// strikes a barrel; and then gasps for air until it swallows another.

const WATCHING = 0;
const HAMMERING = 1;
const GASPING = 2;
const DYING = 3;

// The hall is the same above and below this height. An anvil and a ledge for barrels are this far from it.
const AXIS = -20.0;
const ANVIL = vec(48, 8);
const LEDGE = vec(39.8, 6.9);
const DRAUGHT_BEGINS = 42;
const WAKES_WITHIN = 30;
const STRENGTH = 9000;

// A blow, in ticks: it lunges, strikes, and draws back. With nothing on an anvil, it rests this long between.
const STRIKES_AT = 90;
const RECOVERS_AT = 135;
const BLOW = 200;
const REST = 600;
// The hammers' degrees from where they start.
const RAISED = 28;
const STRUCK = 5;

// In ticks, to match the level's pulsing wind.
const BREATH = 360;
const INHALES_FOR = 240;

fn step() {
    if this.phase == () { this.begin(WATCHING); }
    this.age += 1;
    switch this.phase {
        0 => this.watch(),
        1 => this.hammer(),
        2 => this.gasp(),
        _ => { this.die(); return; }
    }
    let health = 1.0 - 0.09 * signal("wounds") - 0.32 * max(0, this.phase - 1);
    if alive(ship()) && offset_to(ship()).length < WAKES_WITHIN { this.is_awake = true; }
    if this.is_awake == true { show_health(health); }
    show_glow(0.6 + 0.4 * sin(now() * 4 * (1 + this.phase)));
}

fn begin(phase) {
    this.phase = phase;
    this.age = 0;
    drive("crank", 60 + 140 * phase);
    if phase != WATCHING {
        announce();
        score(1000);
    }
}

fn watch() {
    move_to("rail", 0.6 * sin(this.age * 1.2), 2);
    move_pair("shoulder", 3 - 3 * cos(this.age * 2), 20);
    for side in ["upper-", "lower-"] {
        if find(side + "eye") == () { destroy(find(side + "shutter")); }
    }
    if find("upper-eye") == () && find("lower-eye") == () {
        this.begin(HAMMERING);
        this.blow = -60;
    }
}

fn hammer() {
    let barrel = this.keep_a_barrel();
    let anvil = underfoot(ANVIL);
    let is_baited = alive(barrel) && offset(anvil, position(barrel)).length < 2 && !is_held(barrel);
    // It bides its time while a barrel is being brought.
    if this.blow <= BLOW || !alive(barrel) || !is_held(barrel) { this.blow += 1; }
    if this.blow > BLOW + REST || (this.blow > BLOW && is_baited) { this.blow = if is_baited { -60 } else { 0 }; }

    let is_lunging = this.blow > 0 && this.blow < RECOVERS_AT;
    let is_striking = is_lunging && this.blow > STRIKES_AT;
    move_to("rail", if is_lunging { -5 } else { 1.5 }, 5.5);
    if is_striking {
        move_pair("shoulder", STRUCK, 70);
    } else {
        // It shudders just before a lunge.
        let is_tense = this.blow < 0 || this.blow > BLOW + REST - 60;
        move_pair("shoulder", RAISED + if is_tense { 2 * sin(this.age * 40) } else { 0.0 }, 30);
    }

    // The head may set the barrel off a moment before it is fully down.
    if is_striking && this.was_baited == true && (!alive(barrel) || travel("upper-shoulder") < STRUCK + 5) {
        if alive(barrel) { set_off(barrel); }
        snap("upper-shoulder");
        snap("lower-shoulder");
        this.begin(GASPING);
    }
    this.was_baited = is_baited;
}

fn gasp() {
    if this.age == 50 { destroy_pair("hammer"); }
    let is_inhaling = now() % BREATH < INHALES_FOR;
    move_to("rail", if is_inhaling { -2 } else { 1 }, 2.5);
    move_pair("hinge", if is_inhaling { -70 } else { 0 }, 120);

    // As its jaws open it coughs embers, unless they would spoil a barrel that is on its way.
    let barrel = this.keep_a_barrel();
    if now() % BREATH == 40 && (!alive(barrel) || position(barrel).x < LEDGE.x + 0.3) {
        for heading in [78, 86, 94, 102] { fire(heading, 7, 1.8); }
    }
    if !alive(barrel) || is_held(barrel) { return; }
    let way = offset_to(barrel);
    if way.length < 2.6 && abs(way.y) < 1.3 {
        set_off(barrel);
        this.begin(DYING);
    } else if abs(way.y) < 3 && way.x < 0 && position(barrel).x > DRAUGHT_BEGINS {
        // The draught bears a barrel up, and keeps it off the teeth until they part.
        let is_open = is_inhaling && travel("upper-hinge") < -50 && now() % BREATH > 90;
        let wanted = vec(if is_open { 5.0 } else { clamp(-8 - way.x, -3, 3) }, -2 * way.y);
        push(barrel, ((wanted - velocity(barrel)) * 3 - gravity()) * 0.8);
    }
}

fn die() {
    show_health(0);
    if this.age < 100 {
        move_to("rail", 0.5 * sin(this.age * 30), 6);
        if this.age % 14 == 0 { blast(position() + direction(360 * random()) * 5.5); }
    } else if this.age == 100 {
        for joint in ["crank", "upper-hinge", "lower-hinge"] { snap(joint); }
        blast(position() + vec(-3, 0));
        open("vault", 9999);
    } else if this.age == 150 {
        snap("rail");
        destroy_pair("jaw");
        destroy(find("flywheel"));
    } else if this.age == 200 {
        for heading in [0, 120, 240] { blast(position() + direction(heading) * 3); }
        destroy(find("boiler"));
        score(3000);
        kill(me());
    }
}

// There is always one barrel: a second after it has gone, another appears on the ledge.
fn keep_a_barrel() {
    if alive(this.barrel) {
        this.restock_at = now() + 60;
    } else if now() >= (this.restock_at ?? 0) {
        let ledge = underfoot(LEDGE);
        if !alive(ship()) || offset(ledge, position(ship())).length > 1.5 { this.barrel = create("barrel", ledge); }
    }
    this.barrel
}

// Of the two places that are `place.y` from the axis, the one that things fall towards.
fn underfoot(place) {
    vec(place.x, if gravity().y < 0 { AXIS - place.y } else { AXIS + place.y })
}

fn is_held(barrel) {
    alive(ship()) && signal("beam") == 1 && offset(position(ship()), position(barrel)).length < 3.2
}

fn set_off(barrel) {
    blast(position(barrel));
    kill(barrel);
}

fn move_to(joint, place, fastest) {
    drive(joint, clamp(6 * (place - travel(joint)), -fastest, fastest), STRENGTH);
}

// The lower joint mirrors the upper.
fn move_pair(joint, degrees, fastest) {
    move_to("upper-" + joint, degrees, fastest);
    move_to("lower-" + joint, -degrees, fastest);
}

fn destroy_pair(part) {
    destroy(find("upper-" + part));
    destroy(find("lower-" + part));
}

fn destroy(part) {
    if alive(part) { kill(part); }
}
