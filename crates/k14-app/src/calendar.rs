//! The time of day, in UTC.

use std::time::{Duration, UNIX_EPOCH};

pub const SECONDS_A_DAY: u64 = 24 * 60 * 60;
/// The last second of the year 9999, which is as far as a timestamp goes.
const LAST_SECOND: u64 = 253_402_300_799;

pub fn seconds_since_1970() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}

pub fn days_since_1970() -> u64 {
    seconds_since_1970() / SECONDS_A_DAY
}

/// The date of a moment, as in `2000-02-29`.
pub fn date(seconds_since_1970: u64) -> String {
    let mut text = date_and_time(seconds_since_1970);
    text.truncate("2000-02-29".len());
    text
}

/// As in `2000-02-29 23:59`.
pub fn date_and_time(seconds_since_1970: u64) -> String {
    let moment = UNIX_EPOCH + Duration::from_secs(seconds_since_1970.min(LAST_SECOND));
    let mut timestamp = humantime::format_rfc3339(moment).to_string();
    timestamp.truncate("2000-02-29T23:59".len());
    timestamp.replace('T', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_in_a_save_has_a_date() {
        assert_eq!(date(0), "1970-01-01");
        assert_eq!(date(11_017 * SECONDS_A_DAY - 1), "2000-02-29");
        assert_eq!(date(u64::MAX), "9999-12-31");
    }
}
