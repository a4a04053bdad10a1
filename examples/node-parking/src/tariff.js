const FREE_MINUTES = 15;
const CENTS_PER_HOUR = 250;
const DAILY_CAP = 1800;

export function chargedHours(minutes) {
  if (minutes <= FREE_MINUTES) {
    return 0;
  }
  return Math.ceil(minutes / 60);
}

export function fee(minutes) {
  const cents = chargedHours(minutes) * CENTS_PER_HOUR;
  return cents > DAILY_CAP ? DAILY_CAP : cents;
}
