// Turns a mill at one speed until its tie is cut or its governor shot, and at another from then on.

// Degrees a second, gained or lost in a tick.
const EASING = 1.5;
const TORQUE = 3000;

fn step() {
    let is_freed = if this.tie != "" { travel(this.tie) == () } else { find(this.governor) == () };
    let wanted = if is_freed { this.after } else { this.before };
    if this.speed == wanted { return; }
    let speed = this.speed ?? wanted;
    this.speed = clamp(wanted, speed - EASING, speed + EASING);
    drive(this.axle, this.speed, TORQUE);
}
