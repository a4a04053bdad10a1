/** "08:30" as minutes since midnight. */
export function minutesOf(time) {
  const parts = time.split(':');
  return Number(parts[0]) * 60 + Number(parts[1]);
}

/** A stay may run past midnight, but lasts less than a day. */
export function minutesBetween(arrival, departure) {
  const minutes = minutesOf(departure) - minutesOf(arrival);
  return minutes < 0 ? minutes + 24 * 60 : minutes;
}
